//! Finds pasted lines that have slipped to another definition, as when the sheet was sorted otherwise.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::clipboard::Landing;
use super::column::ColumnId;
use super::refusal::{Reason, Refusal};
use super::state::Table;
use crate::core::exchange::sheets::clipboard::PastedCells;
use crate::core::schema::common::{ID, KEY, NAME};

impl Table {
    /// Refuses a name, a key or an id that is another definition's than the one it lands on.
    pub(super) fn check_order(&self, pasted: &PastedCells, landings: &[Landing]) -> Result<(), Refusal> {
        let catalog = self.snapshot().definitions(self.subject.kind);
        let names: LazyCell<FxHashSet<_>, _> =
            LazyCell::new(|| catalog.iter().map(|other| other.entry.title().trim().to_lowercase()).collect());
        for landing in landings {
            let column = &self.layout().columns[landing.position.column].id;
            let is_field = |name| self.subject.list.is_none() && column.field_path().is_some_and(|path| path.is(name));
            if *column != ColumnId::Owner && ![NAME, KEY, ID].into_iter().any(is_field) {
                continue;
            }
            let Some(written) = pasted.text(landing.source) else { continue };
            let reader = self.reader(landing.position.row);
            let own = reader.definition();
            let is_of_another = if *column == ColumnId::Owner {
                pasted.width() > 1 && written != reader.value(column).to_plain().trim() && written != own.key()
            } else if is_field(NAME) {
                let name = written.to_lowercase();
                name != own.entry.title().trim().to_lowercase() && !name.is_empty() && names.contains(&name)
            } else if is_field(KEY) {
                written != own.key() && catalog.with_key(&written).next().is_some()
            } else {
                written.parse().is_ok_and(|id| own.identity.id != Some(id) && catalog.with_id(id).next().is_some())
            };
            if is_of_another {
                let reason = Reason::OtherOrder { pasted: written, own: own.title().to_owned() };
                return Err(Refusal::at(self.layout().cell(landing.position), reason));
            }
        }
        Ok(())
    }
}
