use super::Typing;
use crate::core::assist::card::Paragraph;
use crate::core::assist::hints::mass_hints;
use crate::core::assist::hover::hover;
use crate::core::chemistry::transitions::Followed;
use crate::core::kinds::heat::GREATEST_HEAT;
use crate::core::text::span::Span;
use crate::tests::fixture::STARTER;

#[track_caller]
fn assert_says(typing: &Typing, expected: &[&str]) {
    let issues: Vec<_> =
        typing.snapshot.quick_issues().into_iter().filter(|issue| issue.file() == typing.path).collect();
    let mut lines = Vec::new();
    for card in hover(&typing.snapshot, typing.path, typing.offset, &issues).unwrap().cards {
        lines.push(card.title);
        for paragraph in card.paragraphs {
            match paragraph {
                Paragraph::Prose(prose) => lines.push(prose),
                Paragraph::List(list) => lines.extend(list),
            }
        }
    }
    for words in expected {
        assert!(lines.iter().any(|line| line.contains(words)), "no {words} in {lines:#?}");
    }
}

#[test]
fn a_field_has_its_help_its_unit_and_its_range() {
    let expected = ["Moles (mol)", "The most that one block holds", "a number that is above 0. It is required."];
    assert_says(&Typing::in_starter("blocks.ron", "mo‸les: 120"), &expected);
    assert_says(&Typing::in_starter("blocks.ron", "moles: 1‸20"), &expected);
    assert_says(&Typing::in_starter("blocks.ron", "hard‸ness:"), &["Hardness (s)"]);
}

#[test]
fn a_substance_has_the_figures_of_the_phase_that_is_named() {
    let record = STARTER.substance("malachite", None).unwrap();
    let mass = format!("Molar mass: {} g/mol", record.molar_mass());
    let range = format!("solid from {}", record.valid_range());
    let expected = ["Cu₂CO₃(OH)₂", &mass, &range, record.source()];
    assert_says(&Typing::in_starter("blocks.ron", "substance: \"mala‸chite\""), &expected);
    assert_says(&Typing::in_starter("reactions.ron", "\"wa‸ter\", phase: Gas"), &["Data: gas", "Other phases: liquid"]);
}

#[test]
fn an_ore_has_its_yields_and_its_narratives() {
    // Half of 120 mol of malachite holds 120 mol of copper, at 63.546 g/mol.
    let expected =
        ["At grade 0.5: 23.8 kg in all, 7.63 kg of copper", "this looks like middling ore", "The fire assay reads"];
    assert_says(&Typing::in_starter("blocks.ron", "key: \"malachite‸_ore\""), &expected);
    assert_says(&Typing::in_starter("scenarios.ron", "block: \"malachite‸_ore\""), &expected);
}

#[test]
fn a_reaction_has_its_equation_and_its_working_temperature() {
    let reaction = STARTER.reaction("lime_burning").unwrap();
    let patience = STARTER.progression().unwrap().unwrap().patience_seconds;
    let followed = Followed { reaction, substances: STARTER.substances().unwrap() };
    let working = followed.working_temperature(patience, GREATEST_HEAT).unwrap();
    let equation = reaction.equation();
    let sentence = format!("working temperature is {} K", working.get());
    assert_says(&Typing::in_starter("reactions.ron", "key: \"lime_‸burning\""), &[&equation, &sentence]);
}

#[test]
fn an_error_elsewhere_is_no_obstacle_and_an_issue_has_its_rule_explained() {
    let half_typed = Typing::new("blocks/more.ron", "[Block(na composition: [(substance: \"ti‸n\", moles: ]");
    assert_says(&half_typed, &["Formula: Sn"]);
    assert_says(&Typing::planted("items.ron", "key: \"glass\"", "key: \"Gl‸ass\""), &["Item", "malformed-key (error)"]);
    assert_says(&Typing::new("blocks/more.ron", "[(allow: [\"dead-‸end-ore\"])]"), &["A player can mine this ore"]);
}

#[test]
fn each_amount_that_is_on_show_has_its_mass() {
    let rows =
        "(substance: \"graphite\", moles: 1000‸), (moles: 2, substance: \"nothing\"), (moles: 500, substance: \"tin\"";
    let typing = Typing::new("blocks/more.ron", &format!("[(composition: [{rows}]"));
    let labels_in =
        |span| Vec::from_iter(mass_hints(&typing.snapshot, typing.path, span).into_iter().map(|hint| hint.label));
    assert_eq!(labels_in(Span::new(0, typing.text().len())), ["mol = 12 kg", "mol = 59.4 kg"]);
    assert_eq!(labels_in(Span::empty(typing.offset)), ["mol = 12 kg"]);
}
