//! After any edits, the editor has been told what a cold check of the same text finds.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use super::editor::Editor;
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::index::issue::{Issue, Place};
use crate::core::lab::slow_checks::run_slow_checks;
use crate::core::snapshot::Snapshot;
use crate::core::workspace::folder::load;
use crate::tests::fixture::{put, seeded};

const FILES: [&str; 6] = ["blocks.ron", "items.ron", "substances.ron", "reactions.ron", "recipes.ron", "workshop.ron"];
const TYPED: [&str; 16] = [
    "",
    "x",
    "1",
    "\"",
    "(",
    ")",
    "]",
    ",",
    "\n",
    "\r\n",
    "/*",
    "//",
    "é🪟",
    "Some(",
    "deprecated: true, ",
    "\n<<<<<<< a\nid: 1,\n=======\nid: 2,\n>>>>>>> b\n",
];

#[derive(Debug, Clone)]
enum Edit {
    Type {
        at: Index,
        over: usize,
        text: &'static str,
    },
    /// It keeps the file's syntax, and so reaches the rules that cross entries.
    CopyValue {
        field: &'static str,
        from: Index,
        to: Index,
    },
    CopyLine {
        from: Index,
        to: Index,
    },
}

fn edits() -> impl Strategy<Value = Edit> {
    let place = any::<Index>;
    let fields = select(vec!["id: ", "key: ", "substance: ", "phase: ", "places: ", "formula: ", "tier: ", "kg: "]);
    prop_oneof![
        1 => (place(), 0..6_usize, select(TYPED.to_vec())).prop_map(|(at, over, text)| Edit::Type { at, over, text }),
        4 => (fields, place(), place()).prop_map(|(field, from, to)| Edit::CopyValue { field, from, to }),
        1 => (place(), place()).prop_map(|(from, to)| Edit::CopyLine { from, to }),
    ]
}

/// The bytes to replace, and their new text.
fn splice_of(edit: &Edit, text: &str) -> Option<(std::ops::Range<usize>, String)> {
    // No editor has a place between the two characters of a line end.
    let place = |offset: usize| text[..text.floor_char_boundary(offset)].trim_end_matches('\r').len();
    match edit {
        Edit::Type { at, over, text: typed } => {
            let start = at.index(text.len());
            Some((place(start)..place(start + over), (*typed).to_owned()))
        }
        Edit::CopyValue { field, from, to } => {
            let value_from = |start: usize| Some(start..start + text[start..].find([',', ')'])?);
            let values: Vec<_> = text.match_indices(field).filter_map(|(at, _)| value_from(at + field.len())).collect();
            values.first()?;
            Some((to.get(&values).clone(), text[from.get(&values).clone()].to_owned()))
        }
        Edit::CopyLine { from, to } => {
            let lines: Vec<_> = text.split_inclusive('\n').collect();
            let start = lines[..to.index(lines.len())].concat().len();
            Some((start..start, (*from.get(&lines)).to_owned()))
        }
    }
}

fn cold_check(editor: &Editor, on_disk: &Snapshot) -> Snapshot {
    let mut sources = on_disk.sources.clone();
    for file in FILES {
        put(&mut sources, file, &editor.text(&format!("game/{file}")));
    }
    Snapshot::unchecked(sources, None)
}

/// By file, the rule, the range, the message and the related place of each.
type Told = BTreeMap<String, Vec<Value>>;

fn location(editor: &Editor, place: &Place) -> Value {
    let file = format!("game/{}", place.file);
    let text = editor.text(&file);
    let position = |offset: usize| editor.position(&text, text[..offset].trim_end_matches('\r').len());
    json!({"uri": editor.uri(&file), "range": {"start": position(place.span.start()), "end": position(place.span.end())}})
}

fn expected(editor: &Editor, mut issues: Vec<Issue>) -> Told {
    issues.sort_by(Issue::in_order);
    let mut told = Told::new();
    for issue in issues {
        let related = issue.related().map(|(place, _)| location(editor, place));
        let summary = json!([issue.rule(), location(editor, &issue.place)["range"], issue.message(), related]);
        told.entry(format!("game/{}", issue.file())).or_default().push(summary);
    }
    told
}

fn told(editor: &Editor) -> Told {
    let summary = |diagnostic: &Value| {
        let message = diagnostic["message"].as_str().unwrap().split("\nhelp: ").next();
        json!([diagnostic["code"], diagnostic["range"], message, diagnostic["relatedInformation"][0]["location"]])
    };
    editor.diagnostics.iter().map(|(file, all)| (file.clone(), all.iter().map(summary).collect())).collect()
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_diagnostics_after_random_edits_equal_a_cold_check(
        encoding in select(vec!["utf-8", "utf-16"]),
        messages in prop::collection::vec((select(FILES.to_vec()), prop::collection::vec(edits(), 1..4)), 1..16),
    ) {
        let mut editor = Editor::new(json!({"general": {"positionEncodings": [encoding]}}));
        let on_disk = load(editor.path("game")).unwrap();
        for (file, edits) in messages {
            let file = format!("game/{file}");
            if !editor.texts.contains_key(&file) {
                editor.open(&file);
            }
            let mut changes = Vec::new();
            for edit in edits {
                if let Some((bytes, new)) = splice_of(&edit, &editor.text(&file)) {
                    changes.push(editor.splice(&file, bytes, &new));
                }
            }
            editor.send_changes(&file, changes);
            prop_assert_eq!(told(&editor), expected(&editor, cold_check(&editor, &on_disk).quick_issues()));
        }
        let cold = cold_check(&editor, &on_disk);
        let with_slow_checks = expected(&editor, [cold.issues(), &run_slow_checks(&cold, NEVER_CANCELLED)].concat());
        editor.wait_until(|editor| told(editor) == with_slow_checks);
    }
}
