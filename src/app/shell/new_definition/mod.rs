//! The dialog that adds a definition. It asks for the least that gives one with no issues.
//!
//! A kind that needs no more than a name needs nothing here.

mod answers;
mod block;
mod choice;
mod item;
mod naming;
mod outlook;
mod reaction;
mod recipe;
mod scenario;

use eframe::egui::{ScrollArea, Ui};

use self::answers::Answers;
use self::block::BlockQuestions;
use self::item::ItemQuestions;
use self::naming::Naming;
use self::outlook::Outlook;
use self::reaction::ReactionQuestions;
use self::recipe::RecipeQuestions;
use self::scenario::ScenarioQuestions;
use crate::app::kit::{self, DialogAnswer, DialogState, Memo};
use crate::app::view::View;
use crate::core::edit::intent::Intent;
use crate::core::edit::templates::new_definition;
use crate::core::schema::kind::Kind;
use crate::core::schema::value::Value;

const WIDTH: f32 = 500.0;
/// What the window's height must leave for the dialog's heading, its buttons and its margins.
const ROOM_AROUND_QUESTIONS: f32 = 230.0;

/// What the dialog asks besides the name.
enum Questions {
    Block(BlockQuestions),
    Item(ItemQuestions),
    Reaction(ReactionQuestions),
    Recipe(RecipeQuestions),
    Scenario(Box<ScenarioQuestions>),
    /// The definition starts blank, and its form asks for the rest.
    None,
}

pub(in crate::app) struct NewDefinitionDialog {
    kind: Kind,
    naming: Naming,
    questions: Questions,
    outlook: Memo<Proposal, Outlook>,
}

#[derive(PartialEq)]
struct Proposal {
    revision: u64,
    file: String,
    value: Value,
}

impl NewDefinitionDialog {
    pub fn new(kind: Kind) -> Self {
        let questions = match kind {
            Kind::Block => Questions::Block(BlockQuestions::default()),
            Kind::Item => Questions::Item(ItemQuestions::default()),
            Kind::Reaction => Questions::Reaction(ReactionQuestions::default()),
            Kind::Recipe => Questions::Recipe(RecipeQuestions::default()),
            Kind::Scenario => Questions::Scenario(Box::default()),
            _ => Questions::None,
        };
        Self { kind, naming: Naming::default(), questions, outlook: Memo::default() }
    }

    pub(super) fn show(&mut self, ui: &Ui, view: &mut View<'_>) -> DialogState {
        kit::ask_with_tabs(ui, &format!("New {}", self.kind), WIDTH, |ui| self.form(ui, view))
    }

    pub(super) fn form(&mut self, ui: &mut Ui, view: &mut View<'_>) -> DialogState {
        let shortcut = kit::ConfirmShortcut::take(ui);
        let height = ui.ctx().content_rect().height() - ROOM_AROUND_QUESTIONS;
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        let scrolled = kit::following_focus(ui, area, |ui| {
            let answers = self.ask(ui, view);
            let refusal = self.foresee(ui, view, &answers);
            (answers, refusal)
        });
        let (answers, refusal) = scrolled.inner;
        let obstacle = answers.missing.or(refusal.as_deref());
        let answer = shortcut.confirm(ui, "Create", obstacle, &answers.inputs);
        if answer == Some(DialogAnswer::Confirmed) {
            view.edit(Intent::Create { kind: self.kind, file: self.naming.file().into(), value: answers.value });
        }
        DialogState::after(answer)
    }

    fn ask(&mut self, ui: &mut Ui, view: &mut View<'_>) -> Answers {
        let name_input = self.naming.name_input(ui);
        let value = new_definition(view.snapshot.schema(self.kind), "", "");
        let mut answers = Answers { value, missing: None, inputs: vec![name_input] };
        ui.push_id("questions", |ui| match &mut self.questions {
            Questions::Block(questions) => questions.ask(ui, view, &mut answers),
            Questions::Item(questions) => questions.ask(ui, view, &mut answers),
            Questions::Reaction(questions) => questions.ask(ui, view, &mut answers),
            Questions::Recipe(questions) => questions.ask(ui, view, &mut answers),
            Questions::Scenario(questions) => questions.ask(ui, view, &mut answers),
            Questions::None => {}
        });
        kit::with_id(ui, "key and file", |ui| self.naming.ask_key_and_file(ui, view.snapshot, self.kind, &mut answers));
        answers
    }

    /// Shows what the definition would be like, and gives the reason if it cannot be made.
    fn foresee(&mut self, ui: &mut Ui, view: &View<'_>, answers: &Answers) -> Option<String> {
        if let Some(missing) = answers.missing {
            kit::weak(ui, missing);
            return None;
        }
        let proposal = Proposal { revision: view.revision, file: self.naming.file(), value: answers.value.clone() };
        let outlook = self.outlook.get(proposal, || {
            let file = self.naming.file().into();
            let intent = Intent::Create { kind: self.kind, file, value: answers.value.clone() };
            match self.questions {
                Questions::None => Outlook::of_blank(view.snapshot, self.kind, &intent),
                _ => Outlook::of(view.snapshot, self.kind, &intent),
            }
        });
        outlook.show(ui, view.scale);
        outlook.refusal().map(str::to_owned)
    }
}
