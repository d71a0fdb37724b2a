//! What surrounds the panels: bars, dialogs and notices.

pub(super) mod bars;
pub(super) mod dialogs;
pub(super) mod editing;
pub(super) mod export;
pub(super) mod notice;
mod palette;
mod safekeeping;
