//! The steps of `docs/tutorial.md`, with the figures that it gives.

use eframe::egui::Key;

use super::driver::Designer;

fn makes_an_ore_and_its_reaction(designer: &mut Designer) {
    for substance in ["cassiterite", "tin", "quartz", "graphite", "carbon dioxide"] {
        designer.asks_for("new substance").enters("Search by name or formula", substance);
    }
    designer.asks_for("new block").types("New name", "Tin Ore").clicks("An ore");
    designer.picks("Ore mineral", "cassiterite").enters("Ore mineral moles", "140");
    designer.picks("Waste rock", "quartz").enters("Waste rock moles", "300").sees("19.56").clicks("Create");
    designer.asks_for("new reaction").types("New name", "Tin smelting").types("New equation", "SnO2 + C -> Sn + CO2");
    designer.sees("864 K").clicks("Create").enters("Half done in", "10 min").sees("No issues");
}

fn adds_a_pickaxe(designer: &mut Designer, name: &str) {
    designer.asks_for("new item").enters("New name", name).clicks("Tool").clicks("Pickaxe");
}

#[test]
fn the_ore_gets_its_tool_and_the_game_can_be_finished() {
    let mut designer = Designer::start_in_an_empty_game();
    makes_an_ore_and_its_reaction(&mut designer);
    designer
        .asks_for("tin_ore")
        .focuses("Tool")
        .taps(Key::Enter)
        .taps(Key::ArrowDown)
        .taps(Key::ArrowDown)
        .taps(Key::Enter);
    designer.clicks("Found in the world");
    designer.enters("Share of the world", "0.01");
    adds_a_pickaxe(&mut designer, "Tin Pickaxe");
    designer.asks_for("new item").enters("New name", "Furnace").enters("Heats to", "1400");
    designer.asks_for("new recipe").types("New name", "Cast a pickaxe").picks("Item to make", "tin pickaxe");
    designer.picks("Matter to use up", "tin").enters("Mass to use up", "2").clicks("Create").sees("3 warnings");

    designer.clicks("Game").picks("Add to starting items", "furnace").picks("Add to free substances", "graphite");
    designer.sees("1 warning").sees("No player can reach Tin Ore: it is caught in a circle");
    adds_a_pickaxe(&mut designer, "Stone Pickaxe");
    designer.clicks("Game").picks("Add to starting items", "stone pickaxe").sees("No issues");

    designer.asks_for("tin_pickaxe").clicks("Show on the map").clicks("How to get it");
    designer.sees("For 1 × Tin Pickaxe").sees("× 0.241").sees("24.1").saves();
    assert_eq!(designer.on_disk().issues(), []);
}
