//! Reading figures in the Assay Lab and the Chemistry Lab.

use super::driver::Designer;
use crate::app::module::Module;

#[test]
fn four_malachite_blocks_are_audited_and_assayed() {
    let mut designer = Designer::start();
    designer.clicks("Open in Assay Lab").enters("Grade", "0.65").enters("Blocks", "4").sees("312.00").sees("490.00");
    designer.sees("give or take 3 points").sees("± 3 points").sees("Slots needed: 2 of 8");
    designer.enters("Grade", "0.20").sees("this is lean ore").enters("Grade", "0.85").sees("looks like rich ore");
    designer.sees_no("Nothing is charged").enters("Vessel slots", "1").sees("needs 2 free slots, and it has 1");
}

#[test]
fn a_state_is_read_in_either_scale_and_never_outside_its_range() {
    let mut designer = Designer::start();
    designer.clicks("Chemistry Lab").enters("Temperature", "900").sees("has data from 298.15 to 780 K");
    designer.enters("Search substances", "quartz").enters("Temperature", "1000").sees("Heat capacity: 68.95");
    designer.clicks("°C").enters("Temperature", "25").sees("Enthalpy: −910.8");
    designer.clicks("Reactions").enters("Search reactions", "lime").sees("CaCO₃(s) → CaO(s) + CO₂(g)");
    designer.sees("Atoms and charge balance");
}

#[test]
fn keys_are_links_both_ways() {
    let mut designer = Designer::start();
    designer.clicks("Malachite").sees("Substance 1");
    designer.clicks("Malachite calcination").sees("Reaction 5");
}

#[test]
fn no_module_draws_frames_while_idle() {
    let mut designer = Designer::start();
    for module in Module::ALL {
        designer.clicks(module.name()).comes_to_rest();
    }
}
