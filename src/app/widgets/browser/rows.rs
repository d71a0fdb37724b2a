//! Which definitions a list shows, and in what order.

use std::cmp::Reverse;

use super::Admits;
use crate::core::edit::phases::all_records;
use crate::core::index::definition::Definition;
use crate::core::kinds::has_phases;
use crate::core::query::filter::Filter;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    Id,
    Name,
    Key,
    Issues,
}

/// Where a list stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Home {
    Library,
    Lab,
}

/// What a list is of.
#[derive(Clone, Copy)]
pub(super) struct Listing {
    pub kind: Kind,
    pub admits: Admits,
    pub home: Home,
}

impl Listing {
    /// The records that share the row of `definition`.
    pub fn records_with<'a>(self, snapshot: &'a Snapshot, definition: Definition<'a>) -> Vec<Definition<'a>> {
        if has_phases(self.kind) { all_records(snapshot, definition) } else { vec![definition] }
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct RowsInputs {
    pub revision: u64,
    pub query: String,
    pub ignores_a_word: bool,
    pub order: Order,
}

pub(super) struct Rows {
    /// For each row, the first of its records.
    leaders: Vec<DefinitionRef>,
    /// For each definition of the catalog, the index of the first record of its row.
    leader_of: Vec<u32>,
    /// For each definition of the catalog, the row that it leads.
    row_led_by: Vec<Option<usize>>,
    /// How many rows there are with no search.
    pub unfiltered_len: usize,
}

impl Rows {
    pub fn arrange(snapshot: &Snapshot, listing: Listing, filter: &Filter, order: Order) -> Self {
        let catalog = snapshot.definitions(listing.kind);
        let leader_of = leaders(snapshot, listing);
        let mut is_listed = vec![false; catalog.len()];
        for at in filter.definitions(snapshot) {
            if (listing.admits)(&snapshot.definition(at)) {
                is_listed[leader_of[at.index as usize] as usize] = true;
            }
        }
        let leads_a_row = |definition: &Definition<'_>| leader_of[definition.at.index as usize] == definition.at.index;
        let unfiltered_len = catalog.iter().filter(leads_a_row).filter(listing.admits).count();
        let mut listed: Vec<_> = catalog.iter().filter(|definition| is_listed[definition.at.index as usize]).collect();

        // Sorting is stable, so ids settle the ties of every other order.
        listed.sort_by_cached_key(|definition| (definition.identity.id, definition.identity.phase));
        match order {
            Order::Id => {}
            Order::Name => listed.sort_by_cached_key(|definition| definition.title().to_lowercase()),
            Order::Key => listed.sort_by_key(|definition| definition.entry.key()),
            Order::Issues => listed.sort_by_cached_key(|&definition| {
                let records = listing.records_with(snapshot, definition);
                let issues = records.iter().flat_map(|record| snapshot.issues_of(record.at));
                Reverse(issues.map(|issue| issue.severity()).max())
            }),
        }

        let mut row_led_by = vec![None; catalog.len()];
        for (row, leader) in listed.iter().enumerate() {
            row_led_by[leader.at.index as usize] = Some(row);
        }
        Self { leaders: listed.iter().map(|leader| leader.at).collect(), leader_of, row_led_by, unfiltered_len }
    }

    pub fn len(&self) -> usize {
        self.leaders.len()
    }

    pub fn is_empty(&self) -> bool {
        self.leaders.is_empty()
    }

    /// The first record of a row.
    pub fn definition_in<'a>(&self, snapshot: &'a Snapshot, row: usize) -> Definition<'a> {
        snapshot.definition(self.leaders[row])
    }

    pub fn row_of(&self, definition: Definition<'_>) -> Option<usize> {
        let leader = self.leader_of[definition.at.index as usize];
        self.row_led_by[leader as usize]
    }
}

fn leaders(snapshot: &Snapshot, listing: Listing) -> Vec<u32> {
    let catalog = snapshot.definitions(listing.kind);
    let mut leader_of: Vec<_> = (0..catalog.len() as u32).collect();
    if !has_phases(listing.kind) {
        return leader_of;
    }
    for later in catalog.iter().filter(|record| catalog.may_repeat_key_or_id(record.at.index)) {
        let records = all_records(snapshot, later);
        for record in &records {
            leader_of[record.at.index as usize] = records[0].at.index;
        }
    }
    leader_of
}
