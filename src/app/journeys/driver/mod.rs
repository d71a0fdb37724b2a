//! The real window without a display, on a scratch copy of the starter catalogs.
//!
//! A [`Designer`] acts with the mouse and the keyboard (`hands`), waits for what the window shows (`eyes`), and
//! reaches the folder behind its back (`folder`). Frames take most of a journey's time, so each step runs few.

mod cells;
mod eyes;
mod fields;
mod folder;
mod hands;
mod legends;
mod painted;
mod places;

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{Ui, Vec2, vec2};
use egui_kittest::Harness;
use tempfile::TempDir;

use crate::app::module::Module;
use crate::app::preferences::Preferences;
use crate::app::project::Project;
use crate::app::workshop::Workshop;
use crate::core::index::issue::Issue;
use crate::core::kinds::baking::CANNOT_BAKE;
use crate::core::schema::diagnostic::Diagnostic;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::snapshot::Snapshot;
use crate::core::workspace::{empty_game, starter};
use crate::tests::fixture::{STARTER, text_of};

/// Tall enough that nothing needs scrolling to.
const WINDOW_SIZE: Vec2 = vec2(1440.0, 2000.0);
/// The window may ask for frame after frame while its folder loads.
const MOST_FRAMES_TO_OPEN: u64 = 1000;
/// One frame shows what an input did, and another what followed from that, such as a dialog at its true size.
const FRAMES_TO_SETTLE: usize = 2;
const CATALOG_FOLDER: &str = "catalogs";
/// The window shows this once its folder has loaded.
const LOADED: &str = "Next free id";

/// The workshop is made in the first frame, because it needs the window's context.
type Window = Harness<'static, Option<Workshop>>;

pub(super) struct Designer {
    window: Window,
    scratch: TempDir,
    /// What the folder held when it was last read.
    last_on_disk: RefCell<Option<Arc<Snapshot>>>,
}

const SCENARIOS: &str = "scenarios.ron";

fn open_window(folder: PathBuf, preferences: Preferences) -> Window {
    let journals = folder.with_file_name("journals");
    open_window_on(Some(folder), journals, preferences)
}

fn open_window_on(folder: Option<PathBuf>, journals: PathBuf, preferences: Preferences) -> Window {
    let show = move |ui: &mut Ui, workshop: &mut Option<Workshop>| {
        let workshop = workshop.get_or_insert_with(|| {
            Workshop::new(ui.ctx(), preferences.clone(), folder.clone(), Some(journals.clone()))
        });
        workshop.show(ui);
    };
    Harness::builder().with_size(WINDOW_SIZE).with_max_steps(MOST_FRAMES_TO_OPEN).build_ui_state(show, None)
}

impl Designer {
    pub fn start() -> Self {
        Self::start_after(|_| {})
    }

    pub fn start_with_every_scenario() -> Self {
        Self::start_after(|folder| fs::write(folder.join(SCENARIOS), text_of(&STARTER, SCENARIOS)).unwrap())
    }

    /// `prepare` may change the folder before the window opens. It has the starter with only its first scenario, since
    /// running them all takes longer than most journeys do.
    pub fn start_after(prepare: impl FnOnce(&Path)) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join(CATALOG_FOLDER);
        starter::write(&folder).unwrap();
        let first_scenario = STARTER.definitions(Kind::Scenario).iter().next().unwrap().text();
        let (opening, _) = text_of(&STARTER, SCENARIOS).split_once(first_scenario).unwrap();
        fs::write(folder.join(SCENARIOS), format!("{opening}{first_scenario},\n]\n")).unwrap();
        prepare(&folder);
        let mut designer =
            Self { window: open_window(folder, Preferences::default()), scratch, last_on_disk: RefCell::default() };
        designer.sees(LOADED).settle();
        designer
    }

    pub fn start_in_an_empty_game() -> Self {
        Self::start_after(|folder| {
            fs::remove_dir_all(folder).unwrap();
            empty_game::write(folder).unwrap();
        })
    }

    /// As at the first start, when there is no folder to open.
    pub fn start_with_no_folder() -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let window = open_window_on(None, scratch.path().join("journals"), Preferences::default());
        Self { window, scratch, last_on_disk: RefCell::default() }
    }

    /// Has the bake refuse a block. No catalog is known that passes the rules and brings that about.
    pub fn has_bake_refuse(&mut self, key: &str) -> &mut Self {
        self.sees_no("Running scenarios");
        let project = &mut self.window.state_mut().as_mut().unwrap().project;
        let block = project.current.snapshot.find(Kind::Block, key).unwrap();
        let refusal = Diagnostic::new(&CANNOT_BAKE, FieldPath::root(), "this block cannot be baked");
        let issue = Issue::in_definition(Arc::new(refusal), block);
        project.add_refusals(&[issue]);
        self.settle()
    }

    /// Opens a definition in the Library, as any link to it would.
    pub fn is_led_to(&mut self, at: DefinitionRef) -> &mut Self {
        self.window.state_mut().as_mut().unwrap().go_to(Module::Library, at);
        self.settle()
    }

    /// Ends the program with no chance to save, and starts it again.
    pub fn restarts(&mut self) -> &mut Self {
        self.ends();
        self.starts_again_with(Preferences::default())
    }

    /// Ends the program, and gives what it would have stored.
    pub fn ends(&mut self) -> Preferences {
        self.window.state_mut().take().unwrap().preferences
    }

    pub fn starts_again_with(&mut self, preferences: Preferences) -> &mut Self {
        self.window = open_window(self.folder(), preferences);
        self.sees(LOADED).settle()
    }

    fn settle(&mut self) -> &mut Self {
        self.window.run_steps(FRAMES_TO_SETTLE);
        self
    }

    fn project(&self) -> &Project {
        &self.window.state().as_ref().unwrap().project
    }

    /// The working copy.
    pub fn shown(&self) -> Arc<Snapshot> {
        self.project().current.snapshot.clone()
    }

    /// The working copy as it will be when what is being typed is left.
    pub fn with_typing_settled(&self) -> Arc<Snapshot> {
        match self.project().sources_with_draft_settled() {
            Some(sources) => Arc::new(Snapshot::new(sources, Some(&self.shown()))),
            None => self.shown(),
        }
    }
}
