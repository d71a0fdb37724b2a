//! The answers in the protocol's terms, for editors that can do more or less.

use serde_json::{Value, json};

use super::editor::Editor;

const BLOCKS: &str = "game/blocks/a.ron";

fn able() -> Editor {
    Editor::new(json!({
        "general": {"positionEncodings": ["utf-16", "utf-8"]},
        "textDocument": {
            "completion": {"completionItem": {"snippetSupport": true}},
            "hover": {"contentFormat": ["markdown"]},
            "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
        },
    }))
}

#[test]
fn columns_are_in_utf16_or_in_utf8_where_that_is_offered() {
    for (mut editor, column) in [(Editor::plain(), 40), (able(), 43)] {
        editor.open_with(BLOCKS, "[(id: 900, key: \"a\", name: \"é🪟\", solid: 3)]");
        let diagnostic = &editor.diagnostics[BLOCKS][0];
        assert_eq!(diagnostic["range"]["start"]["character"], column + 1);
        assert_eq!(editor.text_in(BLOCKS, &diagnostic["range"]), "3");
    }
}

#[test]
fn a_diagnostic_has_its_rule_and_its_help() {
    let mut editor = Editor::plain();
    editor.open_with(BLOCKS, "[(id: 900, key: \"a\", nmae: \"A\")]");
    let diagnostic = &editor.diagnostics[BLOCKS][0];
    assert_eq!(diagnostic["code"], "unknown-field");
    assert_eq!(diagnostic["message"], "`nmae` is not a field of this block\nhelp: did you mean `name`?");
}

#[test]
fn a_new_definition_is_a_snippet_or_one_plain_line() {
    let new_text = |mut editor: Editor| {
        editor.open_with(BLOCKS, "[\nBl\n]");
        editor.request_at("completion", BLOCKS, "Bl", json!({}))["items"][0]["textEdit"]["newText"].clone()
    };
    assert_eq!(new_text(able()), "Block(\n    id: 34,\n    key: \"${1}\",\n    name: \"${2}\",\n),");
    assert_eq!(new_text(Editor::plain()), "Block(id: 34, key: \"\", name: \"\"),");
}

#[test]
fn a_name_in_a_hover_stays_text() {
    let hover = |mut editor: Editor| {
        editor.open_with(BLOCKS, "[(id: 900, key: \"a\", name: \"![x](y) <b>\")]");
        editor.request_at("hover", BLOCKS, "key: \"", json!({}))["contents"].clone()
    };
    assert_eq!(hover(able())["value"], "**!\\[x\\](y) \\<b\\>**\n\nBlock 900 in blocks/a.ron");
    assert_eq!(
        hover(Editor::plain()),
        json!({"kind": "plaintext", "value": "![x](y) <b>\n\nBlock 900 in blocks/a.ron"})
    );
}

#[test]
fn hints_definitions_and_references_have_their_places() {
    let mut editor = able();
    let text = "[(id: 900, key: \"a\", name: \"é\", composition: [(substance: \"gold\", moles: 10, role: Fixed)])]";
    editor.open_with(BLOCKS, text);
    let hints = editor.request_at("inlayHint", BLOCKS, "moles: 10", json!({}));
    assert_eq!(
        hints,
        json!([{"position": editor.position(text, text.find(", role").unwrap()), "label": "mol = 1.97 kg", "paddingLeft": true}])
    );

    let found = editor.request_at("definition", BLOCKS, "\"go", json!({}));
    assert_eq!(editor.text_in(&editor.file_of(&found["uri"]), &found["range"]), "gold");

    let mut count = |includes: bool| {
        let uses =
            editor.request_at("references", BLOCKS, "\"go", json!({"context": {"includeDeclaration": includes}}));
        uses.as_array()
            .unwrap()
            .iter()
            .filter(|found| found["uri"].as_str().unwrap().ends_with("substances.ron"))
            .count()
    };
    assert_eq!(count(false), 0);
    assert_eq!(count(true), crate::tests::fixture::STARTER.phases("gold").unwrap().len());
}

#[test]
fn the_symbols_of_a_file_include_a_definition_that_does_not_parse() {
    for mut editor in [Editor::plain(), able()] {
        editor.open_with(
            BLOCKS,
            "[(id: 900, key: \"a\", name: \"A\"),\n(id: 901, key: \"b\", na),\n(id: 902, key: \"\")]",
        );
        let symbols = editor.request_at("documentSymbol", BLOCKS, "", json!({}));
        let names: Vec<&Value> = symbols.as_array().unwrap().iter().map(|symbol| &symbol["name"]).collect();
        assert_eq!(names, ["a", "b"]);
    }
}
