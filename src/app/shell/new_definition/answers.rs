//! What the questions of the dialog fill in.

use eframe::egui::Response;

use crate::core::schema::value::Value;

/// The new definition as far as the answers go.
pub(super) struct Answers {
    pub value: Value,
    /// What must be answered before it can be made.
    pub missing: Option<&'static str>,
    /// Enter in one of these stands for Create.
    pub inputs: Vec<Response>,
}
