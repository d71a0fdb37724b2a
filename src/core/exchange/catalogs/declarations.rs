//! The own fields and kinds of tool that come along with another game's definitions, which could not do without them.

use std::sync::Arc;

use super::additions::Addition;
use super::report::GameNote;
use crate::core::edit::EditError;
use crate::core::edit::change::Change;
use crate::core::edit::own::declaring::{add_declaration, add_word, check_declaration};
use crate::core::kinds::own::field::OwnField;
use crate::core::kinds::own::syntax::TOOL_KINDS;
use crate::core::kinds::tool;
use crate::core::schema::decode::variant_named;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::kind::Kind;
use crate::core::schema::links::{Link, links_in};
use crate::core::schema::path::FieldPath;
use crate::core::snapshot::Snapshot;

pub(super) struct BroughtDeclarations<'a> {
    pub theirs: &'a Snapshot,
    pub here: &'a Snapshot,
    pub additions: &'a [Addition<'a>],
    /// Whether a game with nothing in it takes all of another, and so becomes that game again.
    pub is_whole_game: bool,
}

impl BroughtDeclarations<'_> {
    /// One that clashes with a declaration here is left, and its users then do not fit.
    pub fn add_to(&self, change: &mut Change, notes: &mut Vec<GameNote>) -> Result<(), EditError> {
        let our_tool_kinds = &self.here.settings.declarations.tool_kinds;
        for name in &self.theirs.settings.declarations.tool_kinds {
            if variant_named(name, our_tool_kinds).is_none() && (self.is_whole_game || self.uses_tool(name)) {
                add_word(self.here, &FieldPath::of(TOOL_KINDS), name, change)?;
                notes.push(GameNote::ToolKindDeclared(name.clone()));
            }
        }
        for kind in Kind::WITH_IDS {
            for declared in self.theirs.settings.declarations.of(kind) {
                let is_wanted = declared.is_sound && (self.is_whole_game || self.uses_field(kind, &declared.own));
                if !is_wanted {
                    continue;
                }
                let mut own = self.without_dangling_defaults(&declared.own);
                // The definitions here have no value for it.
                own.is_required &= self.here.count(kind) == 0;
                if check_declaration(self.here, kind, &own, None).is_ok() {
                    add_declaration(self.here, kind, &own, change)?;
                    if (&own.default, &own.columns) != (&declared.own.default, &declared.own.columns) {
                        notes.push(GameNote::DefaultLeft { name: own.name.clone() });
                    }
                    notes.push(GameNote::FieldDeclared { kind, name: own.name });
                }
            }
        }
        Ok(())
    }

    fn uses_tool(&self, name: &Arc<str>) -> bool {
        let path = tool::kind_path();
        let may_have_it = |addition: &&Addition<'_>| addition.original.schema().field_at(&path).is_some();
        let mut candidates = self.additions.iter().filter(may_have_it);
        candidates.any(|addition| addition.original.value().at(&path).as_variant_name() == Some(name))
    }

    /// Every definition uses a field that has a default.
    fn uses_field(&self, kind: Kind, own: &OwnField) -> bool {
        let mut of_kind = self.additions.iter().filter(|addition| addition.named.kind == kind);
        of_kind.any(|addition| own.default.is_some() || addition.original.has_own_value(&own.name))
    }

    /// A default may name a definition that does not come along, if nothing that does come takes that default.
    fn without_dangling_defaults(&self, own: &OwnField) -> OwnField {
        let default = own.default_value(&FieldPath::root(), &mut Diagnostics::default());
        let dangles = links_in(&default, &own.field_type()).iter().any(|link| !self.will_be_here(link));
        OwnField {
            default: if dangles { None } else { own.default.clone() },
            columns: own.columns.iter().map(|column| self.without_dangling_defaults(column)).collect(),
            ..own.clone()
        }
    }

    fn will_be_here(&self, link: &Link) -> bool {
        let Link::Definition(used) = link else { return true };
        let is_it = |addition: &Addition<'_>| addition.taken.kind == used.kind && addition.taken.key == used.key;
        self.here.find(used.kind, &used.key).is_ok() || self.additions.iter().any(is_it)
    }
}
