//! What a rule says, before it is placed in a file.

use std::sync::Arc;

use super::identity::DefinitionRef;
use super::path::FieldPath;
use super::rule::{RuleInfo, Severity};
use super::value::Value;
use super::value_rules::rule_for;
use crate::core::text::phrase::quoted;
use crate::core::text::span::{Span, Splice};
use crate::core::text::syntax_error::SyntaxError;
use crate::core::text::tree::Node;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum FixAction {
    /// Changes text. The spans count from the same place as the diagnostic's.
    Splice(Vec<Splice>),
    /// Sets fields of the definition.
    Set(Vec<(FieldPath, Value)>),
    /// Gives the definition the next free id.
    TakeNextId,
    /// Gives another definition the next free id.
    Renumber(DefinitionRef),
    /// Records that the definition is the one that was released under this key.
    RecordRename(Arc<str>),
    /// Declares a field of this name for the definition's kind, unless it is declared, and moves it under `custom` in
    /// every definition that has it.
    #[cfg(feature = "authoring")]
    Declare(Arc<str>),
    /// Adds this word to the choices of the field at fault, or to the kinds of tool.
    #[cfg(feature = "authoring")]
    AddChoice(Arc<str>),
    ConvertToUtf8,
}

/// One way to mend an issue.
#[derive(Debug, Clone, PartialEq)]
pub struct Fix {
    pub(crate) title: Box<str>,
    pub(crate) action: FixAction,
    pub(crate) is_safe: bool,
}

impl Fix {
    /// What it does, such as "Take the next free id".
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Whether its meaning is so plain that the `fix` command applies it. Any other is a guess for someone to look at.
    pub fn is_safe(&self) -> bool {
        self.is_safe
    }

    /// A fix whose meaning is plain, so that it may be applied in bulk.
    pub(crate) fn safe(title: &str, action: FixAction) -> Self {
        Self { title: title.into(), action, is_safe: true }
    }

    /// A fix that someone must look at. It is offered, but never applied in bulk.
    pub(crate) fn guess(title: &str, action: FixAction) -> Self {
        Self { title: title.into(), action, is_safe: false }
    }

    /// Replaces a misspelt name. That is safe if only its letter case was wrong.
    pub(crate) fn respelling(written: &str, span: Span, meant: &str) -> Self {
        let title = format!("Write `{meant}`");
        let action = FixAction::Splice(vec![Splice::new(span, meant)]);
        if meant.eq_ignore_ascii_case(written) { Self::safe(&title, action) } else { Self::guess(&title, action) }
    }

    pub(crate) fn next_free_id() -> Self {
        Self::guess("Take the next free id", FixAction::TakeNextId)
    }
}

/// A value in another definition that takes part in a fault.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Relation {
    pub to: DefinitionRef,
    pub path: FieldPath,
    pub note: &'static str,
}

/// A catalog can have several for each definition, so its texts are kept with no spare capacity.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Diagnostic {
    pub rule: &'static RuleInfo,
    pub path: FieldPath,
    /// Counted from the start of the entry, or of the file when there is no entry. `None` until `path` is located.
    pub span: Option<Span>,
    pub message: Box<str>,
    pub help: Option<Box<str>>,
    pub fixes: Vec<Fix>,
    pub relation: Option<Box<Relation>>,
}

impl Diagnostic {
    pub fn new(rule: &'static RuleInfo, path: FieldPath, message: &str) -> Self {
        Self { rule, path, span: None, message: message.into(), help: None, fixes: Vec::new(), relation: None }
    }

    pub fn is_error(&self) -> bool {
        self.rule.severity == Severity::Error
    }

    /// Whether `other` is this diagnostic, wherever its text has moved.
    #[cfg(feature = "gui")]
    pub fn says_the_same_as(&self, other: &Self) -> bool {
        self.rule == other.rule && self.path == other.path && self.message == other.message
    }

    pub fn at(&mut self, span: Span) -> &mut Self {
        self.span = Some(span);
        self
    }

    pub fn help(&mut self, help: impl AsRef<str>) -> &mut Self {
        self.help = Some(help.as_ref().into());
        self
    }

    pub fn related(&mut self, to: DefinitionRef, path: FieldPath, note: &'static str) -> &mut Self {
        self.relation = Some(Box::new(Relation { to, path, note }));
        self
    }

    pub fn fix(&mut self, fix: Fix) -> &mut Self {
        self.fixes.reserve_exact(1);
        self.fixes.push(fix);
        self
    }

    /// Offers `value` in place of the one at fault, as a guess.
    pub fn offer(&mut self, value: Value) -> &mut Self {
        let title = format!("Write {}", quoted(&value.to_plain()));
        self.fix(Fix::guess(&title, self.setting(value)))
    }

    /// Offers `value` in place of the one at fault, as a safe fix.
    pub fn correct_to(&mut self, value: Value) -> &mut Self {
        let title = format!("Write {}", quoted(&value.to_plain()));
        self.fix(Fix::safe(&title, self.setting(value)))
    }

    /// Asks "did you mean", and offers the value as a guess.
    pub fn suggest(&mut self, value: Value) -> &mut Self {
        self.help(format!("did you mean {}?", quoted(&value.to_plain())));
        self.offer(value)
    }

    fn setting(&self, value: Value) -> FixAction {
        FixAction::Set(vec![(self.path.clone(), value)])
    }
}

/// What the rules have said so far about one definition or one file.
#[derive(Debug, Default)]
pub(crate) struct Diagnostics {
    pub list: Vec<Diagnostic>,
}

impl Diagnostics {
    pub fn add(&mut self, rule: &'static RuleInfo, path: FieldPath, message: impl AsRef<str>) -> &mut Diagnostic {
        self.list.push_mut(Diagnostic::new(rule, path, message.as_ref()))
    }

    /// Adds a diagnostic that is about text, and not about a field.
    pub fn add_at(&mut self, rule: &'static RuleInfo, span: Span, message: impl AsRef<str>) -> &mut Diagnostic {
        self.add(rule, FieldPath::root(), message).at(span)
    }

    pub fn add_syntax_error(&mut self, error: SyntaxError) {
        let diagnostic = self.add_at(rule_for(error.kind), error.span, error.message);
        for fix in error.fixes {
            let action = FixAction::Splice(fix.splices);
            diagnostic.fix(Fix { title: fix.title.into(), action, is_safe: fix.is_safe });
        }
    }

    pub fn has(&self, rule: &RuleInfo) -> bool {
        self.list.iter().any(|diagnostic| diagnostic.rule == rule)
    }

    /// Gives a span to each diagnostic that has only a path.
    pub fn locate_in(&mut self, root: Node<'_>) {
        for diagnostic in &mut self.list {
            if diagnostic.span.is_none() {
                diagnostic.span = Some(diagnostic.path.locate(root));
            }
        }
    }

    /// The diagnostics, in the form in which entries and issues share them.
    pub fn into_shared(self) -> impl Iterator<Item = Arc<Diagnostic>> {
        self.list.into_iter().map(Arc::new)
    }
}
