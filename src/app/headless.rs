//! The window with no display, for the benchmarks to time.

use std::path::Path;
use std::time::Duration;

use eframe::egui::accesskit::{Action, ActionRequest, NodeId, TreeId};
use eframe::egui::{Context, Event, PlatformOutput, Pos2, RawInput, Rect, Role};

use super::FIRST_WINDOW_SIZE;
use super::module::Module;
use super::preferences::Preferences;
use super::workshop::Workshop;

/// The time between frames while other threads are waited for.
const PAUSE: Duration = Duration::from_millis(20);

/// One tab of a module, or a module that has no tabs.
pub struct Page {
    /// `Assay Lab › All ores`.
    pub name: String,
    module: Module,
    tab: Option<String>,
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
        while window.workshop.project.is_loading || window.workshop.project.awaits_scenarios() {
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
                pages.push(Page { name: module.name().to_owned(), module, tab: None });
            }
            for Tab { label, .. } in tabs {
                pages.push(Page { name: format!("{} › {label}", module.name()), module, tab: Some(label) });
            }
        }
        pages
    }

    /// Goes to a page that any window has listed.
    pub fn go_to(&mut self, page: &Page) {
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
