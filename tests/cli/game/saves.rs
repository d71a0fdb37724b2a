//! Save games. The fixture is never edited, since players have files like it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use voxel_workshop::{
    Batch, ChargeError, Grams, Inventory, ItemId, Knowledge, Method, Origin, Phase, SampleId, SavedVessel, SubstanceId,
    SubstanceTable, Vessel,
};

use super::exported_tables;
use crate::folder::Folder;

const STORED: &str = include_str!("../../fixtures/save-game-1.json");

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct SaveGame {
    inventory: Inventory,
    vessel: SavedVessel,
    knowledge: Vec<Knowledge>,
}

#[test]
fn a_stored_game_opens_whole_and_is_written_as_it_was() {
    let tables = exported_tables(&Folder::format_1());
    let game: SaveGame = serde_json::from_str(STORED).unwrap();
    assert_eq!(game.inventory.describe().unwrap().to_string(), "Granular Calcite Mix (1.0 kg)\nGrade: ~61% ± 15%");
    assert_eq!(game.inventory.stacks(), [(ItemId(1), 64), (ItemId(1), 6)]);
    assert_eq!(game.inventory.bulk().mass_of(SubstanceId(36)).get(), 300.0);
    assert_eq!(game.inventory.bulk().mass_of(SubstanceId(37)), Grams::ZERO);
    assert_eq!(game.inventory.bulk().origin(), Origin(7));

    let vessel = Vessel::restore(&game.vessel, tables.substances()).unwrap();
    assert_eq!(vessel.moles(SubstanceId(35), Phase::Solid).get(), 2.5);
    assert_eq!(vessel.save(), game.vessel);
    assert_eq!(json!(game), serde_json::from_str::<Value>(STORED).unwrap());

    let refusal = Vessel::restore(&game.vessel, &SubstanceTable::default());
    assert_eq!(refusal, Err(ChargeError::UnknownRecord(SubstanceId(35), Phase::Solid)));
}

#[test]
fn an_inventory_comes_back_exactly_after_each_kind_of_assay() {
    let tables = exported_tables(&Folder::format_1());
    let calcite = tables.substances().by_key("calcite", Phase::Solid).unwrap();
    let grams = |value: f64| Grams::new(value).unwrap();
    let ore = Batch::new([(calcite.id(), grams(1e3 / 3.0)), (SubstanceId(36), grams(0.1))], Origin(u64::MAX)).unwrap();
    let mut hands = Inventory::new(2);
    hands.pick_up(&ore).unwrap();
    for method in [Method::HandSpecimen, Method::Density, Method::FireAssay] {
        hands.assay(calcite, method, grams(7.0), SampleId(3)).unwrap();
        assert_eq!(serde_json::from_str::<Inventory>(&serde_json::to_string(&hands).unwrap()).unwrap(), hands);
        assert_eq!(ron::from_str::<Inventory>(&ron::to_string(&hands).unwrap()).unwrap(), hands);
    }
}

#[test]
fn a_save_that_no_game_could_have_made_is_refused() {
    let damages = [
        (r#""slots": 4"#, r#""slots": 1"#, "more stacks than slots"),
        (r#""count": 6}"#, r#""count": 0}"#, "an empty stack"),
        ("700.0", "-1", "a mass must be"),
        ("300.0", "0", "above zero"),
        ("0.61", "1.5", "from 0 to 1"),
        (r#""points": 15"#, r#""points": 0"#, "uncertainty of 0"),
        ("Density", "HandSpecimen", "gives no number"),
    ];
    for (old, new, words) in damages {
        let refusal = serde_json::from_str::<SaveGame>(&STORED.replace(old, new)).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}
