//! The rules about whether a game can be finished. `progression` and the lab apply them, and every build knows their
//! names, since a definition may allow them.

use crate::core::schema::kind::Kind::{Block, Recipe};
use crate::core::schema::rule::{RuleInfo, warning};

pub(super) static RULES: &[&RuleInfo] = &[&UNREACHABLE, &DEAD_END_ORE, &FREE_MATTER, &FREE_MATTER_UNCHECKED];

pub(crate) static UNREACHABLE: RuleInfo = warning(
    "unreachable",
    "No player can ever get this, from what `progression` in `workshop.ron` starts them with. The message says what it \
     lacks, or spells out the circle that it is caught in, as a pickaxe is that needs its own ore. Only causes are \
     reported, so mending this one may open much else. The Progression panel shows all that it holds up.",
)
.shown_by(Block, r#"Block(id: 900, key: "basalt", name: "Basalt", occurs: (), tool: (kind: Pickaxe, tier: «43¦3»)),"#);

pub(crate) static DEAD_END_ORE: RuleInfo = warning(
    "dead-end-ore",
    "A player can mine this ore, but no reaction or recipe that they can reach takes its primary ore, so it is of no \
     use to them. Add one that does, or give the block an ore that is in use.",
)
.shown_by(
    Block,
    r#"Block(id: 900, key: "pale_ore", name: "Pale Ore", occurs: (), composition: [
    (substance: "«gypsum¦smithsonite»", moles: 120, role: PrimaryOre),
    (substance: "quartz", moles: 350, role: Gangue),
]),"#,
);

pub(crate) static FREE_MATTER: RuleInfo = warning(
    "free-matter",
    "A round of recipes, and of placing blocks and mining them again, ends with more of something and less of nothing, \
     so a player can repeat it for ever. Most often a block holds more than its recipe takes. A placed ore counts with \
     all of its ore and all of its gangue. Make a recipe of the round take more, or a block hold less.",
)
.shown_by(
    Recipe,
    r#"Recipe(id: 900, key: "thin_copper_block", name: "Cast a thin copper block",
    matter: [(substance: "copper", kg: «30¦39»)], makes: (item: "copper_block")),"#,
);

pub(crate) static FREE_MATTER_UNCHECKED: RuleInfo = warning(
    "free-matter-unchecked",
    "The search for free matter gave up on the recipes and blocks that lead to this one and back, so they may hide a \
     round that gives something for nothing. The message says which bound it met. The rest of the game was searched.",
);
