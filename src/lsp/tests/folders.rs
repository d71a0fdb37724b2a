//! Which files are served, and where their text comes from.

use std::fs;

use serde_json::json;

use super::editor::Editor;

const BLOCKS: &str = "game/blocks.ron";
const ITEMS: &str = "game/items.ron";

#[test]
fn a_buffer_stands_in_for_its_file_until_it_is_closed() {
    let mut editor = Editor::plain();
    editor.open(ITEMS);
    editor.open(BLOCKS);
    editor.replace(BLOCKS, "key: \"glass\"", "key: \"pane\"");
    assert_eq!(editor.rules(), ["game/items.ron: unknown-reference"]);
    editor.close(BLOCKS);
    assert_eq!(editor.rules(), [""; 0]);
}

#[test]
fn a_file_that_is_saved_and_closed_at_once_does_not_go_back() {
    let mut editor = Editor::plain();
    editor.open(ITEMS);
    editor.open(BLOCKS);
    editor.replace(BLOCKS, "key: \"glass\"", "key: \"pane\"");
    editor.write(BLOCKS, editor.text(BLOCKS));
    editor.close(BLOCKS);
    assert_eq!(editor.rules(), ["game/items.ron: unknown-reference"]);
}

#[test]
fn changes_on_disk_are_followed_but_for_open_files() {
    let mut editor = Editor::plain();
    editor.open(ITEMS);
    editor.replace(ITEMS, "Glass", "Pane");
    editor.write(ITEMS, "[oops");
    editor.write("game/blocks/clé.ron", "[(id: 1, key: \"twin\", name: \"Twin\")]");
    editor.wait_until(|editor| editor.rules() == ["game/blocks/clé.ron: duplicate-id"]);
    fs::remove_dir_all(editor.path("game/blocks")).unwrap();
    editor.wait_until(|editor| editor.rules().is_empty());
}

#[test]
fn several_folders_are_served_apart_and_other_files_are_left_alone() {
    let mut editor = Editor::plain();
    editor.write("mod/items.ron", "[(id: 1, key: \"a\", name: \"A\", max_stack: 1, places: \"glass\")]");
    editor.write("assets/items.ron", "{\"sword\": 3}");
    for file in [ITEMS, "mod/items.ron", "assets/items.ron"] {
        editor.open(file);
    }
    editor.open_with("game/.backup/blocks/a.ron", "[oops");
    editor.open_with("scene.ron", "(oops");
    assert_eq!(editor.rules(), ["mod/items.ron: unknown-reference"]);
    assert_eq!(editor.request_at("hover", "assets/items.ron", "swo", json!({})), json!(null));

    editor.close("mod/items.ron");
    assert_eq!(editor.rules(), [""; 0]);
}

#[test]
fn a_file_that_is_not_on_disk_yet_joins_its_catalog() {
    let mut editor = Editor::plain();
    editor.open_with("game/items/new.ron", "[(id: 1, key: \"twin\", name: \"Twin\", max_stack: 1)]");
    let [diagnostic] = &editor.diagnostics["game/items/new.ron"][..] else { panic!("{:?}", editor.rules()) };
    let related = &diagnostic["relatedInformation"][0]["location"];
    assert_eq!(editor.file_of(&related["uri"]), ITEMS);
    assert_eq!(editor.text_in(ITEMS, &related["range"]), "1");
}

#[test]
fn the_folder_of_a_project_is_served_with_no_file_open() {
    let mut editor = Editor::plain();
    editor.write("game/items/broken.ron", "[");
    let project = json!([{"uri": editor.uri("game"), "name": "game"}]);
    editor.notify("workspace/didChangeWorkspaceFolders", json!({"event": {"added": project, "removed": []}}));
    assert_eq!(editor.rules(), ["game/items/broken.ron: syntax-error"]);
    assert_eq!(editor.request("workspace/symbol", json!({"query": "malachite_ore"}))[0]["name"], "malachite_ore");
    editor.notify("workspace/didChangeWorkspaceFolders", json!({"event": {"added": [], "removed": project}}));
    assert_eq!(editor.rules(), [""; 0]);
}

#[test]
fn a_folder_that_vanishes_is_told_of_once() {
    let mut editor = Editor::plain();
    editor.open(ITEMS);
    fs::rename(editor.path("game"), editor.path("moved")).unwrap();
    editor.wait_until(|editor| !editor.shown_messages.is_empty());
    editor.replace(ITEMS, "Glass", "Pane");
    let [message] = &editor.shown_messages[..] else { panic!("{:?}", editor.shown_messages) };
    assert!(message.contains("there is no folder"), "{message}");
}

#[test]
fn progression_and_scenarios_follow_and_do_not_flicker() {
    let mut editor = Editor::plain();
    let scenario = r#"[(key: "s", name: "S", add: [(substance: "gold", moles: 1)], at: 400,
        expect: [(substance: "gold", at_least_kg: 5)])]"#;
    editor.write("game/scenarios.ron", scenario);
    editor.open_with(
        "game/blocks/a.ron",
        "[(id: 900, key: \"b\", name: \"B\", occurs: (), tool: (kind: Axe, tier: 43))]",
    );
    assert_eq!(editor.rules(), [""; 0]);
    let expected = ["game/blocks/a.ron: unreachable", "game/scenarios.ron: scenario-failed"];
    editor.wait_until(|editor| editor.rules() == expected);

    editor.replace("game/blocks/a.ron", "[", "[\n\n");
    assert_eq!(editor.rules(), expected);
    assert_eq!(editor.diagnostics["game/blocks/a.ron"][0]["range"]["start"]["line"], 2);
}

#[test]
fn a_byte_order_mark_in_a_buffer_is_no_issue_and_a_bad_encoding_on_disk_still_is() {
    let mut editor = Editor::plain();
    editor.open_with("game/items/a.ron", "\u{FEFF}[(id: 900, key: \"a\", name: \"A\", max_stack: 0)]");
    assert_eq!(editor.rules(), ["game/items/a.ron: empty-stack"]);
    assert_eq!(editor.text_in("game/items/a.ron", &editor.diagnostics["game/items/a.ron"][0]["range"]), "0");
    editor.close("game/items/a.ron");

    editor.write("game/items/b.ron", b"[]\n// caf\xE9");
    editor.open_with("game/items/b.ron", "[]\n// café");
    assert_eq!(editor.rules(), ["game/items/b.ron: bad-encoding"]);
    assert_eq!(editor.diagnostics["game/items/b.ron"][0]["range"]["start"], json!({"line": 1, "character": 6}));
}

#[test]
fn a_file_with_very_many_issues_says_how_many_are_left_out() {
    let mut editor = Editor::plain();
    let items: String =
        (100..1103).map(|id| format!("(id: {id}, key: \"i{id}\", name: \"\", max_stack: 1),\n")).collect();
    editor.open_with("game/items/a.ron", &format!("[{items}]"));
    let diagnostics = &editor.diagnostics["game/items/a.ron"];
    assert_eq!(diagnostics.len(), 1001);
    assert!(diagnostics[1000]["message"].as_str().unwrap().contains("3 more issues"));
}

#[test]
fn a_buffer_that_the_disk_has_left_behind_says_so_and_holds_up_a_rename() {
    let mut editor = Editor::plain();
    editor.open(BLOCKS);
    editor.open(ITEMS);
    editor.write(ITEMS, format!("// Pulled\n{}", editor.text(ITEMS)));
    let refusal = editor.request_at("rename", BLOCKS, "key: \"gla", json!({"newName": "pane"}));
    assert!(refusal["message"].as_str().unwrap().contains("`items.ron` has changed on disk"));
    assert!(editor.diagnostics[ITEMS][0]["message"].as_str().unwrap().contains("reload"));

    editor.replace(ITEMS, "", "// Pulled\n");
    assert_eq!(editor.rules(), [""; 0]);
}

#[cfg(unix)]
#[test]
fn a_linked_file_that_is_open_by_its_real_path_is_edited_as_the_editor_has_it() {
    let mut editor = Editor::plain();
    editor.write("shared/all.ron", editor.text(ITEMS));
    fs::remove_file(editor.path(ITEMS)).unwrap();
    std::os::unix::fs::symlink(editor.path("shared"), editor.path("game/items")).unwrap();
    editor.open("shared/all.ron");
    editor.open(BLOCKS);
    editor.replace("shared/all.ron", "", "// Unsaved\n");
    let expected = editor.text("shared/all.ron").replace("places: \"glass\"", "places: \"pane\"");
    let edit = editor.request_at("rename", BLOCKS, "key: \"gla", json!({"newName": "pane"}));
    editor.apply(&edit);
    assert_eq!(editor.text("shared/all.ron"), expected);
    assert_eq!(editor.rules(), [""; 0]);
}

#[cfg(unix)]
#[test]
fn a_file_that_another_game_has_open_is_not_edited() {
    let mut editor = Editor::plain();
    editor.write("mod/blocks.ron", "[(id: 1, key: \"glass\", name: \"Glass\")]");
    std::os::unix::fs::symlink(editor.path(ITEMS), editor.path("mod/items.ron")).unwrap();
    editor.open(ITEMS);
    editor.open("mod/blocks.ron");
    let refusal = editor.request_at("rename", "mod/blocks.ron", "key: \"gla", json!({"newName": "pane"}));
    assert!(refusal["message"].as_str().unwrap().contains("is open by another path"));
}
