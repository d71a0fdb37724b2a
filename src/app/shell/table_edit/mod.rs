//! The dialog that shows what an edit of a table's selection would do, before it is made.

mod operand;
mod outlook;

use std::sync::Arc;

use eframe::egui::Ui;

use self::operand::Operand;
use self::outlook::{Outlook, Part};
use crate::app::actions::{Action, CellAction};
use crate::app::command::Command;
use crate::app::kit::{self, DialogAnswer, DialogState, Job, Memo};
use crate::app::view::View;
use crate::core::edit::identity::handles::Handles;
use crate::core::schema::kind::Kind;
use crate::core::table::operation::Operation;
use crate::core::table::preview::newly_failing;
use crate::core::table::targets::Targets;
use crate::core::text::phrase::{counted, listed_up_to};

const WIDTH: f32 = 680.0;
const MOST_COLUMNS_NAMED: usize = 4;

/// What an outlook is worked out for.
#[derive(Clone, PartialEq)]
struct Question {
    revision: u64,
    operation: Operation,
}

pub(in crate::app) struct TableEditDialog {
    targets: Arc<Targets>,
    heading: String,
    /// On the main button.
    verb: &'static str,
    /// What it is about: `Moles (mol) in 13 rows.`
    scope: String,
    operand: Operand,
    handles: Memo<u64, Arc<Handles>>,
    outlook: Job<Question, Outlook>,
    part: Option<Part>,
    /// The scenarios that would begin to fail. Nothing waits for them.
    failures: Job<Question, Vec<String>>,
    /// Enter may come before a large plan is ready. It then holds for that very question, and for no other.
    confirmed: Option<Question>,
}

impl TableEditDialog {
    /// `None` for an action that is not done to a selection.
    pub fn new(action: Action, targets: Targets) -> Option<Self> {
        let rows = counted(targets.row_count(), targets.subject.noun());
        let mut columns = targets.columns();
        columns.retain(|column| match action {
            Action::OnCells(CellAction::Scale | CellAction::Add) => column.can_be_scaled(),
            _ => column.field.is_some(),
        });
        let (verb, operand) = match action {
            Action::OnCells(CellAction::FillDown) => ("Fill down", Operand::fixed(Operation::FillDown)),
            Action::OnCells(CellAction::Set) => ("Set", Operand::value(columns.first()?.field.clone()?)),
            Action::OnCells(CellAction::Scale) => ("Scale", Operand::factor(&columns)),
            Action::OnCells(CellAction::Add) => ("Add", Operand::amount(&columns)),
            Action::Duplicate => ("Duplicate", Operand::fixed(Operation::Duplicate)),
            Action::Deprecate if targets.are_all_deprecated => ("Revive", Operand::fixed(Operation::Revive)),
            Action::Deprecate => ("Deprecate", Operand::fixed(Operation::Deprecate)),
            Action::Delete => ("Delete", Operand::fixed(Operation::Delete)),
            _ => return None,
        };
        let headings = listed_up_to(MOST_COLUMNS_NAMED, columns.iter().map(|column| &column.heading));
        let (heading, scope) = match action {
            Action::OnCells(CellAction::Add) => ("Add to the selection".to_owned(), format!("{headings} in {rows}.")),
            Action::OnCells(_) => (format!("{verb} the selection"), format!("{headings} in {rows}.")),
            _ => (format!("{verb} {rows}?"), String::new()),
        };
        Some(Self {
            targets: Arc::new(targets),
            heading,
            verb,
            scope,
            operand,
            handles: Memo::default(),
            outlook: Job::default(),
            part: None,
            failures: Job::default(),
            confirmed: None,
        })
    }

    pub(super) fn show(&mut self, ui: &Ui, view: &mut View<'_>) -> DialogState {
        kit::ask_with_tabs(ui, &self.heading.clone(), WIDTH, |ui| {
            if !self.scope.is_empty() {
                kit::weak(ui, &self.scope);
            }
            let inputs = Vec::from_iter(self.operand.show(ui, view));
            let Some(operation) = self.operand.operation(ui, view) else {
                return DialogState::after(kit::confirm(ui, self.verb, Some("Give a value first"), &inputs));
            };
            let question = Question { revision: view.revision, operation };
            self.work_out(ui, view, &question);
            outlook::show(ui, self.outlook.latest(), !self.outlook.is_running(), &mut self.part);
            self.show_scenarios(ui, view, &question);
            match kit::confirm(ui, self.verb, self.obstacle(), &inputs) {
                Some(DialogAnswer::Cancelled) => return DialogState::Closed,
                Some(DialogAnswer::Confirmed) => self.confirmed = Some(question.clone()),
                None => {}
            }
            self.carry_out_if_confirmed(view, &question)
        })
    }

    fn work_out(&mut self, ui: &Ui, view: &View<'_>, question: &Question) {
        let snapshot = view.snapshot.clone();
        let handles = self.handles.get(view.revision, || Arc::new(view.handles.clone())).clone();
        let targets = self.targets.clone();
        self.outlook.get(ui.ctx(), question.clone(), move |question, is_cancelled| {
            let planned = targets.plan(&snapshot, &handles, &question.operation);
            Outlook::of(&snapshot, planned, targets.grade, is_cancelled)
        });
    }

    /// They are run once the outlook is ready.
    fn show_scenarios(&mut self, ui: &mut Ui, view: &View<'_>, question: &Question) {
        let Some(Outlook::Ready { after, preview, .. }) = self.outlook.latest() else { return };
        // Errors keep scenarios from running, and that is no pass.
        if preview.new_error_count > 0 || view.snapshot.count(Kind::Scenario) == 0 {
            return;
        }
        if self.outlook.is_running() {
            return outlook::show_scenarios(ui, None);
        }
        let before = view.snapshot.clone();
        let after = after.clone();
        self.failures
            .get(ui.ctx(), question.clone(), move |_, is_cancelled| newly_failing(&before, &after, is_cancelled));
        let failures = if self.failures.is_running() { None } else { self.failures.latest() };
        outlook::show_scenarios(ui, failures.map(Vec::as_slice));
    }

    /// None is known while the outlook is being worked out.
    fn obstacle(&self) -> Option<&'static str> {
        if self.outlook.is_running() { None } else { outlook::obstacle(self.outlook.latest()) }
    }

    fn carry_out_if_confirmed(&mut self, view: &mut View<'_>, question: &Question) -> DialogState {
        if self.confirmed.as_ref() != Some(question) || self.obstacle().is_some() {
            self.confirmed = None;
            return DialogState::Open;
        }
        match self.outlook.latest() {
            Some(Outlook::Ready { label, change, sequel, .. }) if !self.outlook.is_running() => {
                view.send(Command::EditTable {
                    label: label.clone(),
                    change: change.clone(),
                    sequel: sequel.clone(),
                    revision: view.revision,
                });
                DialogState::Closed
            }
            _ => DialogState::Open,
        }
    }
}
