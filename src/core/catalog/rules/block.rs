//! Rules about a block's composition.

use super::{RuleInfo, error, repeats, warning};
use crate::core::catalog::definitions::BlockDef;
use crate::core::catalog::finding::Report;
use crate::core::catalog::kind::Kind::Block;
use crate::core::catalog::path::FieldPath;
use crate::core::matter::composition::Role;
use crate::core::text::phrase::quoted;

pub(super) static RULES: &[&RuleInfo] =
    &[&NON_POSITIVE_MOLES, &DUPLICATE_COMPONENT, &ORE_WITHOUT_GANGUE, &GANGUE_WITHOUT_ORE];

pub(crate) static NON_POSITIVE_MOLES: RuleInfo =
    error("non-positive-moles", "A component's moles are above zero. To leave a substance out, remove its row.")
        .shown_by(
            Block,
            r#"Block(id: 900, key: "dune", name: "Dune",
    composition: [(substance: "quartz", moles: «0¦400», role: Fixed)]),"#,
        );

static DUPLICATE_COMPONENT: RuleInfo = error(
    "duplicate-component",
    "Two rows have the same substance, phase and role. Add them up into one. A substance may appear once in each role.",
)
.shown_by(
    Block,
    r#"Block(id: 900, key: "dune", name: "Dune", composition: [
    (substance: "quartz", moles: «300, role: Fixed),
    (substance: "quartz", moles: 100¦400», role: Fixed),
]),"#,
);

static ORE_WITHOUT_GANGUE: RuleInfo = warning(
    "ore-without-gangue",
    "With no waste rock the ore is pure at every grade, and would smelt to pure metal. If that is meant, as for a \
     native metal, allow this warning.",
)
.shown_by(
    Block,
    r#"Block(id: 900, key: "green_ore", name: "Green Ore", composition: [
    (substance: "malachite", moles: 120, role: PrimaryOre),«¦
    (substance: "quartz", moles: 350, role: Gangue),»
]),"#,
);

static GANGUE_WITHOUT_ORE: RuleInfo = warning(
    "gangue-without-ore",
    "Gangue shrinks as the grade rises, so with no ore the block is empty at grade 1. Plain rock is `Fixed`.",
)
.shown_by(
    Block,
    r#"Block(id: 900, key: "dune", name: "Dune",
    composition: [(substance: "quartz", moles: 400, role: «Gangue¦Fixed»)]),"#,
);

pub(super) fn check(block: &BlockDef, report: &mut Report) {
    let rows = &block.composition;
    for (row, first) in repeats(rows.iter().map(|part| part.record.get().zip(part.role))) {
        let key = quoted(rows[row].record.key.as_deref().unwrap_or_default());
        let message = format!("{key} is already in row {} with this phase and role", first + 1);
        report.add(&DUPLICATE_COMPONENT, FieldPath::cell("composition", row, "substance"), message);
    }
    if rows.iter().any(|part| part.role.is_none()) {
        return;
    }
    let first_with = |role| {
        rows.iter().position(|part| part.role == Some(role)).map(|row| FieldPath::cell("composition", row, "role"))
    };
    match (first_with(Role::PrimaryOre), first_with(Role::Gangue)) {
        (Some(ore), None) => report
            .add(&ORE_WITHOUT_GANGUE, ore, "this ore has no `Gangue`, so it would smelt to pure metal")
            .help("add its waste rock, or write `allow: [\"ore-without-gangue\"]`"),
        (None, Some(gangue)) => report
            .add(
                &GANGUE_WITHOUT_ORE,
                gangue,
                "this block has `Gangue` but no `PrimaryOre`, so it shrinks as its grade rises",
            )
            .help("add the ore, or make this component `Fixed`"),
        _ => return,
    };
}
