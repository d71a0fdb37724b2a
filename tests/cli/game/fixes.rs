//! A script that reads an issue's span, and applies its fix.

use serde_json::{Value, json};

use crate::folder::{DONE, Folder, REFUSED};

const FAULTY: &str =
    "[\r\n    Item(id: 90, name: \"Мергель\", key: \"lump\", max_stack: 64, places: \"marll\"),\r\n]\r\n";

#[test]
fn a_span_holds_the_fault_and_the_edits_of_its_fix_mend_it() {
    let folder = Folder::format_1();
    folder.write("items/new.ron", FAULTY);
    let snapshot = voxel_workshop::load(folder.path("")).unwrap();
    let issue = snapshot.issues().iter().find(|issue| issue.file() == "items/new.ron").unwrap();
    assert_eq!(&FAULTY[issue.span()], "\"marll\"");
    assert_eq!(issue.end_line(), 2);
    assert_eq!(issue.end_column() - issue.column(), 7);

    let fix = &issue.fixes()[0];
    assert_eq!(fix.title(), "Write `marl`");
    assert!(!fix.is_safe());
    let mut mended = FAULTY.to_owned();
    for edit in snapshot.edits_of(issue, fix).unwrap().iter().rev() {
        assert_eq!(edit.file(), "items/new.ron");
        mended.replace_range(edit.span(), edit.text());
    }
    assert_eq!(mended, FAULTY.replace("marll", "marl"));

    let printed: Value = serde_json::from_str(&folder.run("check --format json", REFUSED).stdout).unwrap();
    let in_json = printed["issues"].as_array().unwrap().iter().find(|issue| issue["file"] == "items/new.ron").unwrap();
    assert_eq!(in_json["end_column"], issue.end_column());
    let edit = &in_json["fixes"][0]["edits"][0];
    let line: Vec<_> = FAULTY.lines().nth(1).unwrap().chars().collect();
    let index_of = |column: &Value| column.as_u64().unwrap() as usize - 1;
    let before = String::from_iter(&line[..index_of(&edit["column"])]);
    let after = String::from_iter(&line[index_of(&edit["end_column"])..]);
    assert_eq!(edit["line"], json!(2));
    assert_eq!(Some(&*format!("{before}{}{after}", edit["text"].as_str().unwrap())), mended.lines().nth(1));

    folder.write("items/new.ron", &mended);
    folder.run("check", DONE);
    assert_eq!(voxel_workshop::load(folder.path("")).unwrap().edits_of(issue, fix), None);
}
