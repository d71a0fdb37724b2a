//! Scaling, shifting and setting what a filter picks.

use crate::core::edit::adjust::Rounding;
use crate::core::edit::adjust_request::AskedAdjustment::{self, Plus, Times, To};
use crate::core::edit::adjust_request::{AdjustPlan, AdjustRequest, AdjustRequestError};
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, planted, starter_with, text_of};

fn request<'a>(kind: Kind, field: &'a str, filter: &'a str, operation: AskedAdjustment<'a>) -> AdjustRequest<'a> {
    AdjustRequest { kind, field, filter, operation, rounding: Rounding::Refuse }
}

fn text_after(snapshot: &Snapshot, plan: &AdjustPlan, file: &str) -> String {
    plan.change.apply(&snapshot.sources).unwrap().document(file).unwrap().text().to_owned()
}

#[track_caller]
fn refusal(snapshot: &Snapshot, request: &AdjustRequest<'_>) -> String {
    request.plan(snapshot).err().unwrap().to_string()
}

/// How an amount that is written as `old` is written afterwards.
#[track_caller]
fn moles_after(old: &str, operation: AskedAdjustment<'_>) -> String {
    let start = r#"[(id: 900, key: "a", name: "A", composition: [(substance: "gold", role: Fixed, moles: "#;
    let snapshot = starter_with("blocks/more.ron", &format!("{start}{old})])]"));
    let plan = request(Kind::Block, "composition.moles", "id=900", operation).plan(&snapshot).unwrap();
    text_after(&snapshot, &plan, "blocks/more.ron").replace(start, "").replace(")])]", "")
}

#[test]
fn results_have_no_binary_noise() {
    assert_eq!(moles_after("350", Times(1.1)), "385");
    assert_eq!(moles_after("210.50", Times(1.1)), "231.55");
    assert_eq!(moles_after("1", Times(1.0 / 3.0)), "0.333333333333333");
    assert_eq!(moles_after("0.1", Plus(0.2)), "0.3");
    assert_eq!(moles_after("100.1", Plus(-100.0)), "0.1");
}

#[test]
fn an_unchanged_value_keeps_its_spelling_and_its_digits() {
    assert_eq!(moles_after("9.5e1", To("95")), "9.5e1");
    assert_eq!(moles_after("0.12345678901234568", Times(1.0)), "0.12345678901234568");
    assert_eq!(moles_after("0.12345678901234568", Plus(0.0)), "0.12345678901234568");
}

#[test]
fn a_fraction_in_a_whole_field_is_refused_unless_a_rounding_is_named() {
    let scaling = request(Kind::Item, "max_stack", "key=crucible", Times(1.1));
    assert_eq!(refusal(&STARTER, &scaling), "`max_stack` of `crucible` would be 4.4, but takes only whole numbers");
    for (rounding, factor, new) in
        [(Rounding::Up, 1.1, "5"), (Rounding::Nearest, 1.125, "5"), (Rounding::Down, 1.7, "6")]
    {
        let plan = AdjustRequest { rounding, operation: Times(factor), ..scaling }.plan(&STARTER).unwrap();
        assert_eq!(plan.adjusted.changes[0].new.to_ron(), new);
    }
}

#[test]
fn binary_noise_is_no_fraction() {
    let snapshot = planted("items.ron", "max_stack: 4,", "max_stack: 100,");
    let plan = request(Kind::Item, "max_stack", "key=crucible", Times(1.1)).plan(&snapshot).unwrap();
    assert_eq!(plan.adjusted.changes[0].new.to_ron(), "110");
}

#[test]
fn a_default_is_a_value_and_a_missing_one_is_passed_over() {
    let blocks = r#"[(id: 900, key: "a", name: "A", tool: (kind: Axe)), (id: 901, key: "b", name: "B")]"#;
    let snapshot = starter_with("blocks/more.ron", blocks);
    let plan = request(Kind::Block, "tool.tier", "id>=900", Plus(2.0)).plan(&snapshot).unwrap();
    assert_eq!(text_after(&snapshot, &plan, "blocks/more.ron"), blocks.replace("Axe", "Axe, tier: 2"));
    assert_eq!((plan.adjusted.changes.len(), plan.adjusted.not_set), (1, 1));

    for operation in [Times(2.0), To("None")] {
        let plan = request(Kind::Block, "tool.tier", "id=900", operation).plan(&snapshot).unwrap();
        assert!(plan.change.is_empty() && plan.adjusted.changes.is_empty());
    }
}

#[test]
fn a_shared_value_is_scaled_once_in_every_phase() {
    for filter in ["key=copper", "key=copper phase=Liquid"] {
        let plan = request(Kind::Substance, "molar_mass", filter, Plus(0.001)).plan(&STARTER).unwrap();
        assert_eq!(plan.adjusted.changes.len(), 3);
        assert_eq!(
            text_after(&STARTER, &plan, "substances.ron"),
            text_of(&STARTER, "substances.ron").replacen("63.546,", "63.547,", 3)
        );
    }
}

#[test]
fn one_bad_result_refuses_all_and_is_named() {
    let message = refusal(&STARTER, &request(Kind::Block, "composition.moles", "ore", Plus(-1.0)));
    assert!(message.starts_with("that would add 1 error, so nothing was changed:\nblocks.ron:"), "{message}");
    assert!(
        message.ends_with("`composition.2.moles` of `galena_ore`: `moles` must be above 0, not `-0.75`"),
        "{message}"
    );

    let too_large = request(Kind::Block, "composition.moles", "sand", Times(1e308));
    assert_eq!(refusal(&STARTER, &too_large), "`composition.0.moles` of `sand` would be too large a number");
}

#[test]
fn an_error_elsewhere_does_not_stand_in_the_way_but_an_unreadable_definition_does() {
    let scaling = request(Kind::Block, "composition.moles", "composition.role=Gangue", Times(2.0));
    assert!(scaling.plan(&planted("blocks.ron", "kind: Axe", "kind: Saw")).is_ok());
    let broken = planted("blocks.ron", "kind: Axe", "kind: ?");
    assert_eq!(refusal(&broken, &scaling), "`oak_log` has a syntax error: mend that first");
}

#[test]
fn a_field_that_cannot_be_adjusted_is_refused_even_if_nothing_matches() {
    let error = |field, operation| request(Kind::Block, field, "zzz", operation).plan(&STARTER).err().unwrap();
    assert!(matches!(error("id", Plus(1.0)), AdjustRequestError::Identity { .. }));
    assert!(matches!(error("key", To("a")), AdjustRequestError::Identity { .. }));
    assert!(matches!(error("name", Times(2.0)), AdjustRequestError::NotANumber { .. }));
    assert!(matches!(error("composition", Times(2.0)), AdjustRequestError::Field(_)));
    assert!(matches!(error("tool.tier", To("1.5")), AdjustRequestError::Typed(_)));
}

#[test]
fn thousands_of_definitions_on_one_line_each_get_their_own_value() {
    let items_with = |factor: usize| {
        let item = |id: usize| format!(r#"(id: {id}, key: "k{id}", name: "N", max_stack: {})"#, id * factor);
        format!("[{}]", (1000..4000).map(item).collect::<Vec<_>>().join(","))
    };
    let snapshot = starter_with("items/more.ron", &items_with(1));
    let plan = request(Kind::Item, "max_stack", "id>=1000", Times(3.0)).plan(&snapshot).unwrap();
    assert!(text_after(&snapshot, &plan, "items/more.ron") == items_with(3));
}
