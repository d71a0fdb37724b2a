//! What has changed since the last commit, or against another folder.

mod comparison;
mod detail;

use std::path::PathBuf;

use eframe::egui::{Align2, Rect, Ui, vec2};

use self::comparison::{Baseline, Comparing, Comparison, NoComparison};
use crate::app::file_picker::{PathField, Pick};
use crate::app::kit::{self, Icon, List, Tone, theme};
use crate::app::view::View;
use crate::core::chemistry::substance::Phase;
use crate::core::diff::difference::{ChangeKind, Difference};
use crate::core::text::phrase::sentence;

const ROW_HEIGHT: f32 = 40.0;
/// The room for the sign of a row's tone, at its left.
const SIGN_WIDTH: f32 = 30.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum BaselineTab {
    #[default]
    LastCommit,
    Folder,
}

/// What a difference is about. It finds the selection again when the list has changed.
#[derive(Debug, Clone, PartialEq, Hash)]
struct Subject {
    kind_name: &'static str,
    key: String,
    phase: Option<Phase>,
}

impl Subject {
    fn of(difference: &Difference) -> Self {
        Self { kind_name: difference.kind.name(), key: difference.key.clone(), phase: difference.phase }
    }

    fn is_of(&self, difference: &Difference) -> bool {
        self.key == difference.key && self.kind_name == difference.kind.name() && self.phase == difference.phase
    }
}

#[derive(Default)]
pub(super) struct Changes {
    tab: BaselineTab,
    path: PathField,
    /// The path as it was last entered or picked.
    folder: Option<PathBuf>,
    comparing: Comparing,
    selected: Option<Subject>,
    /// Where the selection was last found, so that a long list is not searched in every frame.
    row_hint: usize,
}

impl Changes {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let compared = self.comparing.poll(ui, view, self.baseline(view));
        if let Ok(Some(comparison)) = &compared {
            self.find_selection(&comparison.differences);
        }
        kit::sidebar(ui, |ui| {
            self.choose_baseline(ui);
            if let Ok(Some(comparison)) = &compared {
                self.list(ui, &comparison.differences);
            }
        });
        kit::page(ui, self.selected.clone(), |ui| match &compared {
            Ok(Some(comparison)) => self.show_selected(ui, view, comparison),
            Ok(None) => {
                ui.spinner();
            }
            Err(reason) => self.show_no_comparison(ui, reason),
        });
    }

    /// If what was selected no longer differs, the first difference is selected.
    fn find_selection(&mut self, differences: &[Difference]) {
        let is_selected =
            |difference: &Difference| self.selected.as_ref().is_some_and(|subject| subject.is_of(difference));
        if !differences.get(self.row_hint).is_some_and(is_selected) {
            let row = differences.iter().position(is_selected).unwrap_or(0);
            self.select(differences, row);
        }
    }

    fn select(&mut self, differences: &[Difference], row: usize) {
        self.row_hint = row;
        self.selected = differences.get(row).map(Subject::of);
    }

    fn baseline(&self, view: &View<'_>) -> Option<Baseline> {
        match self.tab {
            BaselineTab::LastCommit => Some(Baseline::LastCommit(view.folder?.to_owned())),
            BaselineTab::Folder => Some(Baseline::Folder(self.folder.clone()?)),
        }
    }

    fn choose_baseline(&mut self, ui: &mut Ui) {
        let tabs = [(BaselineTab::LastCommit, "Last commit"), (BaselineTab::Folder, "Another folder")];
        kit::tabs(ui, &mut self.tab, &tabs);
        if self.tab != BaselineTab::Folder {
            return;
        }
        let typed = self.path.show(ui, "Folder to compare with", Pick::Folder);
        if kit::submitted(&typed) || self.path.was_just_picked {
            self.folder = self.path.path();
            self.comparing.read_again();
            ui.ctx().request_repaint();
        }
    }

    fn list(&mut self, ui: &mut Ui, differences: &[Difference]) {
        let list = List {
            label: "Change list",
            rows: differences.len(),
            row_height: ROW_HEIGHT,
            selected: Some(self.row_hint),
            reveal: false,
            takes_arrows: false,
        };
        let label_of = |row: usize| format!("{}: {}", differences[row].what_happened(), differences[row].title());
        let response = list.show(ui, label_of, |ui, row, rect| paint_row(ui, rect, &differences[row]));
        if let Some(chosen) = response.chosen {
            self.select(differences, chosen);
        }
    }

    fn show_selected(&self, ui: &mut Ui, view: &mut View<'_>, comparison: &Comparison) {
        for note in &comparison.notes {
            kit::banner(ui, Tone::Note, &sentence(note));
        }
        let differences = &comparison.differences;
        match differences.get(self.row_hint) {
            Some(difference) => detail::show(ui, view, comparison, difference),
            None => {
                let advice = "Layout and comments are not compared.";
                kit::empty_state(ui, Icon::BRANCH, "No change in meaning", advice, |_| {});
            }
        }
    }

    fn show_no_comparison(&mut self, ui: &mut Ui, reason: &NoComparison) {
        let advice = sentence(&reason.to_string());
        kit::empty_state(ui, Icon::BRANCH, "Nothing to compare with", &advice, |ui| {
            if self.tab == BaselineTab::LastCommit && ui.button("Compare with a folder").clicked() {
                self.tab = BaselineTab::Folder;
            }
        });
    }
}

fn paint_row(ui: &Ui, rect: Rect, difference: &Difference) {
    let colours = kit::palette(ui);
    let text_rect = rect.shrink2(vec2(8.0, 3.0)).with_min_x(rect.left() + SIGN_WIDTH);
    kit::paint_tone(ui, rect.left_center() + vec2(SIGN_WIDTH / 2.0, 0.0), tone_of(difference));
    kit::paint_line(ui, text_rect, Align2::LEFT_TOP, &difference.title(), theme::body_font(), colours.text);
    kit::paint_line(ui, text_rect, Align2::LEFT_BOTTOM, &difference.what_happened(), theme::small_font(), colours.weak);
}

fn tone_of(difference: &Difference) -> Tone {
    if difference.breaks_saves.is_some() {
        Tone::Error
    } else if difference.change == ChangeKind::Added {
        Tone::Good
    } else {
        Tone::Note
    }
}
