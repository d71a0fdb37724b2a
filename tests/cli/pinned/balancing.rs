//! The pins of `list` and `adjust`.

use crate::folder::{BAD_USAGE, DONE, Folder, REFUSED};

#[test]
fn list() {
    let folder = Folder::format_1();
    folder.pin_json_and_text("all", "list blocks", DONE);
    folder.pin_json_and_text("phases", "list substance --where element=H", DONE);
    folder.pin_json_and_text("no-ids", "list scenario", DONE);
    folder.pin_json_and_text("nothing", "list item --where zzz", DONE);
    folder.pin_json("words", "list block --where 'calcium composition.role=Gangue'", DONE);
    folder.pin_json("bad-filter", "list block --where 'ore tool.teir=1'", REFUSED);
}

#[test]
fn adjust() {
    let folder = Folder::format_1();
    let before = folder.read("blocks/ores/lime.ron");
    let gangue = "adjust block composition.moles --where composition.role=Gangue";
    folder.pin_json_and_text("dry-run", &format!("{gangue} --times 1.1 --dry-run"), DONE);
    folder.pin_json("adds-an-error", &format!("{gangue} --plus -1000"), REFUSED);
    folder.pin_json("fraction", "adjust item max_stack --times 1.01", REFUSED);
    folder.pin_json("id", "adjust block id --plus 1", REFUSED);
    folder.pin_json("unknown-field", "adjust block composition.mols --times 2", REFUSED);
    folder.pin_json_and_text("nothing", "adjust block solid --where zzz --to false", DONE);
    folder.run(&format!("{gangue} --times 2 --plus 1"), BAD_USAGE);
    folder.run(&format!("{gangue} --times NaN"), BAD_USAGE);
    folder.run(gangue, BAD_USAGE);
    assert_eq!(folder.read("blocks/ores/lime.ron"), before);

    folder.pin_json("rounded", "adjust item max_stack --times 1.01 --round up", DONE);
    folder.pin_json("rows", &format!("{gangue} --times 1.1"), DONE);
    folder.pin_file("adjust/lime.ron", "blocks/ores/lime.ron");
}
