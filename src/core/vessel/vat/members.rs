//! The records that may form in a vat.

use std::sync::Arc;

use crate::core::chemistry::element::Element;
use crate::core::chemistry::substance::{Phase, Substance, SubstanceTable};
use crate::core::chemistry::twins::TwinIndex;
use crate::core::vessel::elements::{ElementAmount, is_made_of};
use crate::core::vessel::equilibrium::PossibleProduct;
use crate::core::vessel::error::VatError;
use crate::core::vessel::twins::{CountedSubstances, CountedTwin};

/// The part that a record plays, in the order of the solver's columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Gas,
    Solvent,
    HydrogenIon,
    Solute,
    PurePhase,
}

pub(super) struct Member {
    pub role: Role,
    pub product: PossibleProduct,
}

pub(super) struct Members {
    /// Sorted by role. One is the solvent, and one the hydrogen ion.
    pub all: Vec<Member>,
    /// Sorted by id and phase.
    pub twins: Vec<CountedTwin>,
}

impl Members {
    pub fn new(table: &SubstanceTable, elements: &[ElementAmount]) -> Result<Self, VatError> {
        let water = solvent_in(table)?;
        let hydrogen_ion = hydrogen_ion_in(table)?;
        if !is_made_of(water, elements) {
            return Err(VatError::NoWaterCharged);
        }

        let counted = CountedSubstances::new(table, elements);
        let mut members = Self { all: Vec::new(), twins: counted.twins.clone() };
        for phases in counted.substances() {
            if is_made_of(&phases[0], elements) {
                members.add_undissolved(phases);
            }
        }
        // Twins of gases are joined by now, and so the solvent may be a record that was continued by another.
        if members.with_role(Role::Solvent).is_none() {
            members.add_alone(Role::Solvent, water);
        }
        let live = table.records().iter().filter(|record| can_form(record));
        let solutes = live.filter(|record| record.phase() == Phase::Aqueous && is_made_of(record, elements));
        members.add_solutes(solutes, hydrogen_ion);
        members.all.sort_by_key(|member| member.role);
        members.twins.sort_by_key(|twin| twin.record.slot());
        Ok(members)
    }

    fn with_role(&self, role: Role) -> Option<&Substance> {
        self.all.iter().find(|member| member.role == role).map(|member| &member.product.record)
    }

    fn add_undissolved(&mut self, phases: &[Substance]) {
        let is_member = |record: &&Substance| record.phase() != Phase::Aqueous && can_form(record);
        if !phases.iter().any(|record| is_member(&record)) {
            return;
        }
        let shared = Arc::<[Substance]>::from(phases);
        for record in phases.iter().filter(is_member) {
            let role = match record.phase() {
                Phase::Gas => Role::Gas,
                Phase::Liquid if is_water(record) => Role::Solvent,
                _ => Role::PurePhase,
            };
            // A second liquid water would be a pure phase, and draw the water out of any liquor.
            if role == Role::Solvent
                && let Some(solvent) = self.with_role(Role::Solvent)
            {
                self.twins.push(CountedTwin { record: record.clone(), counted_as: solvent.clone() });
                continue;
            }
            let product = PossibleProduct { record: record.clone(), phases: shared.clone() };
            self.all.push(Member { role, product });
        }
    }

    /// Twin solutes would each take the share of one, so the one of lowest id stands for all.
    fn add_solutes<'a>(&mut self, solutes: impl Iterator<Item = &'a Substance>, hydrogen_ion: &Substance) {
        let mut index = TwinIndex::default();
        for record in solutes {
            if !record.is_declared_isomer() {
                if let Some(position) = index.earliest_twin(record.as_twin_record()) {
                    self.join(record, position);
                    continue;
                }
                index.add(record.as_twin_record(), self.all.len());
            }
            let role = if record.slot() == hydrogen_ion.slot() { Role::HydrogenIon } else { Role::Solute };
            self.add_alone(role, record);
        }
    }

    fn join(&mut self, twin: &Substance, position: usize) {
        let first = &mut self.all[position].product.record;
        self.twins.push(CountedTwin { record: twin.clone(), counted_as: first.clone() });
        // Counting a twin once must not lose the temperatures at which it alone has data.
        *first = first.continued_by(twin);
    }

    fn add_alone(&mut self, role: Role, record: &Substance) {
        let product = PossibleProduct { record: record.clone(), phases: Arc::default() };
        self.all.push(Member { role, product });
    }
}

pub(super) fn solvent_in(table: &SubstanceTable) -> Result<&Substance, VatError> {
    let is_solvent = |record: &&Substance| record.phase() == Phase::Liquid && is_water(record) && can_form(record);
    table.records().iter().find(is_solvent).ok_or(VatError::NoWaterRecord)
}

pub(super) fn hydrogen_ion_in(table: &SubstanceTable) -> Result<&Substance, VatError> {
    let is_usable = |record: &&Substance| is_hydrogen_ion(record) && can_form(record);
    table.records().iter().find(is_usable).ok_or(VatError::NoHydrogenIonRecord)
}

fn can_form(record: &Substance) -> bool {
    !record.is_deprecated() && !record.is_vat_inert()
}

/// In any phase.
pub(super) fn is_water(record: &Substance) -> bool {
    record.charge() == 0 && record.formula().atoms() == [(Element::HYDROGEN, 2.0), (Element::OXYGEN, 1.0)]
}

fn is_hydrogen_ion(record: &Substance) -> bool {
    record.phase() == Phase::Aqueous && record.charge() == 1 && record.formula().atoms() == [(Element::HYDROGEN, 1.0)]
}
