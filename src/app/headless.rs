//! The window with no display, for the benchmarks to time.

use std::path::Path;
use std::time::Duration;

use eframe::egui::accesskit::{Action, ActionRequest, NodeId, TreeId};
use eframe::egui::{Context, Event, Key, Modifiers, PlatformOutput, Pos2, RawInput, Rect, Role};

use super::FIRST_WINDOW_SIZE;
use super::module::Module;
use super::preferences::Preferences;
use super::workshop::Workshop;
use crate::core::schema::kind::Kind;
use crate::core::table::subject::Subject;

/// The time between frames while other threads are waited for.
const PAUSE: Duration = Duration::from_millis(20);

/// One tab of a module, or a module that has no tabs.
pub struct Page {
    /// `Assay Lab › All ores`.
    pub name: String,
    module: Module,
    tab: Option<String>,
    table: Option<TableOnShow>,
}

struct TableOnShow {
    subject: Subject,
    is_all_selected: bool,
}

struct Tab {
    label: String,
    node: NodeId,
    left: f64,
}

/// The window's logic on a folder.
pub struct Headless {
    context: Context,
    workshop: Workshop,
}

impl Headless {
    /// Returns once the folder is loaded and its scenarios have run.
    pub fn open(folder: &Path) -> Self {
        let context = Context::default();
        let workshop = Workshop::new(&context, Preferences::default(), Some(folder.to_owned()), None);
        let mut window = Self { context, workshop };
        while window.workshop.project.is_loading || window.workshop.project.awaits_slow_checks() {
            window.frame();
            std::thread::sleep(PAUSE);
        }
        window
    }

    /// Every page. The tabs are found as a screen reader finds them, so a new one needs no mention here.
    pub fn pages(&mut self) -> Vec<Page> {
        let mut pages = Vec::new();
        for module in Module::ALL {
            let tabs = self.tabs_of(module);
            if tabs.is_empty() {
                pages.push(Page { name: module.name().to_owned(), module, tab: None, table: None });
            }
            for Tab { label, .. } in tabs {
                pages.push(Page {
                    name: format!("{} › {label}", module.name()),
                    module,
                    tab: Some(label),
                    table: None,
                });
            }
        }
        pages.extend(self.tables());
        pages
    }

    /// Each table of the Library, as it opens and with everything selected.
    fn tables(&self) -> Vec<Page> {
        let snapshot = &self.workshop.project.current.snapshot;
        let mut pages = Vec::new();
        for subject in Kind::ALL.into_iter().flat_map(|kind| Subject::all_of(snapshot, kind)) {
            let title = format!("Table of {} › {}", subject.kind.plural(), subject.title(snapshot));
            for (name, is_all_selected) in [(title.clone(), false), (format!("{title}, all selected"), true)] {
                let table = Some(TableOnShow { subject: subject.clone(), is_all_selected });
                pages.push(Page { name, module: Module::Library, tab: None, table });
            }
        }
        pages
    }

    fn go_to_table(&mut self, table: &TableOnShow) {
        self.workshop.show_table(table.subject.clone());
        // The grid takes the focus in its first frame, and the keys from its second on.
        self.frame();
        self.frame();
        let (modifiers, key) =
            if table.is_all_selected { (Modifiers::COMMAND, Key::A) } else { (Modifiers::NONE, Key::Escape) };
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.draw(vec![event(true), event(false)]);
    }

    /// Goes to a page that any window has listed.
    pub fn go_to(&mut self, page: &Page) {
        if let Some(table) = &page.table {
            return self.go_to_table(table);
        }
        let tabs = self.tabs_of(page.module);
        if let Some(tab) = tabs.iter().find(|tab| Some(&tab.label) == page.tab.as_ref()) {
            let click =
                ActionRequest { action: Action::Click, target_tree: TreeId::ROOT, target_node: tab.node, data: None };
            self.draw(vec![Event::AccessKitActionRequest(click)]);
        }
    }

    /// Lays out and tessellates one frame.
    pub fn frame(&mut self) {
        self.draw(Vec::new());
    }

    /// Goes to `module`, and gives its tabs from left to right.
    fn tabs_of(&mut self, module: Module) -> Vec<Tab> {
        self.workshop.preferences.module = module;
        self.context.enable_accesskit();
        let tree = self.draw(Vec::new()).accesskit_update;
        self.context.disable_accesskit();

        let mut tabs = Vec::new();
        for (id, node) in tree.into_iter().flat_map(|tree| tree.nodes) {
            if node.role() == Role::Tab
                && let (Some(label), Some(bounds)) = (node.label(), node.bounds())
            {
                tabs.push(Tab { label: label.to_owned(), node: id, left: bounds.x0 });
            }
        }
        tabs.sort_by(|one, other| one.left.total_cmp(&other.left));
        tabs
    }

    fn draw(&mut self, events: Vec<Event>) -> PlatformOutput {
        let screen = Rect::from_min_size(Pos2::ZERO, FIRST_WINDOW_SIZE);
        let input = RawInput { screen_rect: Some(screen), events, ..RawInput::default() };
        let mut output = self.context.run_ui(input, |ui| self.workshop.show(ui));
        output.textures_delta.clear();
        std::hint::black_box(self.context.tessellate(output.shapes, output.pixels_per_point));
        output.platform_output
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::workspace::starter;

    /// Otherwise the benchmark would time another frame than it says.
    #[test]
    fn a_page_with_everything_selected_has_that() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("catalogs");
        starter::write(&folder).unwrap();
        let mut window = Headless::open(&folder);
        let pages = window.tables();
        window.context.enable_accesskit();
        for page in &pages[..4] {
            window.go_to(page);
            let nodes = window.draw(Vec::new()).accesskit_update.unwrap().nodes;
            let says_so =
                nodes.iter().any(|(_, node)| node.value().is_some_and(|text| text.ends_with("rows selected")));
            assert_eq!(says_so, page.name.ends_with("all selected"), "{}", page.name);
        }
    }
}
