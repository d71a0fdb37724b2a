//! A narrow band of temperatures, in which records are filed by their H and S.
//!
//! Across a band, a record's H and S move so little that they touch only a few cells of a grid. Its twins are in those.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{ENTHALPY_TOLERANCE, ENTROPY_TOLERANCE, Member};
use crate::core::chemistry::shomate::{Shomate, State};
use crate::core::chemistry::units::Kelvin;

/// A band's width in ln T, which makes it about 5% wide.
const BAND_WIDTH: f64 = 0.05;
/// The side of a cell, in tolerances.
const CELL_SIZE: f64 = 4.0;
/// How far a twin may be from a curve's ends, in tolerances. The excess covers a curve that turns inside the band.
const REACH: f64 = 1.25;
/// A curve that touches more cells than this has an absurd Cp, and is compared with everything.
const MOST_CELLS: f64 = 256.0;
/// A cell this full takes no more records that have a twin already, since the first of those stand for the rest.
const CROWD: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BandNumber(i32);

impl BandNumber {
    pub fn of(temperature: Kelvin) -> Self {
        Self((temperature.get().ln() / BAND_WIDTH).floor() as i32)
    }

    fn lowest_kelvin(self) -> f64 {
        (f64::from(self.0) * BAND_WIDTH).exp()
    }

    fn highest_kelvin(self) -> f64 {
        Self(self.0 + 1).lowest_kelvin()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Cell {
    enthalpy: i64,
    entropy: i64,
}

impl Cell {
    fn of_start(shomate: &Shomate) -> Self {
        let range = shomate.coldest_range();
        let state = range.evaluate(range.t_min);
        Self { enthalpy: cell_at(state.h / ENTHALPY_TOLERANCE), entropy: cell_at(state.s / ENTROPY_TOLERANCE) }
    }
}

fn cell_at(tolerances: f64) -> i64 {
    (tolerances / CELL_SIZE).floor() as i64
}

/// The cells in which a twin of a curve could start.
struct Patch {
    enthalpies: RangeInclusive<i64>,
    entropies: RangeInclusive<i64>,
}

impl Patch {
    /// None where the record has no data in the band.
    fn of(shomate: &Shomate, band: BandNumber) -> Option<Self> {
        let mut ends = SmallVec::<[State; 4]>::new();
        for range in shomate.ranges() {
            if BandNumber::of(range.span().low()) <= band && band <= BandNumber::of(range.span().high()) {
                ends.push(range.evaluate(band.lowest_kelvin().max(range.t_min)));
                ends.push(range.evaluate(band.highest_kelvin().min(range.t_max)));
            }
        }
        Some(Self {
            enthalpies: cells_in_reach(ends.iter().map(|state| state.h / ENTHALPY_TOLERANCE))?,
            entropies: cells_in_reach(ends.iter().map(|state| state.s / ENTROPY_TOLERANCE))?,
        })
    }

    fn is_too_large(&self) -> bool {
        let length = |cells: &RangeInclusive<i64>| cells.end().abs_diff(*cells.start()) as f64 + 1.0;
        length(&self.enthalpies) * length(&self.entropies) > MOST_CELLS
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        let column = |enthalpy| self.entropies.clone().map(move |entropy| Cell { enthalpy, entropy });
        self.enthalpies.clone().flat_map(column)
    }
}

fn cells_in_reach(tolerances: impl Iterator<Item = f64> + Clone) -> Option<RangeInclusive<i64>> {
    let least = tolerances.clone().reduce(f64::min)?;
    let greatest = tolerances.reduce(f64::max)?;
    Some(cell_at(least - REACH)..=cell_at(greatest + REACH))
}

/// Positions among a family's members, in rising order.
type Positions = SmallVec<[usize; 2]>;

fn file<Tag>(positions: &mut Positions, position: usize, member: &Member<Tag>) {
    if !member.has_earlier_twin || positions.len() < CROWD {
        positions.push(position);
    }
}

#[derive(Debug)]
pub(super) struct Band {
    number: BandNumber,
    /// The members whose data start in this band.
    starts: FxHashMap<Cell, Positions>,
    /// The members that have data in this band.
    curves: FxHashMap<Cell, Positions>,
    steep_curves: Positions,
    /// How many members have been looked at for `curves`.
    curves_filed: usize,
}

impl Band {
    pub fn new(number: BandNumber) -> Self {
        Self {
            number,
            starts: FxHashMap::default(),
            curves: FxHashMap::default(),
            steep_curves: Positions::new(),
            curves_filed: 0,
        }
    }

    pub fn file_start<Tag>(&mut self, position: usize, member: &Member<Tag>) {
        file(self.starts.entry(Cell::of_start(&member.shomate)).or_default(), position, member);
    }

    /// Files the members that have come since the last call.
    pub fn file_curves<Tag>(&mut self, members: &[Member<Tag>]) {
        for (position, member) in members.iter().enumerate().skip(self.curves_filed) {
            let Some(patch) = Patch::of(&member.shomate, self.number) else { continue };
            if patch.is_too_large() {
                file(&mut self.steep_curves, position, member);
                continue;
            }
            for cell in patch.cells() {
                file(self.curves.entry(cell).or_default(), position, member);
            }
        }
        self.curves_filed = members.len();
    }

    /// Visits the possible twins that start no later than a record which starts in this band.
    pub fn curves_near_start_of(&self, shomate: &Shomate, visit: &mut impl FnMut(&[usize])) {
        if let Some(positions) = self.curves.get(&Cell::of_start(shomate)) {
            visit(positions);
        }
        visit(&self.steep_curves);
    }

    /// Visits the possible twins that start in this band, and no sooner than the record.
    pub fn starts_near_curve_of(&self, shomate: &Shomate, visit: &mut impl FnMut(&[usize])) {
        let Some(patch) = Patch::of(shomate, self.number) else { return };
        if patch.is_too_large() {
            for positions in self.starts.values() {
                visit(positions);
            }
            return;
        }
        for positions in patch.cells().filter_map(|cell| self.starts.get(&cell)) {
            visit(positions);
        }
    }
}
