//! Lays out boxes in columns, so that every line runs from left to right and passes behind no box.
//!
//! It is the method of Sugiyama, Tagawa and Toda (1981): columns, then an order within each that lets few lines cross, and
//! then heights that keep the lines short.

use petgraph::unionfind::UnionFind;

use super::{Area, Point};
use crate::core::progression::knots::knots;

const COLUMN_GAP: f32 = 34.0;
const ROW_GAP: f32 = 10.0;
const SWEEPS: usize = 16;

/// Boxes by their indices, and edges between them that make no circle.
pub(super) struct Diagram<'a> {
    pub sizes: &'a [Area],
    pub edges: &'a [(usize, usize)],
}

/// One connected part of a diagram, counted from its own upper left corner.
#[derive(Default)]
pub(super) struct Layout {
    pub width: f32,
    pub height: f32,
    pub boxes: Vec<Placement>,
    pub lines: Vec<Course>,
}

pub(super) struct Placement {
    pub index: usize,
    pub corner: Point,
    /// That of its column.
    pub width: f32,
}

pub(super) struct Course {
    pub from: usize,
    pub to: usize,
    pub points: Vec<Point>,
}

impl Diagram<'_> {
    /// The largest parts come first.
    pub fn lay_out(&self) -> Vec<Layout> {
        let mut groups = UnionFind::new(self.sizes.len());
        for &(from, to) in self.edges {
            groups.union(from, to);
        }
        let mut boxes = Vec::from_iter(0..self.sizes.len());
        boxes.sort_by_key(|&index| groups.find(index));
        let mut parts: Vec<_> = boxes.chunk_by(|&one, &next| groups.equiv(one, next)).collect();
        parts.sort_by_key(|part| (std::cmp::Reverse(part.len()), part[0]));
        let columns = self.column_of_each();
        parts.into_iter().map(|part| Grid::new(self, part, &columns).lay_out()).collect()
    }

    /// Each box stands as far left as it can, and then moves right where that shortens its lines.
    fn column_of_each(&self) -> Vec<usize> {
        let in_order = knots(&Vec::from_iter(0..self.sizes.len()), self.edges.iter().copied()).concat();
        let before = |index: usize| self.edges.iter().filter(move |edge| edge.1 == index).map(|&(from, _)| from);
        let after = |index: usize| self.edges.iter().filter(move |edge| edge.0 == index).map(|&(_, to)| to);
        let mut columns = vec![0; self.sizes.len()];
        for &index in &in_order {
            columns[index] = before(index).map(|earlier| columns[earlier] + 1).max().unwrap_or(0);
        }
        for &index in in_order.iter().rev() {
            if after(index).count() >= before(index).count()
                && let Some(nearest) = after(index).map(|later| columns[later]).min()
            {
                columns[index] = nearest - 1;
            }
        }
        columns
    }
}

/// A box, or the place where a long line crosses a column.
#[derive(Default)]
struct Slot {
    index: Option<usize>,
    column: usize,
    size: Area,
    /// The slots that it is tied to, in the columns on each side.
    left: Vec<usize>,
    right: Vec<usize>,
    /// Its place in its column, and later the height of its middle.
    level: f32,
}

struct Grid {
    slots: Vec<Slot>,
    columns: Vec<Vec<usize>>,
    /// The slots that each line goes through.
    lines: Vec<Vec<usize>>,
}

impl Grid {
    fn new(diagram: &Diagram<'_>, part: &[usize], column_of: &[usize]) -> Self {
        let first_column = part.iter().map(|&index| column_of[index]).min().unwrap_or(0);
        let mut grid = Self { slots: Vec::new(), columns: Vec::new(), lines: Vec::new() };
        for &index in part {
            let column = column_of[index] - first_column;
            grid.add(Slot { index: Some(index), column, size: diagram.sizes[index], ..Slot::default() });
        }
        let slot_of = |index: usize| part.iter().position(|&member| member == index);
        for (from, to) in diagram.edges.iter().filter_map(|&(from, to)| slot_of(from).zip(slot_of(to))) {
            let crossed = grid.slots[from].column + 1..grid.slots[to].column;
            let mut line = vec![from];
            line.extend(crossed.map(|column| grid.add(Slot { column, ..Slot::default() })));
            line.push(to);
            for &[left, right] in line.array_windows() {
                grid.slots[left].right.push(right);
                grid.slots[right].left.push(left);
            }
            grid.lines.push(line);
        }
        grid
    }

    fn add(&mut self, slot: Slot) -> usize {
        self.columns.resize(self.columns.len().max(slot.column + 1), Vec::new());
        self.columns[slot.column].push(self.slots.len());
        self.slots.push(slot);
        self.slots.len() - 1
    }

    fn lay_out(mut self) -> Layout {
        self.untangle();
        for sweep in 0..SWEEPS {
            for column in self.columns_in_turn(sweep) {
                self.settle(column);
            }
        }
        self.layout()
    }

    /// Even sweeps go to the right, and odd ones back.
    fn columns_in_turn(&self, sweep: usize) -> Vec<usize> {
        let mut columns = Vec::from_iter(0..self.columns.len());
        if !sweep.is_multiple_of(2) {
            columns.reverse();
        }
        columns
    }

    fn mean_level(&self, slots: &[usize]) -> Option<f32> {
        if slots.is_empty() {
            return None;
        }
        Some(slots.iter().map(|&slot| self.slots[slot].level).sum::<f32>() / slots.len() as f32)
    }

    /// Sorts each column by where its neighbours stand, and keeps the order in which the fewest lines cross.
    fn untangle(&mut self) {
        let mut best = (usize::MAX, self.columns.clone());
        self.number_all_columns();
        for sweep in 0..SWEEPS {
            for column in self.columns_in_turn(sweep) {
                let pull_on = |&slot: &usize| {
                    let slot = &self.slots[slot];
                    self.mean_level(if sweep.is_multiple_of(2) { &slot.left } else { &slot.right })
                        .unwrap_or(slot.level)
                };
                let mut order = self.columns[column].clone();
                order.sort_by(|one, other| pull_on(one).total_cmp(&pull_on(other)));
                self.columns[column] = order;
                self.number(column);
                self.swap_neighbours(column);
            }
            let crossings = (0..self.columns.len()).map(|column| self.crossings_in(column)).sum();
            if crossings < best.0 {
                best = (crossings, self.columns.clone());
            }
        }
        (_, self.columns) = best;
        self.number_all_columns();
    }

    fn number_all_columns(&mut self) {
        (0..self.columns.len()).for_each(|column| self.number(column));
    }

    /// Levels run from 0 to 1 in every column, so that a short one can be compared with a long one.
    fn number(&mut self, column: usize) {
        let count = self.columns[column].len() as f32;
        for (place, &slot) in self.columns[column].iter().enumerate() {
            self.slots[slot].level = (place as f32 + 0.5) / count;
        }
    }

    fn swap_neighbours(&mut self, column: usize) {
        for place in 1..self.columns[column].len() {
            let upper = self.columns[column][place - 1];
            let lower = self.columns[column][place];
            if self.crossings_between(lower, upper) < self.crossings_between(upper, lower) {
                self.columns[column].swap(place - 1, place);
            }
        }
        self.number(column);
    }

    fn crossings_in(&self, column: usize) -> usize {
        let slots = &self.columns[column];
        let pairs = (0..slots.len()).flat_map(|lower| (0..lower).map(move |upper| (slots[upper], slots[lower])));
        pairs.map(|(upper, lower)| self.crossings_between(upper, lower)).sum()
    }

    /// How often the lines of two slots of one column cross, if they stand in this order.
    fn crossings_between(&self, upper: usize, lower: usize) -> usize {
        let on_one_side = |of_upper: &[usize], of_lower: &[usize]| {
            let above =
                |end: usize| of_lower.iter().filter(move |&&other| self.slots[other].level < self.slots[end].level);
            of_upper.iter().flat_map(|&end| above(end)).count()
        };
        let upper = &self.slots[upper];
        let lower = &self.slots[lower];
        on_one_side(&upper.left, &lower.left) + on_one_side(&upper.right, &lower.right)
    }

    /// Brings each slot of a column as near to its neighbours' height as the others let it. Slots that would overlap
    /// move as one stack, to the mean of what each wants.
    fn settle(&mut self, column: usize) {
        struct Stack {
            count: usize,
            /// The sum of the heights that its members want for the top of the column.
            wanted: f32,
        }
        let top_of = |stack: &Stack| stack.wanted / stack.count as f32;
        let mut offsets = Vec::new();
        let mut stacks: Vec<Stack> = Vec::new();
        let mut filled = 0.0;
        for slot in self.columns[column].iter().map(|&slot| &self.slots[slot]) {
            let offset = filled + slot.size.height / 2.0;
            filled += slot.size.height + ROW_GAP;
            offsets.push(offset);
            let wanted = self.mean_level(&[&slot.left[..], &slot.right].concat()).unwrap_or(slot.level);
            let mut stack = Stack { count: 1, wanted: wanted - offset };
            while let Some(above) = stacks.pop_if(|above| top_of(above) > top_of(&stack)) {
                stack = Stack { count: stack.count + above.count, wanted: stack.wanted + above.wanted };
            }
            stacks.push(stack);
        }
        let tops = stacks.iter().flat_map(|stack| std::iter::repeat_n(top_of(stack), stack.count));
        for ((&slot, offset), top) in self.columns[column].iter().zip(offsets).zip(tops) {
            self.slots[slot].level = top + offset;
        }
    }

    fn layout(&self) -> Layout {
        let top = self.slots.iter().map(|slot| slot.level - slot.size.height / 2.0).fold(f32::INFINITY, f32::min);
        let mut layout = Layout::default();
        let mut spans = Vec::new();
        for column in &self.columns {
            let left = if spans.is_empty() { 0.0 } else { layout.width + COLUMN_GAP };
            layout.width = left + column.iter().map(|&slot| self.slots[slot].size.width).fold(0.0, f32::max);
            spans.push(left..layout.width);
        }
        for slot in &self.slots {
            let span = &spans[slot.column];
            let corner = Point { x: span.start, y: slot.level - top - slot.size.height / 2.0 };
            layout.height = layout.height.max(corner.y + slot.size.height);
            layout.boxes.extend(slot.index.map(|index| Placement { index, corner, width: span.end - span.start }));
        }
        for line in &self.lines {
            let edges_of = |&slot: &usize| {
                let Slot { column, level, .. } = self.slots[slot];
                [spans[column].start, spans[column].end].map(|x| Point { x, y: level - top })
            };
            let through: Vec<_> = line.iter().flat_map(edges_of).collect();
            let ends = self.slots[line[0]].index.zip(self.slots[line[line.len() - 1]].index);
            let points = through[1..through.len() - 1].to_vec();
            layout.lines.extend(ends.map(|(from, to)| Course { from, to, points }));
        }
        layout
    }
}
