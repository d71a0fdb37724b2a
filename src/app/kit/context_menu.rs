//! A menu that opens at a point, for something that has no widget of its own, such as a row of a list.

use eframe::egui::containers::menu::menu_style;
use eframe::egui::{Align, Id, Layout, Popup, PopupKind, Pos2, Ui};

#[derive(Default)]
pub(crate) struct ContextMenu {
    /// `None` while it is closed.
    corner: Option<Pos2>,
    is_new: bool,
    /// What had the focus before it opened.
    opener: Option<Id>,
}

impl ContextMenu {
    /// It opens in the next frame, so call this after [`Self::show`].
    pub fn open_at(&mut self, ui: &Ui, corner: Pos2) {
        *self = Self { corner: Some(corner), is_new: true, opener: ui.memory(|memory| memory.focused()) };
        ui.ctx().request_repaint();
    }

    pub fn is_open(&self) -> bool {
        self.corner.is_some()
    }

    /// It closes by Escape, or by a click inside or outside.
    pub fn show(&mut self, ui: &Ui, content: impl FnOnce(&mut Ui)) {
        let Some(corner) = self.corner else { return };
        let mut is_open = true;
        let popup = Popup::new(ui.scope_id().with("context menu"), ui.ctx().clone(), corner, ui.layer_id())
            .kind(PopupKind::Menu)
            .layout(Layout::top_down_justified(Align::Min))
            .style(menu_style)
            .gap(0.0)
            .open_bool(&mut is_open);
        popup.show(|ui| {
            // The first entry takes the focus, so that the arrow keys and Enter work from there.
            if self.is_new && !ui.is_sizing_pass() {
                self.is_new = false;
                let first_entry = ui.next_auto_id();
                ui.memory_mut(|memory| memory.request_focus(first_entry));
            }
            content(ui);
        });
        if !is_open {
            self.corner = None;
            if let Some(opener) = self.opener {
                ui.memory_mut(|memory| memory.request_focus(opener));
            }
        }
    }
}
