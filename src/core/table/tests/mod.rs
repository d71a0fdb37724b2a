mod clipboard;
mod cursor;
mod operations;
mod order;
mod selection;

use std::sync::Arc;

use super::layout::Position;
use super::operation::Operation;
use super::plan::Plan;
use super::refusal::Refusal;
use super::selection::{Reach, Selecting};
use super::sequel::Sequel;
use super::state::{Table, TableInputs};
use super::subject::Subject;
use crate::core::edit::identity::handles::{Author, Handles};
use crate::core::index::sources::Sources;
use crate::core::query::typing::TypedFilter;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, put, text_of};

const BLOCKS: &str = r#"[
    Block(id: 1, key: "stone", name: "Stone", tool: (kind: Pickaxe)),
    Block(id: 2, key: "green", name: "Green", tool: (kind: Pickaxe, tier: 2), composition: [
        (substance: "malachite", moles: 120, role: PrimaryOre),
        (substance: "quartz", moles: 350, role: Gangue),
    ]),
    Block(id: 3, key: "air", name: "Air", solid: false), // Thin
    Block(id: 4, key: "red", name: "Red", tool: (kind: Pickaxe, tier: 1), composition: [
        (substance: "hematite", moles: 170, role: PrimaryOre),
        (substance: "quartz", moles: 3e2, role: Gangue),
    ]),
]"#;

/// A table that follows a working copy, as the window's does.
struct Desk {
    snapshot: Arc<Snapshot>,
    handles: Handles,
    filter: String,
    table: Table,
}

impl Desk {
    fn on(sources: Sources, kind: Kind, number_of_table: usize) -> Self {
        let snapshot = Arc::new(Snapshot::new(sources, Some(&STARTER)));
        let nothing = Snapshot::new(Sources::default(), None);
        let handles = Handles::default().carried_over(&nothing, &snapshot, Author::Outside);
        let subject = Subject::all_of(&snapshot, kind).remove(number_of_table);
        let mut desk = Self { table: Table::new(subject, &snapshot), snapshot, handles, filter: String::new() };
        desk.update();
        desk
    }

    /// The starter's substances, and these blocks.
    fn sources(blocks: &str) -> Sources {
        let mut sources = Sources::default();
        put(&mut sources, "substances.ron", text_of(&STARTER, "substances.ron"));
        put(&mut sources, "blocks.ron", blocks);
        sources
    }

    fn blocks() -> Self {
        Self::on(Self::sources(BLOCKS), Kind::Block, 0)
    }

    /// The blocks with own fields, and the table of them that has this number.
    fn with_own_fields(number_of_table: usize) -> Self {
        const SETTINGS: &str = r#"(format: 1, fields: [
            (on: Block, name: "hint", type: Text),
            (on: Block, name: "spots", type: Rows, columns: [(name: "id", type: Whole), (name: "key", type: Real)]),
        ])"#;
        let mut sources = Self::sources(&BLOCKS.replace("solid: false", "custom: (spots: [(id: 2, key: 1.5)])"));
        put(&mut sources, "workshop.ron", SETTINGS);
        Self::on(sources, Kind::Block, number_of_table)
    }

    fn compositions() -> Self {
        Self::on(Self::sources(BLOCKS), Kind::Block, 1)
    }

    fn update(&mut self) {
        let typed = TypedFilter::read_finished(&self.snapshot, self.table.subject.kind, &self.filter);
        self.table.update(TableInputs {
            snapshot: &self.snapshot,
            handles: &self.handles,
            filter: &typed.filter,
            ignores_a_word: typed.note.is_some(),
            filter_text: &self.filter,
            is_typing: false,
        });
    }

    fn filter(&mut self, text: &str) {
        self.filter = text.to_owned();
        self.update();
    }

    fn sort_by(&mut self, heading: &str) {
        let column = self.table.layout().columns[self.column(heading)].id.clone();
        self.table.sort_by(&column);
        self.update();
    }

    fn advance(&mut self, next: Snapshot, author: Author) {
        self.advance_with(next, author, &Sequel::Nothing);
    }

    fn advance_with(&mut self, next: Snapshot, author: Author, sequel: &Sequel) {
        self.handles = self.handles.carried_over(&self.snapshot, &next, author);
        self.snapshot = Arc::new(next);
        self.table.expect(sequel, &self.handles);
        self.update();
    }

    #[track_caller]
    fn save_outside(&mut self, old: &str, new: &str) {
        self.save_outside_in("blocks.ron", old, new);
    }

    #[track_caller]
    fn save_outside_in(&mut self, file: &str, old: &str, new: &str) {
        let text = text_of(&self.snapshot, file);
        assert!(text.contains(old));
        let mut sources = self.snapshot.sources.clone();
        put(&mut sources, file, &text.replacen(old, new, 1));
        self.advance(Snapshot::new(sources, Some(&self.snapshot)), Author::Outside);
    }

    fn text(&self) -> &str {
        text_of(&self.snapshot, "blocks.ron")
    }

    #[track_caller]
    fn column(&self, heading: &str) -> usize {
        self.table.layout().columns.iter().position(|column| column.heading == heading).unwrap()
    }

    fn cell(&self, row: usize, heading: &str) -> Reach {
        Reach::Cell(Position { row, column: self.column(heading) })
    }

    fn select(&mut self, from: (usize, &str), to: (usize, &str)) {
        self.table.select(Selecting::Only(self.cell(from.0, from.1)));
        self.table.select(Selecting::UpTo(self.cell(to.0, to.1)));
    }

    fn select_column(&mut self, heading: &str) {
        self.table.select(Selecting::Only(Reach::Column(self.column(heading))));
    }

    /// What a column shows, from top to bottom.
    fn shown(&self, heading: &str) -> Vec<String> {
        let column = &self.table.layout().columns[self.column(heading)];
        let readers = (0..self.table.layout().rows().len()).map(|row| self.table.reader(row));
        readers.map(|reader| reader.words(column, &reader.value(&column.id))).collect()
    }

    /// Each as `Green: Tool tier`.
    fn selected(&self) -> Vec<String> {
        let mut cells = Vec::new();
        for row in self.table.selected() {
            let name = self.table.reader(row.number).name();
            let columns = row.columns.iter().map(|&column| &self.table.layout().columns[column]);
            cells.extend(columns.map(|column| format!("{name}: {}", column.heading)));
        }
        cells
    }

    fn plan(&self, operation: &Operation) -> Result<Plan, Refusal> {
        self.table.targets().unwrap().plan(&self.snapshot, &self.handles, operation)
    }

    #[track_caller]
    fn apply(&mut self, operation: &Operation) {
        let plan = self.plan(operation).unwrap();
        self.advance_with(plan.after, Author::Workshop, &plan.sequel);
    }

    #[track_caller]
    fn refusal(&self, operation: &Operation) -> String {
        self.plan(operation).err().unwrap().reason.to_string()
    }
}
