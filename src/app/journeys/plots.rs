//! Telling the lines of a plot apart.

use super::driver::Designer;

#[test]
fn tin_ore_and_its_waste_rock_have_two_of_the_palette_s_colours() {
    let mut designer = Designer::start();
    designer.asks_for("cassiterite_ore").clicks("Open in Assay Lab").sees("Plot: Yield against grade");
    let ore = designer.legend_colours("assiterite");
    let waste = designer.legend_colours("uartz");
    assert_eq!((ore.len(), waste.len()), (1, 1));
    assert_ne!(ore, waste);
}

#[test]
fn copper_looks_like_copper_in_both_plots_of_its_smelt() {
    let mut designer = Designer::start();
    designer.clicks("Vessel Lab").clicks("Try “Copper from malachite”").sees("39.65").sees("Temperature with no fuel");
    designer.sees_no("Solving").focuses("Scenario name");
    let is_reddish_brown =
        |[red, green, blue, _]: [u8; 4]| red.saturating_sub(green) > 60 && green.saturating_sub(blue) > 60;
    let mut coppery = designer.legend_colours("");
    coppery.retain(|colour| is_reddish_brown(colour.to_array()) && colour.g() < 150);
    assert_eq!(coppery.len(), 2);
    for name in ["Graphite", "Carbon monoxide"] {
        let colours = designer.legend_colours(name);
        assert_eq!(colours, [colours[0]; 2], "{name}");
    }
    assert!(designer.legend_colours("Copper").contains(&coppery[0]));
}
