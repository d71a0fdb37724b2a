//! A definition keeps its comments, and follows the manner of the file that it joins.

use super::{catalogs, game, import};
use crate::tests::fixture::text_of;

/// The text of `ours` after it has taken the block `b` from `theirs`.
fn joined(ours: &str, theirs: &str) -> String {
    let done = import(&game(catalogs(&[("blocks.ron", theirs)])), &catalogs(&[("blocks.ron", ours)]), &["b"]);
    text_of(&done.after, "blocks.ron").to_owned()
}

#[test]
fn its_own_comments_come_in_this_file_s_indentation_and_line_ends() {
    let theirs = "// The file\n[\n  Block(id: 5, key: \"x\", name: \"X\"), // Of x\n  // Above\n  Block(\n    id: 1, // Inside\n    \
                  key: \"b\", name: \"B\", notes: \"one\n  two\",\n  ), // Behind\n  // Below\n]";
    let ours = "[\r\n\tBlock(id: 1, key: \"a\", name: \"A\"),\r\n]\r\n";
    let added = "\t// Above\r\n\t// Behind\r\n\tBlock(\r\n\t\tid: 2, // Inside\r\n\t\tkey: \"b\", name: \"B\", notes: \"one\\n  two\",\r\n\t),\r\n";
    assert_eq!(joined(ours, theirs), ours.replace("]\r\n", &format!("{added}]\r\n")));
}

#[test]
fn options_are_written_as_this_file_writes_them() {
    let bare = r#"[(id: 2, key: "b", name: "B", tool: (kind: Axe), notes: "n")]"#;
    let spelled_out = r#"[(id: 2, key: "b", name: "B", tool: Some((kind: Axe)), notes: Some("n"))]"#;
    let unwrapped = r#"#![enable(unwrap_variant_newtypes)] [(id: 2, key: "b", name: "B", tool: Some(kind: Axe), notes: Some("n"))]"#;
    let styles = [bare, spelled_out, unwrapped];
    for our_style in styles {
        let entry = our_style.rsplit_once('[').unwrap().1;
        let ours = our_style.replace("id: 2", "id: 1").replace("\"b\"", "\"a\"");
        for theirs in styles {
            let text = joined(&ours, theirs);
            assert!(text.ends_with(entry), "{theirs} became {text}");
        }
    }
}

#[test]
fn a_comment_inside_an_option_that_is_dropped_stays() {
    let text = joined("[]", "[(id: 2, key: \"b\", name: \"B\", notes: Some( /* Why */ \"n\" // And\n))]");
    assert!(text.contains("/* Why */") && text.contains("// And"), "{text}");
}
