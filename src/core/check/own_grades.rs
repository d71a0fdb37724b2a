//! A block that gives only one bound of its grades takes the other from the game, and the two must agree.

use crate::core::kinds::block::BlockDef;
use crate::core::kinds::grade_field::{POOREST, RICHEST};
use crate::core::kinds::occurs::grade_path;
use crate::core::matter::grade_field::GradeField;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::value_rules::OUT_OF_RANGE;

const HELP: &str = "give this block both its poorest and its richest grade";

pub(super) fn check(block: &BlockDef, of_game: Option<GradeField>, diagnostics: &mut Diagnostics) {
    let Some(occurrence) = &block.occurrence else { return };
    let Some(of_game) = of_game else { return };
    match (occurrence.own_field.min, occurrence.own_field.max) {
        (Some(min), None) if min > of_game.max => {
            let richest = of_game.max.get();
            let message = format!("the poorest grade is {}, and the game's richest is only {richest}", min.get());
            diagnostics.add(&OUT_OF_RANGE, grade_path(POOREST), message).help(HELP);
        }
        (None, Some(max)) if max < of_game.min => {
            let poorest = of_game.min.get();
            let message = format!("the richest grade is {}, and the game's poorest is already {poorest}", max.get());
            diagnostics.add(&OUT_OF_RANGE, grade_path(RICHEST), message).help(HELP);
        }
        _ => {}
    }
}
