//! Bringing data in: paste, drop or choose a file, look at what it would do, and take it as one edit.

mod account;
mod choices;
mod fit_charts;
mod other_game;
mod preview;
mod reading;
mod records;
mod refusal;
mod sheet;
mod ticks;
mod worded;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use eframe::egui::{ProgressBar, ScrollArea, Ui};

use self::choices::DataChoices;
use self::other_game::GameChoices;
use self::preview::{ImportInput, ImportPlan, ImportPreview, PreviewRequest, Recognised};
use self::reading::ReadingChoices;
use crate::app::command::Command;
use crate::app::file_picker::{PathField, Pick};
use crate::app::kit::{self, Icon, Job};
use crate::app::view::View;
use crate::app::widgets::change_list::ChangeView;
use crate::core::exchange::data::candidate::{FitObserver, FitProgress};
use crate::core::exchange::options::ImportOptions;
use crate::core::workspace::shown_path::shown;

/// A longer paste is not shown, since laying it out would slow every frame.
const LONGEST_SHOWN_PASTE: usize = 20_000;
/// More new bytes than this in one frame were pasted.
const MOST_TYPED_AT_ONCE: usize = 8;
const PASTE_AREA_ROWS: usize = 5;
const PASTE_AREA_HEIGHT: f32 = 96.0;
const PROGRESS_BAR_WIDTH: f32 = 200.0;
const PROGRESS_REFRESH: Duration = Duration::from_millis(100);

/// The worker sets it and the panel reads it. It is only ever replaced whole, so a poisoned lock does no harm.
#[derive(Clone, Default)]
struct SharedFitProgress(Arc<Mutex<FitProgress>>);

impl SharedFitProgress {
    fn get(&self) -> FitProgress {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set(&self, progress: FitProgress) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = progress;
    }
}

#[derive(Default)]
pub(in crate::app) struct Import {
    pasted: String,
    path: PathField,
    input: Option<ImportInput>,
    reading: ReadingChoices,
    choices: DataChoices,
    game_choices: GameChoices,
    /// The index of the record whose fit is plotted.
    selected_record: usize,
    change_view: ChangeView,
    preview: Job<PreviewRequest, Arc<ImportPreview>>,
    progress: SharedFitProgress,
}

impl Import {
    pub fn take_file(&mut self, path: PathBuf, nonce: u64) {
        *self = Self {
            path: PathField::starting_at(shown(&path)),
            input: Some(ImportInput::File { path, nonce }),
            ..Self::default()
        };
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let preview = self.latest_preview(ui, view);
        kit::scrolling_sidebar(ui, |ui| self.sidebar(ui, preview.as_deref()));
        kit::page(ui, "import", |ui| self.page(ui, view, preview.as_deref()));
    }

    /// While the worker is busy, this is the preview of earlier inputs.
    fn latest_preview(&mut self, ui: &Ui, view: &View<'_>) -> Option<Arc<ImportPreview>> {
        let input = self.input.clone()?;
        let ReadingChoices { encoding, renames, .. } = self.reading;
        let wishes = self.game_choices.wishes.clone();
        let options = ImportOptions { encoding, renames, data: self.choices.options(), wishes };
        let request = PreviewRequest {
            version: input.version(),
            input,
            options,
            tables: self.reading.tables.clone(),
            revision: view.revision,
            folder: view.folder.map(PathBuf::from),
        };
        let snapshot = view.snapshot.clone();
        let shared_progress = self.progress.clone();
        let latest = self.preview.get(ui.ctx(), request, move |request, is_cancelled| {
            let observer = FitObserver { report: &|progress| shared_progress.set(progress), is_cancelled };
            Arc::new(ImportPreview::new(&request, &snapshot, observer))
        });
        latest.cloned()
    }

    fn sidebar(&mut self, ui: &mut Ui, preview: Option<&ImportPreview>) {
        ui.label(kit::strong("Paste a table"));
        self.paste_area(ui);
        ui.label(kit::strong("Or read a file or a folder"));
        let typed = self.path.show(ui, "File to import", Pick::File);
        // The box is too narrow for the end of a long path.
        if let Some(path) = self.path.path()
            && let Some(name) = path.file_name()
        {
            kit::caption(ui, name.to_string_lossy());
        }
        self.path.dialog_button(ui, "Choose a folder…", Pick::Folder);
        let is_chosen = kit::submitted(&typed) || self.path.was_just_picked;
        if is_chosen && let Some(path) = self.path.path() {
            self.take_file(path, ui.ctx().cumulative_pass_nr());
            return;
        }
        let Some(preview) = preview else { return };
        self.reading.show(ui, preview);
        match &preview.recognised {
            Recognised::Data(outline) => self.choices.show(ui, outline),
            Recognised::OtherGame(outline) => self.game_choices.show(ui, outline),
            Recognised::Nothing | Recognised::Spreadsheet => {}
        }
    }

    fn paste_area(&mut self, ui: &mut Ui) {
        if self.pasted.len() > LONGEST_SHOWN_PASTE {
            kit::weak(ui, format!("{} characters are pasted.", self.pasted.len()));
            return;
        }
        let area = kit::text_area(&mut self.pasted, PASTE_AREA_ROWS)
            .font(kit::theme::small_font())
            .hint_text("Paste here")
            .desired_width(ui.available_width());
        let scroll = ScrollArea::vertical().id_salt("pasted").max_height(PASTE_AREA_HEIGHT);
        let response = scroll.show(ui, |ui| ui.add(area).accessible_name("Pasted table")).inner;
        if response.changed() {
            let is_retouched = matches!(&self.input, Some(ImportInput::Pasted(old)) if is_retouch(old, &self.pasted));
            // What was said of one table must not go with the next: its formula, and above all its unit.
            if is_retouched {
                self.choices.clear_ticks();
            } else {
                self.choices = DataChoices::default();
                self.path = PathField::default();
            }
            self.reading = ReadingChoices::default();
            self.game_choices = GameChoices::default();
            let is_blank = self.pasted.trim().is_empty();
            self.input = if is_blank { None } else { Some(ImportInput::Pasted(self.pasted.as_str().into())) };
        }
    }

    fn page(&mut self, ui: &mut Ui, view: &mut View<'_>, preview: Option<&ImportPreview>) {
        if self.input.is_none() {
            let advice = "Paste a NIST WebBook table, or drop or choose a NIST-JANAF table, a Cantera, NASA Glenn \
                          or CHEMKIN file, a CSV or Markdown table, a workbook, or a folder of CSV tables. To take \
                          definitions from another game, choose its catalog folder or its JSON export.";
            kit::empty_state(ui, Icon::IMPORT, "Nothing to import yet", advice, |_| {});
            return;
        }
        let current = match preview {
            Some(preview) if preview.revision == view.revision && !self.preview.is_running() => Some(preview),
            _ => None,
        };
        let header = ui.horizontal(|ui| {
            kit::title(ui, preview.and_then(ImportPreview::format_name).unwrap_or("Import"));
            kit::weak(ui, self.input.as_ref().map(ImportInput::name).unwrap_or_default());
            kit::from_right(ui, |ui| self.actions(ui, view, current))
        });
        ui.add_space(4.0);
        if let Some(preview) = preview {
            self.show_plan(ui, view, preview);
        }
        let is_over = header.inner;
        if is_over {
            *self = Self::default();
        }
    }

    fn show_plan(&mut self, ui: &mut Ui, view: &View<'_>, preview: &ImportPreview) {
        account::show_list(ui, "Check the letters in the names", &preview.code_pages);
        match &preview.plan {
            Ok(ImportPlan::Data(plan, account)) => records::show(ui, view, plan, account, &mut self.selected_record),
            Ok(ImportPlan::Sheet(sheet)) => sheet.show(ui, &mut self.change_view),
            Ok(ImportPlan::OtherGame(plan, account)) => other_game::show_plan(ui, plan, account),
            Err(error) => refusal::show(ui, error, &mut self.reading),
        }
    }

    /// Says whether the import has been taken or cancelled. There is no `current` preview while one is being made.
    fn actions(&self, ui: &mut Ui, view: &mut View<'_>, current: Option<&ImportPreview>) -> bool {
        let plan = current.and_then(ImportPreview::ready_plan);
        let obstacle = if plan.is_none() { Some("There is nothing ready to import") } else { None };
        let is_taken = kit::primary_button_unless(ui, "Import these", obstacle).clicked();
        if is_taken && let Some(plan) = plan {
            let change = plan.change().clone();
            view.send(Command::Import {
                change,
                copies: plan.copies(),
                revision: view.revision,
                substance: plan.first_substance(),
            });
        }
        let is_cancelled = ui.button("Cancel").clicked();
        if current.is_none() {
            progress_bar(ui, self.progress.get());
        }
        is_taken || is_cancelled
    }
}

/// Whether `new` is `old` with a little typed into it or something taken out, and not another paste.
fn is_retouch(old: &str, new: &str) -> bool {
    let is_same = |(one, other): &(u8, u8)| one == other;
    let kept_at_start = old.bytes().zip(new.bytes()).take_while(is_same).count();
    let kept_at_end = old.bytes().rev().zip(new.bytes().rev()).take_while(is_same).count();
    let kept = (kept_at_start + kept_at_end).min(old.len());
    new.len().saturating_sub(kept) <= MOST_TYPED_AT_ONCE
}

fn progress_bar(ui: &mut Ui, FitProgress { done, total }: FitProgress) {
    let share = done as f32 / total.max(1) as f32;
    let text = if total > 1 { format!("{done} of {total} substances") } else { "Reading…".to_owned() };
    ui.add(ProgressBar::new(share).desired_width(PROGRESS_BAR_WIDTH).text(text));
    ui.ctx().request_repaint_after(PROGRESS_REFRESH);
}
