//! Code actions and renames, applied as an editor would.

use std::fs;

use serde_json::{Value, json};

use super::editor::Editor;
use crate::core::workspace::save::Writer;
use crate::tests::fixture::STARTER;

const ITEMS: &str = "game/items/a.ron";

fn with_versions() -> Editor {
    Editor::new(json!({"workspace": {"workspaceEdit": {"documentChanges": true, "resourceOperations": ["create"]}}}))
}

impl Editor {
    fn actions_at(&mut self, file: &str, words: &str, only: Value) -> Vec<Value> {
        let context = json!({"context": {"diagnostics": [], "only": only}});
        self.request_at("codeAction", file, words, context).as_array().unwrap().clone()
    }

    #[track_caller]
    fn choose(&mut self, file: &str, words: &str, title: &str) {
        let actions = self.actions_at(file, words, Value::Null);
        let action = actions.iter().find(|action| action["title"].as_str().unwrap().contains(title));
        self.apply(&action.unwrap_or_else(|| panic!("{actions:#?}"))["edit"]);
    }
}

fn item(fields: &str) -> String {
    format!("[\r\n    (id: 900, key: \"a\", name: \"🪟\", {fields}),\r\n]\r\n")
}

#[test]
fn a_fix_and_an_allowance_change_only_their_own_bytes() {
    for mut editor in [Editor::plain(), with_versions()] {
        editor.open_with(ITEMS, &item("max_stack: 2, tool: (kind: Axe), icon: \"textures/stnoe.png\""));
        editor.choose(ITEMS, "stn", "Write `textures/stone.png`");
        editor.choose(ITEMS, "key", "Allow `stacking-tool`");
        let expected = "max_stack: 2, tool: (kind: Axe), icon: \"textures/stone.png\", allow: [\"stacking-tool\"]";
        assert_eq!(editor.text(ITEMS), item(expected));
        assert_eq!(editor.rules(), [""; 0]);
    }
}

#[test]
fn fix_all_makes_the_safe_fixes_of_one_file_and_those_that_they_uncover() {
    let mut editor = Editor::plain();
    editor.write("game/items/b.ron", "[,]");
    editor.open_with(ITEMS, &item("max_stack: “1”, icon: \"textures/Stone.png\", places: \"glas\""));
    let [action] = &editor.actions_at(ITEMS, "[", json!(["source.fixAll"]))[..] else { panic!("there is one") };
    editor.apply(&action["edit"]);
    assert_eq!(editor.text(ITEMS), item("max_stack: 1, icon: \"textures/stone.png\", places: \"glas\""));
    assert_eq!(editor.rules(), ["game/items/a.ron: unknown-reference", "game/items/b.ron: syntax-error"]);
    assert_eq!(editor.actions_at(ITEMS, "[", json!(["source"])), [json!(null); 0]);
}

#[test]
fn a_fix_that_needs_a_new_file_is_offered_only_to_an_editor_that_can_make_one() {
    let text = "[(id: 1, key: \"a\", name: \"A\", max_stack: 1, weight: 2.5)]";
    let mut plain = Editor::plain();
    plain.write("mod/items.ron", text);
    plain.open("mod/items.ron");
    assert_eq!(plain.actions_at("mod/items.ron", "wei", Value::Null), [json!(null); 0]);

    let mut editor = with_versions();
    editor.write("mod/items.ron", text);
    editor.open("mod/items.ron");
    editor.choose("mod/items.ron", "wei", "Declare");
    assert!(editor.text("mod/workshop.ron").contains("weight"));
    assert_eq!(editor.rules(), [""; 0]);
}

#[test]
fn a_rename_reaches_every_use_and_the_released_ids_and_writes_nothing() {
    for mut editor in [Editor::plain(), with_versions()] {
        editor.open("game/reactions.ron");
        let id = STARTER.phases("oxygen").unwrap()[0].id().0;
        // The watcher has not heard of this yet.
        editor.write("game/ids.lock", format!("# Released\nsubstance {id} oxygen Gas\n"));
        let range = editor.request_at("prepareRename", "game/reactions.ron", "\"oxy", json!({}));
        assert_eq!(editor.text_in("game/reactions.ron", &range), "oxygen");

        let edit = editor.request_at("rename", "game/reactions.ron", "\"oxy", json!({"newName": "air"}));
        editor.apply(&edit);
        assert_eq!(editor.rules(), [""; 0]);
        assert_eq!(editor.text("game/ids.lock"), format!("# Released\nsubstance {id} air Gas\n"));
        for file in ["game/reactions.ron", "game/substances.ron", "game/workshop.ron"] {
            let on_disk = fs::read_to_string(editor.path(file)).unwrap();
            assert_eq!(editor.text(file), on_disk.replace("\"oxygen\"", "\"air\""));
        }
    }
}

#[test]
fn an_edit_names_the_version_that_it_is_for() {
    let mut editor = with_versions();
    editor.open("game/items.ron");
    editor.replace("game/items.ron", "Glass", "Pane");
    let edit = editor.request_at("rename", "game/items.ron", "places: \"gla", json!({"newName": "pane"}));
    let versions: Vec<_> =
        edit["documentChanges"].as_array().unwrap().iter().map(|change| &change["textDocument"]["version"]).collect();
    assert_eq!(versions, [&Value::Null, &json!(editor.version)]);
}

#[test]
fn a_rename_that_would_do_harm_is_refused_with_its_reason() {
    let mut editor = Editor::plain();
    editor.open("game/blocks.ron");
    let refusal = |editor: &mut Editor, words: &str, new_name: &str| {
        let error = editor.request_at("rename", "game/blocks.ron", words, json!({"newName": new_name}));
        error["message"].as_str().unwrap().to_owned()
    };
    assert_eq!(refusal(&mut editor, "key: \"gla", "sand"), "the key `sand` is taken");
    assert!(refusal(&mut editor, "key: \"gla", "Pane Glass").contains("is not a key"));
    assert!(refusal(&mut editor, "name: \"Gla", "pane").contains("only a key"));
    editor.write(ITEMS, "[(id: 900, key: \"a\", places: \"glass\" oops)]");
    assert!(refusal(&mut editor, "key: \"gla", "pane").contains("mend that first"));
    editor.write(ITEMS, "[]");
    editor.write("game/ids.lock", b"# caf\xE9\nblock 900 glass\n");
    editor.replace("game/blocks.ron", &format!("id: {},", STARTER.block("glass").unwrap().id().0), "id: 900,");
    assert!(refusal(&mut editor, "key: \"gla", "pane").contains("is not UTF-8"));
}

#[test]
fn no_edit_is_made_to_a_text_that_the_editor_may_count_otherwise() {
    let mut editor = Editor::plain();
    editor.open("game/blocks.ron");
    let rename =
        |editor: &mut Editor| editor.request_at("rename", "game/blocks.ron", "key: \"gla", json!({"newName": "pane"}));
    editor.write(ITEMS, "[\n\r\r\n(id: 900, key: \"a\", name: \"A\", max_stack: 1, places: \"glass\")]");
    assert!(rename(&mut editor)["message"].as_str().unwrap().contains("carriage return"));
    editor.write(ITEMS, "[]");

    editor.notify("textDocument/didChange", json!({"textDocument": {"uri": editor.uri("game/blocks.ron")}}));
    assert_eq!(editor.shown_messages.len(), 1);
    assert!(rename(&mut editor)["message"].as_str().unwrap().contains("open it again"));
    editor.open("game/blocks.ron");
    assert!(rename(&mut editor)["changes"].is_object());
}

#[test]
fn no_rename_is_made_while_another_program_saves() {
    let mut editor = Editor::plain();
    editor.open("game/blocks.ron");
    let _writer = Writer::begin(&editor.path("game")).unwrap();
    let refusal = editor.request_at("rename", "game/blocks.ron", "key: \"gla", json!({"newName": "pane"}));
    assert!(refusal["message"].as_str().unwrap().contains("try again"));
}
