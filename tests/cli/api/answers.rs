//! What the public API answers on the frozen format-1 folder.

use std::num::NonZeroU32;

use voxel_workshop::{
    Band, Batch, BlockId, ChargeError, Face, FolderError, Formula, FormulaError, Grade, Grams, Instruments, Inventory,
    ItemId, Kelvin, Kind, LookupError, Method, Origin, Phase, Reading, Render, Role, SampleId, Severity, Snapshot,
    StackError, StackRules, StateError, SubstanceId, ToolKind, Vessel, WorldPosition, load,
};

use crate::folder::{FORMAT_1, Folder};
use crate::pin::is_near;

fn format_1() -> Snapshot {
    load(FORMAT_1).unwrap()
}

#[track_caller]
fn assert_near(actual: f64, expected: f64) {
    assert!(is_near(expected, actual), "{actual} is not {expected}");
}

#[test]
fn a_game_reads_blocks_and_items() {
    let snapshot = format_1();
    assert_eq!(snapshot.name(), Some("Every field"));
    assert_eq!(snapshot.error_count(), 0);
    assert_eq!(snapshot.count(Kind::Substance), 7);
    assert_eq!(snapshot.next_id(Kind::Block), Ok(4));

    let blocks = snapshot.blocks().unwrap();
    let keys: Vec<_> = blocks.iter().map(|block| block.key()).collect();
    assert_eq!(keys, ["stone", "limestone", "marl", "old"]);

    let stone = blocks.get(BlockId(1)).unwrap();
    assert_eq!(stone.render(), Render::Cutout);
    assert_eq!(stone.tool().unwrap().kind, ToolKind::Hammer);
    assert_eq!(stone.texture(Face::Top), Some("textures/stone.png"));
    assert_eq!(snapshot.items().unwrap().item_placing(stone.id()), Some(ItemId(u32::MAX)));
}

#[test]
fn a_game_calculates_what_the_command_line_prints() {
    let snapshot = format_1();
    let burning = snapshot.reaction("lime_burning").unwrap();
    assert_eq!(burning.equation(), "CaCO₃(s) → CaO(s) + CO₂(g)");

    let state = burning.state_at(Kelvin::new(1200.0).unwrap()).unwrap();
    assert_near(state.dg, -6.371_430_28);
    assert_near(state.ln_k, 0.638_589_104);

    let position = WorldPosition::new(120.0, -40.0, 35.0).unwrap();
    assert_near(snapshot.grade_field().unwrap().grade_at(position).get(), 0.593_539_133);
}

#[test]
fn a_player_mines_assays_and_charges() {
    let snapshot = format_1();
    let marl = snapshot.block("marl").unwrap();
    let calcite = snapshot.substance("calcite", None).unwrap();
    assert_eq!(calcite.id(), SubstanceId(35));

    let grade = Grade::new(0.65).unwrap();
    let mined = Batch::mined(marl.composition(), grade, NonZeroU32::MIN, Origin(7)).unwrap();
    assert_near(mined.mass().get(), 624.763_13);
    assert_near(mined.mass_fraction(calcite.id()).get(), 0.937_169_5);

    let mut hands = Inventory::new(1);
    hands.pick_up(&mined).unwrap();
    let assayed = hands.assay(calcite, Method::FireAssay, Grams::new(20.0).unwrap(), SampleId(1)).unwrap();
    assert_near(assayed.remaining.mass().get(), 604.763_13);

    let mut thimble = Vessel::new(1);
    let refusal = marl.composition().charge(grade, NonZeroU32::MIN, &mut thimble);
    assert!(matches!(refusal, Err(ChargeError::Full { needed: 2, free: 1, .. })));

    let mut crucible = Vessel::new(2);
    hands.charge(snapshot.substances().unwrap(), Phase::Solid, &mut crucible).unwrap();
    assert_eq!(crucible.contents().len(), 2);
    assert!(hands.bulk().is_empty());
}

#[test]
fn a_game_assays_with_its_own_instruments() {
    assert_eq!(format_1().instruments(), Ok(Instruments::default()));
    let snapshot = load(Folder::with_tuned_assays().path("")).unwrap();
    let instruments = snapshot.instruments().unwrap();
    assert_eq!(instruments.uncertainty(Method::Density), Some(0.08));

    let grade = Grade::new(0.2).unwrap();
    let by_eye = instruments.read_grade(Method::HandSpecimen, grade, SampleId(1));
    assert_eq!(by_eye, Reading::Band(Band::Middling));
    assert_eq!(instruments.bracket(&by_eye), (0.1, 0.65));
    assert_eq!(Method::HandSpecimen.read_grade(grade, SampleId(1)), Reading::Band(Band::Lean));

    let calcite = snapshot.substance("calcite", None).unwrap();
    let parts = [(calcite.id(), Grams::new(500.0).unwrap()), (SubstanceId(999), Grams::new(500.0).unwrap())];
    let batch = Batch::new(parts, Origin::MIXED).unwrap();
    let mass = Grams::new(20.0).unwrap();
    // The scatter of sample 101 is 0.633, which is 3.8 points of this balance and 7.1 of the default one.
    let weighed = batch.assay_with(&instruments, calcite.id(), Method::Density, mass, SampleId(101)).unwrap();
    assert_eq!(weighed.reading.narrative(), "The balance reads about 54% grade, give or take 8 points.");

    let mut hands = Inventory::new(1);
    hands.pick_up(&batch).unwrap();
    hands.assay_with(&instruments, calcite, Method::Density, mass, SampleId(101)).unwrap();
    assert_eq!(hands.describe().unwrap().detail.unwrap(), "Grade: ~54% ± 8%");
    hands.assay(calcite, Method::Density, mass, SampleId(101)).unwrap();
    assert_eq!(hands.describe().unwrap().detail.unwrap(), "Grade: ~57% ± 15%");
}

#[test]
fn a_game_brings_its_own_stack_rules() {
    struct Dozens;

    impl StackRules for Dozens {
        fn max_stack(&self, _item: ItemId) -> Option<NonZeroU32> {
            NonZeroU32::new(12)
        }

        fn item_placing(&self, _block: BlockId) -> Option<ItemId> {
            None
        }
    }

    let mut hands = Inventory::new(2);
    hands.add_items(&Dozens, ItemId(1), 20).unwrap();
    assert_eq!(hands.stacks(), [(ItemId(1), 12), (ItemId(1), 8)]);
    assert_eq!(hands.add_items(&Dozens, ItemId(1), 5), Err(StackError::NoRoom(4)));
}

#[test]
fn errors_keep_their_data() {
    let snapshot = format_1();
    assert!(matches!(load(Folder::empty().path("")), Err(FolderError::NotFound(_))));
    assert!(matches!(snapshot.block("granite"), Err(LookupError::Unknown(_))));
    assert!(matches!(snapshot.substance("water", None), Err(LookupError::Phase { asked: None, .. })));
    assert_eq!(Formula::parse("Xx2"), Err(FormulaError::UnknownElement("Xx".to_owned())));

    let calcite = snapshot.substance("calcite", None).unwrap();
    let error = calcite.state_at(Kelvin::new(5000.0).unwrap()).unwrap_err();
    assert!(matches!(error, StateError::OutOfRange { phase: Phase::Solid, .. }));
    assert_eq!(error.to_string(), "`calcite` (Solid) has no data at 5000 K: its valid range is 298.15 to 1603 K");
}

#[test]
fn an_error_in_a_file_is_an_issue_that_blocks_its_table() {
    let folder = Folder::format_1();
    folder.replace("reactions/lime.ron", "\"calcite\"", "\"calcit\"");
    let snapshot = load(folder.path("")).unwrap();
    assert!(snapshot.substances().is_ok());

    let blocked = snapshot.reactions().unwrap_err();
    let [issue] = blocked.errors() else { panic!("{:?}", blocked.errors()) };
    assert!(snapshot.issues().contains(issue));
    assert_eq!(issue.severity(), Severity::Error);
    assert_eq!(issue.rule(), "unknown-reference");
    assert_eq!(issue.file(), "reactions/lime.ron");
    assert_eq!(issue.line(), 3);
    assert_eq!(issue.column(), 29);
    assert_eq!(issue.definition(), Some("lime_burning"));
    assert_eq!(issue.help(), Some("did you mean `calcite`?"));
}

#[test]
fn enums_keep_their_order() {
    assert!([Phase::Solid, Phase::Liquid, Phase::Gas, Phase::Aqueous].is_sorted());
    assert!([Role::PrimaryOre, Role::Gangue, Role::Fixed].is_sorted());
    assert!([Band::Lean, Band::Middling, Band::Rich].is_sorted());
    assert!([Kind::Block, Kind::Item, Kind::Substance, Kind::Reaction, Kind::Scenario].is_sorted());
    assert!(Severity::Warning < Severity::Error);
}

#[test]
fn enums_keep_their_names() {
    assert_eq!(Phase::Solid.name(), "Solid");
    assert_eq!(Phase::Liquid.name(), "Liquid");
    assert_eq!(Phase::Gas.name(), "Gas");
    assert_eq!(Phase::Aqueous.name(), "Aqueous");

    assert_eq!(Role::PrimaryOre.name(), "PrimaryOre");
    assert_eq!(Role::Gangue.name(), "Gangue");
    assert_eq!(Role::Fixed.name(), "Fixed");

    assert_eq!(Render::Opaque.name(), "Opaque");
    assert_eq!(Render::Cutout.name(), "Cutout");
    assert_eq!(Render::Transparent.name(), "Transparent");

    assert_eq!(ToolKind::Pickaxe.name(), "Pickaxe");
    assert_eq!(ToolKind::Axe.name(), "Axe");
    assert_eq!(ToolKind::Shovel.name(), "Shovel");
    assert_eq!(ToolKind::Hoe.name(), "Hoe");
    assert_eq!(ToolKind::Hammer.name(), "Hammer");

    assert_eq!(Method::HandSpecimen.name(), "Hand specimen");
    assert_eq!(Method::Density.name(), "Density");
    assert_eq!(Method::FireAssay.name(), "Fire assay");

    assert_eq!(Band::Lean.name(), "lean");
    assert_eq!(Band::Middling.name(), "middling");
    assert_eq!(Band::Rich.name(), "rich");

    assert_eq!(Kind::Block.name(), "block");
    assert_eq!(Kind::Item.name(), "item");
    assert_eq!(Kind::Substance.name(), "substance");
    assert_eq!(Kind::Reaction.name(), "reaction");
    assert_eq!(Kind::Scenario.name(), "scenario");

    assert_eq!(Kind::Block.plural(), "blocks");
    assert_eq!(Kind::Item.plural(), "items");
    assert_eq!(Kind::Substance.plural(), "substances");
    assert_eq!(Kind::Reaction.plural(), "reactions");
    assert_eq!(Kind::Scenario.plural(), "scenarios");

    // `Display` pads, so that a game can set these in columns.
    assert_eq!(format!("{:8}", Phase::Gas), "Gas     ");
    assert_eq!(format!("{:8}", Kind::Item), "item    ");
    assert_eq!(format!("{:8}", Severity::Error), "error   ");
    assert_eq!(format!("{:8}", Severity::Warning), "warning ");
}
