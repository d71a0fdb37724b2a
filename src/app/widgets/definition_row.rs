//! A definition as a row of a list: its icon, its name above its key, its marks and its id.

use eframe::egui::{Align2, Color32, Rect, Ui, Vec2, pos2, vec2};

use super::cube;
use super::links::tone_of;
use crate::app::kit::theme::{self, TEXT_INSET, body_font, small_font};
use crate::app::kit::{self, Icon, palette};
use crate::app::view::View;
use crate::core::edit::phases::all_records;
use crate::core::index::definition::Definition;
use crate::core::kinds::Body;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::in_words;
use crate::core::words::with_phase;

pub(super) const HEIGHT: f32 = 40.0;

/// The icon stands in the middle of a column of this width.
const ICON_COLUMN_WIDTH: f32 = 42.0;
const ICON_SIDE: f32 = 30.0;
/// The space above the name, and below the key.
const TEXT_PADDING: f32 = 3.0;
const SPACE_BEFORE_ID: f32 = 6.0;
const ROOM_FOR_ISSUE_MARK: f32 = 20.0;
const ROOM_FOR_UNSAVED_DOT: f32 = 14.0;
const UNSAVED_DOT_RADIUS: f32 = 3.5;
/// From the right end of the text to the dot's centre.
const UNSAVED_DOT_INSET: Vec2 = vec2(5.0, 0.0);

/// The share of an icon's square that a line drawing takes.
const OUTLINE_SHARE: f32 = 0.56;
/// The share of an icon's square that is left free on each side of an image.
const IMAGE_MARGIN_SHARE: f32 = 0.1;

/// What assistive tools read: `Malachite Ore, malachite_ore`. A row stands for one record, or for all the phases of a
/// substance.
pub(super) fn label(records: &[Definition<'_>]) -> String {
    match records {
        [only] => format!("{}, {}", only.title(), subtitle(*only)),
        [first, ..] => format!("{}, {}", first.title(), first.key()),
        [] => String::new(),
    }
}

/// A definition's name, with its phase if it is one of several: `Water (gas)`.
pub(in crate::app) fn name(snapshot: &Snapshot, definition: Definition<'_>) -> String {
    if all_records(snapshot, definition).len() > 1 {
        with_phase(definition.title(), definition.identity.phase)
    } else {
        definition.title().to_owned()
    }
}

/// The key, with what else tells the definition apart: `water (g) · deprecated`.
pub(in crate::app) fn subtitle(definition: Definition<'_>) -> String {
    let mut subtitle = definition.key().to_owned();
    if let Some(phase) = definition.identity.phase {
        subtitle.push(' ');
        subtitle.push_str(phase.tag());
    }
    if definition.is_deprecated {
        subtitle.push_str(" · deprecated");
    }
    subtitle
}

/// The line under a row's name: `water · liquid, gas`.
fn second_line(records: &[Definition<'_>]) -> String {
    let mut parts = Vec::from_iter(records.first().map(|first| first.key().to_owned()));
    let phases = records.iter().filter_map(|record| record.identity.phase);
    let phases: Vec<_> = phases.map(|phase| in_words(phase.name())).collect();
    if !phases.is_empty() {
        parts.push(phases.join(", "));
    }
    if records.iter().all(|record| record.is_deprecated) {
        parts.push("deprecated".to_owned());
    }
    parts.join(" · ")
}

pub(in crate::app) fn paint_row(ui: &Ui, view: &mut View<'_>, definition: Definition<'_>, rect: Rect) {
    paint_row_of_phases(ui, view, &[definition], rect);
}

/// One row for all of `records`, under the name of the first.
pub(super) fn paint_row_of_phases(ui: &Ui, view: &mut View<'_>, records: &[Definition<'_>], rect: Rect) {
    let Some(&first) = records.first() else { return };
    let colours = palette(ui);
    let icon_centre = rect.left_center() + vec2(ICON_COLUMN_WIDTH / 2.0, 0.0);
    paint_icon(ui, view, first, kit::square(icon_centre, ICON_SIDE));

    let top_left = rect.min + vec2(ICON_COLUMN_WIDTH, TEXT_PADDING);
    let bottom_right = rect.max - vec2(TEXT_INSET, TEXT_PADDING);
    let text = paint_id_and_marks(ui, view, records, Rect::from_min_max(top_left, bottom_right));
    let is_deprecated = records.iter().all(|record| record.is_deprecated);
    let title_colour = if is_deprecated { colours.weak } else { colours.text };
    kit::paint_line(ui, text, Align2::LEFT_TOP, first.title(), body_font(), title_colour);
    kit::paint_line(ui, text, Align2::LEFT_BOTTOM, &second_line(records), small_font(), colours.weak);
}

/// Fills `free` from its right end, and gives what is left of it.
fn paint_id_and_marks(ui: &Ui, view: &View<'_>, records: &[Definition<'_>], mut free: Rect) -> Rect {
    let colours = palette(ui);
    let id = records.iter().find_map(|record| record.identity.id).map(|id| id.to_string()).unwrap_or_default();
    let id_rect = kit::paint_line(ui, free, Align2::RIGHT_CENTER, &id, small_font(), colours.weak);
    free.max.x = id_rect.left() - SPACE_BEFORE_ID;

    let issues = records.iter().flat_map(|record| view.snapshot.issues_of(record.at));
    if let Some(gravest) = issues.max_by_key(|issue| issue.severity()) {
        let tone = tone_of(gravest);
        kit::paint_tone(ui, free.right_center() - vec2(kit::TONE_MARK_SIDE / 2.0, 0.0), tone);
        free.max.x -= ROOM_FOR_ISSUE_MARK;
    }
    if records.iter().any(|record| view.edited.contains(&record.at)) {
        ui.painter().circle_filled(free.right_center() - UNSAVED_DOT_INSET, UNSAVED_DOT_RADIUS, colours.accent);
        free.max.x -= ROOM_FOR_UNSAVED_DOT;
    }
    free
}

/// A definition with no picture of its own, whatever its kind, gets a tag.
pub(in crate::app) fn paint_icon(ui: &Ui, view: &mut View<'_>, definition: Definition<'_>, rect: Rect) {
    let colours = palette(ui);
    let image = definition.as_item().and_then(|item| item.icon.as_ref());
    if let Some(path) = image
        && view.texture(path).is_some()
    {
        paint_image(ui, view, path, rect.shrink(rect.width() * IMAGE_MARGIN_SHARE));
        return;
    }
    let outline = |icon: Icon, colour: Color32| {
        icon.paint(ui.painter(), kit::square(rect.center(), rect.width() * OUTLINE_SHARE), colour);
    };
    match &definition.body {
        Body::Block(block) => cube::paint(ui, view, block, rect, cube::Angle::USUAL),
        Body::Substance(substance) => {
            let id = definition.identity.id.unwrap_or(0);
            let ink = match &substance.formula {
                Some(formula) => super::links::ink_by_formula(id, formula, substance.charge.unwrap_or(0)),
                None => kit::Ink::Numbered(id),
            };
            outline(Icon::FLASK, ink.usual_colour(colours));
        }
        Body::Reaction(_) => outline(Icon::ARROW, colours.weak),
        Body::Recipe(_) => outline(Icon::HAMMER, colours.weak),
        Body::Scenario => outline(Icon::CRUCIBLE, colours.weak),
        Body::Broken => outline(Icon::CLOSE, colours.weak),
        _ => outline(Icon::TAG, colours.weak),
    }
}

/// Paints nothing while the image is missing or still loading.
pub(in crate::app) fn paint_image(ui: &Ui, view: &mut View<'_>, path: &str, rect: Rect) {
    let Some(texture) = view.texture(path) else { return };
    let whole_image = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    ui.painter().image(texture, rect, whole_image, theme::light(1.0));
}
