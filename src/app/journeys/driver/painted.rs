//! The text that the window really paints, and whether a designer could read it.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use eframe::egui::epaint::{ClippedShape, TextShape};
use eframe::egui::{FontFamily, Galley, Rangef, Rect, Shape, vec2};

use super::{Designer, WINDOW_SIZE};
use crate::core::kinds::{self, settings};
use crate::core::schema::kind::Kind;
use crate::core::schema::types::{Schema, Type};

/// How far a glyph's box may reach past an edge before any of its ink is lost.
const SLACK: f32 = 1.0;

/// The names of the schemas that no sentence would hold: `PrimaryOre`, `max_stack`.
static RAW_NAMES: LazyLock<BTreeSet<Arc<str>>> = LazyLock::new(|| {
    let mut names = BTreeSet::new();
    for schema in Kind::ALL.map(kinds::schema_of).into_iter().chain([&*settings::SCHEMA]) {
        collect_names(schema, &mut names);
    }
    names.retain(|name| name.contains('_') || name[1..].contains(char::is_uppercase));
    names
});

fn collect_names(schema: &Schema, names: &mut BTreeSet<Arc<str>>) {
    for field in &schema.fields {
        names.insert(field.name.clone());
        if let Type::Variant(variants) = &field.ty {
            names.extend(variants.iter().cloned());
        }
        if let Some(inner) = field.ty.inner_schema() {
            collect_names(inner, names);
        }
    }
}

struct PaintedText {
    galley: Arc<Galley>,
    rect: Rect,
    clip: Rangef,
}

impl PaintedText {
    fn new(text: &TextShape, clip: Rect) -> Self {
        Self { galley: text.galley.clone(), rect: text.visual_bounding_rect(), clip: clip.x_range() }
    }

    /// All but what is set as code, which is the files' own text.
    fn prose(&self) -> String {
        let job = &self.galley.job;
        let mut prose = String::new();
        for section in job.sections.iter().filter(|section| section.format.font_id.family != FontFamily::Monospace) {
            prose += &job.text[section.byte_range.start.0..section.byte_range.end.0];
        }
        prose
    }

    fn has_raw_name(&self) -> bool {
        let prose = self.prose();
        let mut words = prose.split(|letter: char| !letter.is_alphanumeric() && !matches!(letter, '_' | '.'));
        prose == "None" || words.any(|word| is_raw(word.trim_matches('.')))
    }

    /// A page scrolls up and down, so only its sides cut anything off.
    fn has_clipped_number(&self) -> bool {
        let text = self.galley.text();
        let is_code = self.prose().is_empty();
        let is_cut_by_an_edge = self.clip.expand(SLACK).intersects(self.rect.x_range())
            && (self.rect.left() < self.clip.min - SLACK || self.rect.right() > self.clip.max + SLACK);
        let shown_count: usize = self.galley.rows.iter().map(|row| row.glyphs.len()).sum();
        let lost: String = if is_cut_by_an_edge {
            text.to_owned()
        } else if self.galley.elided {
            // The ellipsis has taken the place of one more.
            text.chars().skip(shown_count.saturating_sub(1)).collect()
        } else {
            String::new()
        };
        !is_code && !is_file_path(text) && lost.contains(|letter: char| letter.is_ascii_digit())
    }
}

fn is_file_path(text: &str) -> bool {
    Path::new(text).is_absolute()
}

/// A raw name, or a path such as `composition.0.moles` or `tool.tier`.
fn is_raw(word: &str) -> bool {
    let Some((first, rest)) = word.split_once('.') else { return RAW_NAMES.contains(word) };
    let has_parts_called = |schema: &Arc<Schema>| {
        let inner = schema.field(first).and_then(|field| field.ty.inner_schema());
        inner.is_some_and(|inner| {
            rest.starts_with(|letter: char| letter.is_ascii_digit()) || inner.field(rest).is_some()
        })
    };
    Kind::ALL.map(kinds::schema_of).into_iter().any(has_parts_called)
}

fn collect_texts(shape: &Shape, clip: Rect, texts: &mut Vec<PaintedText>) {
    match shape {
        Shape::Text(text) => texts.push(PaintedText::new(text, clip)),
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| collect_texts(shape, clip, texts)),
        _ => {}
    }
}

impl Designer {
    /// What in the last frame is not fit for a designer.
    fn blemishes(&self) -> Vec<String> {
        let mut texts = Vec::new();
        for ClippedShape { clip_rect, shape, .. } in &self.window.output().shapes {
            collect_texts(shape, *clip_rect, &mut texts);
        }
        assert!(!texts.is_empty(), "the window painted no text");
        // A map is panned, so its edges cut through whatever lies there.
        let map = self.control("Map of the game").map(|canvas| canvas.rect().x_range());
        let mut blemishes = Vec::new();
        for text in texts {
            if text.has_raw_name() {
                blemishes.push(format!("raw name in {:?}", text.galley.text()));
            }
            if text.has_clipped_number() && map != Some(text.clip) {
                blemishes.push(format!("clipped number in {:?}", text.galley.text()));
            }
        }
        blemishes
    }

    /// No raw variant name, field path or clipped number is on screen.
    #[track_caller]
    pub fn reads_plainly(&mut self) -> &mut Self {
        assert_eq!(self.settle().blemishes(), [""; 0]);
        self
    }

    /// As [`Self::reads_plainly`], and also for what would have to be scrolled to.
    #[track_caller]
    pub fn reads_the_whole_page(&mut self) -> &mut Self {
        let size = self.window.ctx.content_rect().size();
        self.reads_plainly();
        self.window.set_size(vec2(size.x, WINDOW_SIZE.y));
        self.window.step();
        self.reads_plainly();
        self.window.set_size(size);
        self.settle()
    }
}
