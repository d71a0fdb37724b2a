//! One definition, decoded and checked with no knowledge of any other.

use std::sync::Arc;

use crate::core::chemistry::substance::Phase;
use crate::core::kinds::block::BlockDef;
use crate::core::kinds::item::ItemDef;
use crate::core::kinds::reaction::ReactionDef;
use crate::core::kinds::recipe::RecipeDef;
use crate::core::kinds::substance::SubstanceDef;
use crate::core::kinds::{Body, has_phases, max_id, own};
use crate::core::schema::common::{CUSTOM, DEPRECATED, ID, KEY, NAME, PHASE};
use crate::core::schema::decode::{decode_root, has_named_fields};
use crate::core::schema::diagnostic::{Diagnostic, Diagnostics, Fix};
use crate::core::schema::identity::Identity;
use crate::core::schema::kind::Kind;
use crate::core::schema::links::{Link, links_of};
use crate::core::schema::options::{OptionForms, OptionStyle};
use crate::core::schema::rule::{RuleInfo, Severity};
use crate::core::schema::types::Schema;
use crate::core::schema::value::Value;
use crate::core::schema::value_rules::WRONG_TYPE;
use crate::core::text::literal::whole_number;
use crate::core::text::phrase::quoted;
use crate::core::text::salvage::{salvage_word, salvage_words};
use crate::core::text::syntax_error::SyntaxError;
use crate::core::text::tree::Node;

#[derive(Debug)]
pub(crate) struct Entry {
    pub identity: Identity,
    pub name: Option<Arc<str>>,
    pub is_deprecated: bool,
    pub body: Body,
    /// What is written under `custom`, for the bake.
    pub custom: Option<Box<Value>>,
    pub links: Box<[Link]>,
    pub diagnostics: Box<[Arc<Diagnostic>]>,
    pub option_forms: OptionForms,
    /// Whether the entry's own bytes decide how it reads, so that a later reading may reuse it.
    pub is_reusable: bool,
}

impl Entry {
    /// `slips` are the syntax errors that the parser could read past.
    pub fn decode(
        kind: Kind,
        schema: &Arc<Schema>,
        options: &OptionStyle,
        root: Node<'_>,
        slips: Vec<SyntaxError>,
    ) -> Self {
        let is_reusable = slips.is_empty();
        let mut diagnostics = Diagnostics::default();
        for slip in slips {
            diagnostics.add_syntax_error(slip);
        }
        if has_named_fields(root) && check_struct_name(kind, schema, root, &mut diagnostics) == Belongs::Elsewhere {
            return Self::broken(kind, root.written(), diagnostics);
        }
        let mut value = decode_root(root, schema, &mut diagnostics);
        if value.is_faulty() {
            return Self::broken(kind, root.written(), diagnostics);
        }
        let mut option_forms = options.forms_in(root);
        if diagnostics.has(&WRONG_TYPE) {
            option_forms.forget_bare();
        }
        #[cfg(feature = "authoring")]
        if !diagnostics.list.is_empty() {
            own::offers::add_offers(root, schema, &mut diagnostics);
        }
        own::values::check_required(&value, root, &mut diagnostics);
        let body = Body::read(kind, &value, &mut diagnostics);
        let links = links_of(&value);
        diagnostics.list.retain(|diagnostic| !is_silenced(diagnostic.rule, &links));
        diagnostics.locate_in(root);
        Self {
            identity: Identity {
                id: value.get(ID).as_whole(),
                key: value.get(KEY).as_text().cloned(),
                phase: value.get(PHASE).as_variant(),
            },
            name: value.get(NAME).as_text().cloned(),
            is_deprecated: value.get(DEPRECATED).is_true(),
            body,
            custom: value.take(CUSTOM).map(Box::new),
            links,
            diagnostics: diagnostics.into_shared().collect(),
            option_forms,
            is_reusable,
        }
    }

    /// An entry whose fields cannot be read, for the reasons in `diagnostics`.
    pub fn broken(kind: Kind, text: &str, diagnostics: Diagnostics) -> Self {
        Self {
            name: salvage_words(text, NAME).map(Arc::from),
            diagnostics: diagnostics.into_shared().collect(),
            ..Self::known_only_as(salvage_identity(kind, text))
        }
    }

    /// A broken entry with no issue of its own.
    pub fn known_only_as(identity: Identity) -> Self {
        Self {
            identity,
            name: None,
            is_deprecated: false,
            body: Body::Broken,
            custom: None,
            links: Box::default(),
            diagnostics: Box::default(),
            option_forms: OptionForms::default(),
            is_reusable: false,
        }
    }

    pub fn silences(&self, rule: &RuleInfo) -> bool {
        is_silenced(rule, &self.links)
    }

    pub fn is_broken(&self) -> bool {
        matches!(self.body, Body::Broken)
    }

    /// Whether the entry by itself has an error in this field, or anywhere inside it.
    pub fn has_error_at(&self, field: &str) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.is_error() && diagnostic.path.top_field() == Some(field))
    }

    pub fn has_key(&self, key: &str) -> bool {
        self.identity.key.as_deref() == Some(key)
    }

    /// The key, for messages.
    pub fn key(&self) -> &str {
        self.identity.key.as_deref().unwrap_or("?")
    }

    /// The best words there are to list the entry by.
    pub fn title(&self) -> &str {
        self.name.as_deref().or(self.identity.key.as_deref()).unwrap_or("Unreadable definition")
    }

    /// Whether it writes a value for one of the studio's own fields.
    #[cfg(feature = "authoring")]
    pub fn has_own_value(&self, name: &str) -> bool {
        self.custom.as_ref().is_some_and(|values| values.has_written(name))
    }

    /// The other definitions that it names.
    #[cfg(feature = "authoring")]
    pub fn references(&self) -> impl Iterator<Item = &crate::core::schema::links::Reference> {
        self.links.iter().filter_map(|link| match link {
            Link::Definition(reference) => Some(reference),
            Link::Image(_) | Link::Rule(_) => None,
        })
    }

    pub fn as_block(&self) -> Option<&BlockDef> {
        if let Body::Block(block) = &self.body { Some(block) } else { None }
    }

    pub fn as_item(&self) -> Option<&ItemDef> {
        if let Body::Item(item) = &self.body { Some(item) } else { None }
    }

    pub fn as_substance(&self) -> Option<&SubstanceDef> {
        if let Body::Substance(substance) = &self.body { Some(substance) } else { None }
    }

    pub fn as_reaction(&self) -> Option<&ReactionDef> {
        if let Body::Reaction(reaction) = &self.body { Some(reaction) } else { None }
    }

    pub fn as_recipe(&self) -> Option<&RecipeDef> {
        if let Body::Recipe(recipe) = &self.body { Some(recipe) } else { None }
    }
}

fn is_silenced(rule: &RuleInfo, links: &[Link]) -> bool {
    let allows_it = |link: &Link| matches!(link, Link::Rule(name) if **name == *rule.name);
    rule.severity == Severity::Warning && links.iter().any(allows_it)
}

/// Picks the identity out of text that does not parse.
pub(super) fn salvage_identity(kind: Kind, text: &str) -> Identity {
    let number = salvage_word(text, ID).and_then(whole_number);
    let id = number.and_then(|number| u32::try_from(number).ok());
    let phase = if has_phases(kind) { salvage_word(text, PHASE) } else { None };
    Identity {
        id: id.filter(|id| (1..=max_id(kind)).contains(id)),
        key: salvage_word(text, KEY).map(Arc::from),
        phase: phase.and_then(Phase::from_name),
    }
}

#[derive(PartialEq)]
enum Belongs {
    Here,
    /// It is of another kind, and its fields are not worth reading as this one's.
    Elsewhere,
}

fn check_struct_name(kind: Kind, schema: &Schema, root: Node<'_>, diagnostics: &mut Diagnostics) -> Belongs {
    let expected = &*schema.name;
    let Some((name, span)) = root.record_name() else { return Belongs::Here };
    if name == expected {
        return Belongs::Here;
    }
    let diagnostic =
        diagnostics.add_at(&WRONG_TYPE, span, format!("expected `{expected}`, but found {}", quoted(name)));
    if let Some(other) = Kind::from_name(name)
        && other != kind
    {
        diagnostic.help(format!("{0} belong in `{0}.ron` or below `{0}/`", other.plural()));
        return Belongs::Elsewhere;
    }
    diagnostic.fix(Fix::respelling(name, span, expected));
    Belongs::Here
}
