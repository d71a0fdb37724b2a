use super::proposal::Proposal;
use super::redeclare::FieldChange;
use super::revised::{ChoiceRename, Revised};
use super::tool_kinds::ToolKindChange;
use crate::core::edit::change::Change;
use crate::core::edit::error::{DeclarationError, EditError};
use crate::core::edit::intent::Intent;
use crate::core::edit::typed::plain_value;
use crate::core::kinds::own::field::OwnField;
use crate::core::kinds::own::types::OwnType;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{put, rules_broken, studio, text_of};

/// One block for each of `fields`, with the keys `b1`, `b2` and so on.
fn game(declarations: &str, fields: &[&str]) -> Snapshot {
    let mut blocks = Vec::new();
    for (id, fields) in (1..).zip(fields) {
        blocks.push(format!(r#"(id: {id}, key: "b{id}", name: "B", {fields}),"#));
    }
    studio(declarations, &blocks.join("\n    "))
}

/// What follows each block's name.
fn fields_of(snapshot: &Snapshot) -> Vec<&str> {
    let texts = snapshot.definitions(Kind::Block).iter().map(|block| block.text());
    texts.map(|text| text.split_once(r#""B""#).unwrap().1.trim_start_matches(", ").strip_suffix(')').unwrap()).collect()
}

fn settings_of(snapshot: &Snapshot) -> &str {
    text_of(snapshot, "workshop.ron")
}

fn after(before: &Snapshot, change: &Change) -> Snapshot {
    Snapshot::new(change.apply(&before.sources).unwrap(), Some(before))
}

fn fixed(before: &Snapshot, title: &str) -> Result<Snapshot, EditError> {
    let issue = &before.issues()[0];
    let fix_index = issue.fixes().iter().position(|fix| *fix.title == *title).unwrap();
    let change = Intent::Fix { issue: Box::new(issue.clone()), fix_index }.plan(before)?;
    Ok(after(before, &change))
}

/// Changes the first declaration of blocks, and gives what is lost as `was → becomes`.
fn redeclared(
    before: &Snapshot,
    revise: impl FnOnce(&mut Option<Revised>),
) -> Result<(Snapshot, Vec<String>), EditError> {
    let old = before.settings.declarations.of(Kind::Block)[0].own.clone();
    let mut new = Some(Revised::with_same_parts(old.clone()));
    revise(&mut new);
    let mut change = Change::default();
    let effects = FieldChange { kind: Kind::Block, old: Some(old), new }.plan(before, &mut change)?;
    let losses = effects.losses.iter().map(|loss| format!("{} → {}", loss.was, loss.becomes.as_deref().unwrap_or("")));
    Ok((after(before, &change), losses.collect()))
}

fn revised(before: &Snapshot, revise: impl FnOnce(&mut Revised)) -> (Snapshot, Vec<String>) {
    redeclared(before, |new| revise(new.as_mut().unwrap())).unwrap()
}

#[test]
fn declaring_an_unknown_field_infers_its_type_from_every_definition() {
    let cases: [(&[&str], &str); 9] = [
        (&["x: 3", "x: 3.5"], "type: Real"),
        (&["x: 3", "x: None"], "type: Whole"),
        (&["x: true"], "type: Bool"),
        (&["x: Stone", "custom: (x: Wood)", "x: stone"], r#"type: Choice, choices: ["Stone", "Wood"]"#),
        (&[r#"x: "pot""#, r#"x: "yarn""#], "type: Item"),
        (&[r#"x: "pot""#, r#"x: "a pot""#], "type: Text"),
        (&["x: []", r#"x: ["quartz"]"#], "type: Substance, list: true"),
        (&["x: Some(2.5)"], "type: Real"),
        (
            &[r#"x: [(item: "pot"), (item: "yarn", count: 2)]"#],
            r#"type: Rows, columns: [(name: "item", type: Item), (name: "count", type: Whole)]"#,
        ),
    ];
    for (fields, declared) in cases {
        let mended = fixed(&game("format: 1", fields), "Declare it").unwrap();
        assert_eq!(mended.issues(), [], "{fields:?}");
        assert!(
            settings_of(&mended).contains(&format!(r#"(on: Block, name: "x", {declared})"#)),
            "{}",
            settings_of(&mended)
        );
    }
}

#[test]
fn a_declared_value_moves_under_custom_as_it_is_written() {
    let fields = ["x: [1.50, /* soft */ 2], solid: false", "custom: (y: true), x: [\n\t3]"];
    let before = game(r#"fields: [(on: Block, name: "y", type: Bool)]"#, &fields);
    let mended = fixed(&before, "Declare it").unwrap();
    assert_eq!(
        fields_of(&mended),
        ["solid: false, custom: (x: [1.50, /* soft */ 2])", "custom: (y: true, x: [\n\t3])"]
    );
}

#[test]
fn a_comment_beside_a_declared_value_goes_with_it() {
    let mended = fixed(&game("format: 1", &["\n  x: 1, // faint\n  solid: false,\n"]), "Declare it").unwrap();
    assert_eq!(fields_of(&mended), ["\n  solid: false,\n  custom: (x: 1 /* faint */),\n"]);
}

#[test]
fn a_field_is_declared_in_a_game_with_no_settings_file() {
    let mut sources = game("format: 1", &["x: 1"]).sources;
    sources.texts.remove("workshop.ron");
    assert_eq!(fixed(&Snapshot::new(sources, None), "Declare it").unwrap().issues(), []);
}

#[test]
fn values_that_no_type_holds_are_not_declared() {
    for fields in [["x: 1", "x: true"], ["x: 1", "x: [1]"], ["x: None", "x: (a: 1)"]] {
        let refusal = fixed(&game("format: 1", &fields), "Declare it").unwrap_err();
        assert_eq!(refusal, DeclarationError::NoFittingType { key: "b2".into(), name: "x".into() }.into());
    }
}

#[test]
fn a_declared_field_that_stands_beside_the_built_in_ones_is_moved_but_never_over_another_value() {
    let declaration = r#"fields: [(on: Block, name: "x", type: Whole)]"#;
    let moved = fixed(&game(declaration, &["x: 1"]), "Move it under `custom`").unwrap();
    assert_eq!(fields_of(&moved), ["custom: (x: 1)"]);
    let refusal = fixed(&game(declaration, &["x: 1, custom: (x: 2)"]), "Move it under `custom`").unwrap_err();
    assert_eq!(refusal, DeclarationError::ValueInTheWay { key: "b1".into(), name: "x".into() }.into());
}

#[test]
fn an_unknown_tool_or_choice_can_be_added() {
    let declaration =
        r#"fields: [(on: Block, name: "x", type: Rows, columns: [(name: "c", type: Choice, choices: ["A"])])]"#;
    let before = game(declaration, &["tool: (kind: Shears)", "custom: (x: [(c: Glass)])"]);
    let with_tool = fixed(&before, "Declare `Shears` as a kind of tool").unwrap();
    assert_eq!(fixed(&with_tool, "Add `Glass` to the choices").unwrap().issues(), []);
}

#[test]
fn a_slip_in_a_declaration_has_a_fix() {
    let before = game(r#"fields: [(on: Block, name: "x", type: Reel)]"#, &["custom: (x: 1)"]);
    assert_eq!(fixed(&before, "Write `Real`").unwrap().issues(), []);
}

#[test]
fn a_rename_changes_the_name_and_nothing_else() {
    let declaration = r#"fields: [(on: Block, name: "x", /* ours */ type: Real, max: 1e2, default: 1.0)]"#;
    let before = game(declaration, &["custom: (x: 1.50 /* x */)", r#"notes: "x: 1""#]);
    let (renamed, losses) = revised(&before, |new| new.own.name = "y".into());
    assert_eq!(fields_of(&renamed), ["custom: (y: 1.50 /* x */)", r#"notes: "x: 1""#]);
    assert_eq!(settings_of(&renamed), settings_of(&before).replace(r#""x""#, r#""y""#));
    assert_eq!(losses, [""; 0]);
}

#[test]
fn a_new_type_keeps_what_it_can_and_tells_the_rest() {
    // The old type, the new one, whether that is a list, the value before and after, and what is told as lost.
    let cases = [
        ("Real", OwnType::Whole, false, "3.0", "3", None),
        ("Real", OwnType::Whole, false, "3.6", "4", Some("3.6 → 4")),
        ("Whole", OwnType::Real, false, "3.50", "3.50", None),
        ("Real", OwnType::Text, false, "3.50", r#""3.50""#, None),
        ("Text", OwnType::Real, false, r#""3.5""#, "3.5", None),
        ("Text", OwnType::Real, false, r#""1,5""#, "", Some(r#""1,5" → "#)),
        ("Text", OwnType::Reference(Kind::Item), false, r#""pot""#, r#""pot""#, None),
        ("Text", OwnType::Text, true, r#""a, b""#, r#"["a, b"]"#, None),
        ("Whole, list: true", OwnType::Whole, false, "[1, 2]", "1", Some("[1, 2] → 1")),
        ("Bool", OwnType::Whole, false, "true", "1", None),
        ("Whole", OwnType::Bool, false, "2", "true", Some("2 → true")),
        (
            r#"Rows, columns: [(name: "a", type: Bool)]"#,
            OwnType::Text,
            false,
            "[(a: true)]",
            "",
            Some("[(a: true)] → "),
        ),
    ];
    for (old_type, ty, is_list, was, becomes, loss) in cases {
        let declaration = format!(r#"fields: [(on: Block, name: "x", type: {old_type})]"#);
        let before = game(&declaration, &[&format!("custom: (x: {was})")]);
        let (retyped, losses) = revised(&before, |new| new.own = OwnField { is_list, ..OwnField::new("x", ty) });
        let expected = if becomes.is_empty() { String::new() } else { format!("custom: (x: {becomes})") };
        assert_eq!(fields_of(&retyped), [expected], "{was}");
        assert_eq!(losses, Vec::from_iter(loss), "{was}");
        assert_eq!(retyped.issues(), [], "{was}");
    }
}

#[test]
fn a_value_outside_new_limits_stays_and_gets_an_issue() {
    let before = game(r#"fields: [(on: Block, name: "x", type: Real)]"#, &["custom: (x: 5)"]);
    let (narrowed, losses) = revised(&before, |new| new.own.max = Some(3.0));
    assert_eq!((rules_broken(&narrowed), losses), (vec!["out-of-range"], Vec::new()));
}

#[test]
fn choices_can_trade_names_and_a_removed_one_is_a_loss() {
    let declaration = r#"fields: [(on: Block, name: "x", type: Choice, list: true, choices: ["A", "B", "C"])]"#;
    let before = game(declaration, &["custom: (x: [A, b])", "custom: (x: [C, A])"]);
    let (changed, losses) = revised(&before, |new| {
        new.own.choices = vec!["B".into(), "A".into()];
        new.renamed_choices =
            [("A", "B"), ("B", "A")].map(|(old, new)| ChoiceRename { old: old.into(), new: new.into() }).to_vec();
    });
    assert_eq!(fields_of(&changed), ["custom: (x: [B, A])", "custom: (x: [B])"]);
    assert_eq!(losses, ["[C, A] → [B]"]);
}

#[test]
fn columns_can_trade_names_take_new_types_and_go() {
    let column = |name: &str| format!(r#"(name: "{name}", type: Real)"#);
    let columns = ["a", "b", "c"].map(column).join(", ");
    let declaration = format!(r#"fields: [(on: Block, name: "x", type: Rows, columns: [{columns}])]"#);
    let before = game(&declaration, &["custom: (x: [(a: 1.0, /* kept */ b: 2, c: 3)])"]);
    let (changed, losses) = revised(&before, |new| {
        new.own.name = "y".into();
        new.own.columns = vec![OwnField::new("b", OwnType::Whole), OwnField::new("a", OwnType::Real)];
        new.columns.truncate(2);
    });
    assert_eq!(fields_of(&changed), ["custom: (y: [(b: 1, /* kept */ a: 2)])"]);
    assert_eq!((losses, changed.issues()), (vec!["3 → ".to_owned()], &[][..]));
}

#[test]
fn a_removed_field_leaves_nothing_empty_behind_but_a_comment() {
    let declaration = r#"format: 1, fields: [(on: Block, name: "x", type: Whole)]"#;
    let before = game(declaration, &["custom: (x: 1)", "custom: (/* why */ x: 2)"]);
    let (removed, losses) = redeclared(&before, |new| *new = None).unwrap();
    assert_eq!(fields_of(&removed), ["", "custom: (/* why */ )"]);
    assert_eq!(settings_of(&removed), "(\n    format: 1,\n)\n");
    assert_eq!(losses, ["1 → ", "2 → "]);
}

#[test]
fn a_change_that_could_leave_a_value_behind_or_is_out_of_date_is_refused() {
    let declaration = r#"fields: [(on: Block, name: "x", type: Whole), (on: Block, name: "y", type: Whole)]"#;
    let broken = game(declaration, &["custom: (x: 1 2 :)"]);
    assert_eq!(redeclared(&broken, |new| *new = None).err(), Some(EditError::BrokenDefinition { key: "b1".into() }));

    let sound = game(declaration, &[]);
    let taken = redeclared(&sound, |new| new.as_mut().unwrap().own.name = "y".into()).unwrap_err();
    assert_eq!(taken.to_string(), "there is a `y` already");

    let stale = FieldChange { kind: Kind::Block, old: Some(OwnField::new("x", OwnType::Real)), new: None };
    let overtaken = DeclarationError::Overtaken { name: "x".into() };
    assert_eq!(stale.plan(&sound, &mut Change::default()), Err(overtaken.into()));
}

#[test]
fn a_kind_of_tool_is_renamed_and_removed_wherever_it_is_used() {
    let before = game(r#"format: 1, tool_kinds: ["Shears"]"#, &["tool: (kind: shears, tier: 1)", "tool: (kind: Axe)"]);
    let planned =
        |change: ToolKindChange| after(&before, &Intent::Redeclare(Proposal::ToolKind(change)).plan(&before).unwrap());
    let renamed = planned(ToolKindChange::Rename { old: "Shears".into(), new: "Snips".into() });
    assert_eq!(fields_of(&renamed), ["tool: (kind: Snips, tier: 1)", "tool: (kind: Axe)"]);
    let removed = planned(ToolKindChange::Remove("Shears".into()));
    assert_eq!(fields_of(&removed), ["", "tool: (kind: Axe)"]);
    assert_eq!([renamed.issues(), removed.issues()].concat(), []);
}

#[test]
fn a_renamed_key_is_followed_into_values_and_defaults() {
    let declaration = r#"fields: [(on: Block, name: "x", type: Item, list: true, default: ["yarn", "pot"])]"#;
    let before = game(declaration, &[r#"custom: (x: ["pot"])"#]);
    let rename = Intent::Rename { at: before.find(Kind::Item, "pot").unwrap().at, new_key: "urn".into() };
    let renamed = after(&before, &rename.plan(&before).unwrap());
    assert_eq!(fields_of(&renamed), [r#"custom: (x: ["urn"])"#]);
    assert_eq!(settings_of(&renamed), settings_of(&before).replace("pot", "urn"));

    let mut sources = before.sources.clone();
    put(&mut sources, "workshop.ron", &settings_of(&before).replace("Item", "Itme"));
    assert_eq!(rename.plan(&Snapshot::new(sources, None)), Err(EditError::FaultyDeclaration));
}

#[test]
fn setting_a_value_and_clearing_it_gives_the_same_bytes() {
    let before = game(r#"fields: [(on: Block, name: "x", type: Whole)]"#, &["solid: false"]);
    let set = |snapshot: &Snapshot, value: Value| {
        let at = snapshot.find(Kind::Block, "b1").unwrap().at;
        after(snapshot, &Intent::Set { at, path: FieldPath::of("custom").join("x"), value }.plan(snapshot).unwrap())
    };
    let with_value = set(&before, Value::Whole(2));
    assert_eq!(fields_of(&with_value), ["solid: false, custom: (x: 2)"]);
    assert!(set(&with_value, Value::Absent).sources == before.sources);
}

#[test]
fn one_value_of_a_list_that_is_a_default_can_be_changed() {
    let before =
        game(r#"fields: [(on: Block, name: "x", type: Real, list: true, default: [1, 2])]"#, &["solid: false"]);
    let at = before.find(Kind::Block, "b1").unwrap().at;
    let second = Intent::Set { at, path: FieldPath::of("custom").join("x").at_row(1), value: Value::Real(5.0) };
    assert_eq!(fields_of(&after(&before, &second.plan(&before).unwrap())), ["solid: false, custom: (x: [1, 5])"]);
}

#[test]
fn a_space_does_not_part_the_values_of_a_list() {
    let sounds = OwnField { is_list: true, choices: vec!["WetSand".into()], ..OwnField::new("x", OwnType::Choice) };
    assert_eq!(plain_value(&sounds.field_type(), "wet sand, Wet Sand").unwrap().to_ron(), "[WetSand, WetSand]");
    let list = OwnField { is_list: true, ..OwnField::new("x", OwnType::Real) }.field_type();
    assert_eq!(plain_value(&list, "1, 200; 3").unwrap().to_ron(), "[1, 200, 3]");
    assert!(plain_value(&list, "1 200").is_err() && plain_value(&list, "1,200").is_err());
}
