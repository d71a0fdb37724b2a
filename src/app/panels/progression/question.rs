//! The panel's tabs, and the buttons by which one leads to another.

use eframe::egui::Ui;

use crate::app::view::View;
use crate::core::edit::identity::handles::Handle;
use crate::core::schema::kind::Kind;

#[derive(Debug, Clone, Copy, Default, PartialEq, Hash)]
pub(super) enum Tab {
    #[default]
    Map,
    Route,
    Purpose,
}

impl Tab {
    pub const ALL: [Self; 3] = [Self::Map, Self::Route, Self::Purpose];

    pub fn title(self) -> &'static str {
        match self {
            Self::Map => "Map",
            Self::Route => "How do I get this?",
            Self::Purpose => "What is this for?",
        }
    }

    /// What it can be asked about.
    pub fn kinds(self) -> &'static [Kind] {
        match self {
            Self::Map => &Kind::WITH_IDS,
            Self::Route => &[Kind::Item, Kind::Substance],
            Self::Purpose => &[Kind::Block, Kind::Substance, Kind::Item],
        }
    }

    fn invitation(self) -> &'static str {
        match self {
            Self::Map => "Show on the map",
            Self::Route => "How to get it",
            Self::Purpose => "What it is for",
        }
    }
}

pub(super) struct Question {
    pub tab: Tab,
    pub about: Handle,
}

/// A button for the Library, and one for each other tab that takes the definition. They fill a row from its right.
pub(super) fn buttons(ui: &mut Ui, view: &mut View<'_>, current: Tab, about: Handle) -> Option<Question> {
    if let Some(definition) = view.definition(about)
        && ui.button("Open in Library").clicked()
    {
        view.reveal(definition.at);
    }
    let mut asked = None;
    for tab in Tab::ALL.into_iter().rev().filter(|&tab| tab != current && tab.kinds().contains(&about.kind)) {
        if ui.button(tab.invitation()).clicked() {
            asked = Some(Question { tab, about });
        }
    }
    asked
}
