//! `export --watch`, as a game's tools would follow it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::folder::{BAD_USAGE, Folder, REFUSED};

/// Only a failing test ever waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Watching {
    program: Child,
    events: Receiver<Value>,
}

impl Watching {
    fn start(folder: &Folder, arguments: &str) -> Self {
        let line = format!("export --watch --format json {arguments}");
        let mut program = folder.command(&line).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(program.stdout.take().unwrap()).lines();
        let (sender, events) = mpsc::channel();
        thread::spawn(move || {
            for line in lines.map_while(Result::ok) {
                let _ = sender.send(serde_json::from_str(&line).unwrap());
            }
        });
        Self { program, events }
    }

    /// Passes over the events of other kinds.
    #[track_caller]
    fn next(&self, kind: &str) -> Value {
        loop {
            let event = self.events.recv_timeout(PATIENCE).unwrap();
            if event["event"] == kind {
                return event;
            }
        }
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}

#[test]
fn the_last_good_export_outlasts_errors_and_the_folder() {
    let folder = Folder::format_1();
    let watching = Watching::start(&folder, "--to json --out game.json");
    let exported = json!({"event": "exported", "files": ["game.json"], "images": [], "images_replaced": [], "images_left_out": []});
    assert_eq!(watching.next("exported"), exported);
    assert_eq!(watching.next("checked"), json!({"event": "checked", "failing_scenarios": [], "placeholder_rates": []}));
    let first = folder.read("../game.json");

    folder.replace("blocks/ores/lime.ron", "moles: 9", "moles: -9");
    let blocked = watching.next("blocked");
    assert_eq!(blocked["errors"], 1);
    assert!(blocked["messages"][0].as_str().unwrap().contains("lime.ron"));
    assert_eq!(folder.read("../game.json"), first);

    folder.replace("blocks/ores/lime.ron", "moles: -9", "moles: 9");
    assert_eq!(watching.next("unchanged")["files"], json!([]));

    let catalogs = folder.path("").parent().unwrap().join("catalogs");
    let away = catalogs.with_file_name("away");
    fs::rename(&catalogs, &away).unwrap();
    watching.next("blocked");
    fs::write(away.join("items/more.ron"), r#"[Item(id: 7, key: "pick", name: "Pick", max_stack: 1)]"#).unwrap();
    fs::rename(&away, &catalogs).unwrap();
    watching.next("exported");
    assert!(folder.read("../game.json").contains(r#""Pick""#));
}

#[test]
fn a_failed_write_is_tried_again_without_another_save() {
    let folder = Folder::format_1();
    fs::create_dir(folder.path("../game.json")).unwrap();
    let watching = Watching::start(&folder, "--to json --out game.json");
    assert_eq!(watching.next("failed")["message"], "game.json cannot be written: it is not a regular file");

    fs::remove_dir(folder.path("../game.json")).unwrap();
    assert_eq!(watching.next("exported")["files"], json!(["game.json"]));
}

/// The watcher takes note of a stray `.ron` file, so this export does count as a change of the folder.
#[test]
fn an_export_into_the_catalog_folder_does_not_set_off_another() {
    let folder = Folder::format_1();
    let watching = Watching::start(&folder, "--to json --out catalogs/baked.ron");
    watching.next("exported");
    assert_eq!(watching.next("unchanged")["files"], json!([]));
}

#[test]
fn a_repainted_image_is_copied_without_touching_the_export() {
    let folder = Folder::starter();
    let watching = Watching::start(&folder, "--to json --out game/game.json --images game");
    watching.next("exported");

    let repainted = fs::read(folder.path("icons/cupel.png")).unwrap();
    folder.write("icons/flask.png", &repainted);
    let event = watching.next("exported");
    assert_eq!(event["images"], json!(["icons/flask.png"]));
    assert_eq!(event["files"], json!([]));
    assert_eq!(fs::read(folder.path("../game/icons/flask.png")).unwrap(), repainted);
}

#[test]
fn what_no_save_can_mend_ends_the_watch() {
    let folder = Folder::starter();
    folder.run("export --watch --to json --out catalogs/blocks.ron", REFUSED);
    folder.run("export --watch --to json --out game.json --images catalogs/copies", REFUSED);
    folder.run("-C nowhere export --watch --to json --out game.json", BAD_USAGE);
}
