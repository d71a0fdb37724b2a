//! An export that follows the saves writes only what has changed, and its images harm nothing.

use std::fs;
use std::path::PathBuf;
use std::thread;

use tempfile::TempDir;

use crate::core::exchange::export::ExportTarget;
use crate::core::workspace::export::{ExportWriteError, Rewriting, replace_in_turn};
use crate::core::workspace::exporter::{ExportReport, ExportRequest, Exporter, NotExported};
use crate::core::workspace::folder::load;
use crate::core::workspace::listing::stamp;
use crate::core::workspace::starter;

const FLASK: &str = "icons/flask.png";

/// The starter in `catalogs`, and an export of it to `game.json`.
struct Studio {
    scratch: TempDir,
    exporter: Exporter,
}

impl Studio {
    fn with_images_in(image_folder: &str) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let catalogs = scratch.path().join("catalogs");
        starter::write(&catalogs).unwrap();
        let request = ExportRequest {
            target: ExportTarget::Json,
            out: scratch.path().join("game.json"),
            images: Some(scratch.path().join(image_folder)),
        };
        Self { exporter: Exporter::new(request, Some(&catalogs)), scratch }
    }

    fn path(&self, relative: &str) -> PathBuf {
        self.scratch.path().join(relative)
    }

    fn read(&self, relative: &str) -> Vec<u8> {
        fs::read(self.path(relative)).unwrap()
    }

    fn write(&self, relative: &str, content: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn replace(&self, relative: &str, old: &str, new: &str) {
        let text = String::from_utf8(self.read(relative)).unwrap();
        assert!(text.contains(old), "{relative} has no {old}");
        self.write(relative, text.replacen(old, new, 1));
    }

    fn export(&mut self) -> Result<ExportReport, NotExported> {
        let snapshot = load(self.path("catalogs")).unwrap();
        self.exporter.bring_up_to_date(&snapshot)
    }

    #[track_caller]
    fn refusal(&mut self) -> ExportWriteError {
        let Err(NotExported::Writing(error)) = self.export() else { panic!("it was not refused") };
        assert!(!self.path("game.json").exists());
        error
    }
}

#[test]
fn only_what_has_changed_is_written_again() {
    let mut studio = Studio::with_images_in("art");
    studio.write("catalogs/icons/unused.png", studio.read("catalogs/icons/cupel.png"));
    studio.write("art/icons/theirs.png", "the game's own");
    assert!(studio.export().unwrap().images.copied.contains(&FLASK.to_owned()));
    assert!(!studio.path("art/icons/unused.png").exists());

    let stamps = |studio: &Studio| {
        ["game.json", "art/icons/cupel.png"].map(|file| stamp(&studio.path(file).metadata().unwrap()))
    };
    let before = stamps(&studio);
    studio.replace("catalogs/items.ron", "Item(", "/* A comment */ Item(");
    studio.write("catalogs/icons/cupel.png", studio.read("catalogs/icons/cupel.png"));
    assert!(!studio.export().unwrap().has_changed_anything());

    studio.write("catalogs/icons/flask.png", studio.read("catalogs/textures/stone.png"));
    fs::remove_file(studio.path("art/icons/crucible.png")).unwrap();
    assert_eq!(studio.export().unwrap().images.copied, ["icons/crucible.png", FLASK]);
    assert_eq!(studio.read("art/icons/flask.png"), studio.read("catalogs/textures/stone.png"));
    assert_eq!(stamps(&studio), before);
    assert_eq!(studio.read("art/icons/theirs.png"), b"the game's own");
}

#[test]
fn the_images_of_own_fields_and_their_defaults_are_copied_as_the_export_spells_them() {
    let mut studio = Studio::with_images_in("art");
    for name in ["plain.png", "fancy.png"] {
        studio.write(&format!("catalogs/cards/{name}"), studio.read("catalogs/icons/cupel.png"));
    }
    let declaration = r#"fields: [(on: Item, name: "card", type: Image, default: "cards/plain.png"),"#;
    studio.replace("catalogs/workshop.ron", "fields: [", declaration);
    let item = r#"[(id: 900, key: "ace", name: "Ace", max_stack: 1, custom: (card: "./icons/../cards/Fancy.png"))]"#;
    studio.write("catalogs/items/more.ron", item);

    let copied = studio.export().unwrap().images.copied;
    assert_eq!(copied[..2], ["cards/Fancy.png", "cards/plain.png"]);
    assert!(String::from_utf8(studio.read("game.json")).unwrap().contains(r#""cards/Fancy.png""#));
}

#[test]
fn only_an_image_that_another_put_there_is_named_as_replaced() {
    let mut studio = Studio::with_images_in("art");
    studio.write("art/icons/flask.png", "the game's own");
    studio.write("art/icons/cupel.png", studio.read("catalogs/icons/cupel.png"));
    assert_eq!(studio.export().unwrap().images.replaced, [FLASK]);

    studio.write("catalogs/icons/flask.png", studio.read("catalogs/textures/stone.png"));
    let images = studio.export().unwrap().images;
    assert_eq!(images.copied, [FLASK]);
    assert!(images.replaced.is_empty());
}

#[test]
fn a_folder_that_has_gone_is_waited_for() {
    let mut studio = Studio::with_images_in("project/art");
    let catalogs = studio.path("catalogs");
    studio.exporter.request.set_up(&load(&catalogs).unwrap(), &catalogs).unwrap();
    fs::rename(studio.path("project"), studio.path("renamed")).unwrap();
    assert!(matches!(studio.refusal(), ExportWriteError::FolderGone(_)));
    assert!(!studio.path("project").exists());

    fs::rename(studio.path("renamed"), studio.path("project")).unwrap();
    assert!(studio.export().unwrap().images.copied.contains(&FLASK.to_owned()));
}

#[test]
fn a_damaged_image_leaves_its_last_copy() {
    let mut studio = Studio::with_images_in("art");
    studio.export().unwrap();
    let whole = studio.read("catalogs/icons/flask.png");
    studio.write("catalogs/icons/flask.png", &whole[..60]);
    assert_eq!(studio.export().unwrap().images.left_out, [FLASK]);
    assert_eq!(studio.read("art/icons/flask.png"), whole);
}

#[test]
fn the_export_waits_for_its_images() {
    let mut studio = Studio::with_images_in("art");
    fs::create_dir_all(studio.path("art/icons/flask.png")).unwrap();
    assert!(studio.export().unwrap_err().may_pass());
    assert!(!studio.path("game.json").exists());
}

#[test]
fn images_are_never_copied_into_a_catalog_folder() {
    for image_folder in ["catalogs", "catalogs/copies", "art/../catalogs/icons", "other", "split/art"] {
        let mut studio = Studio::with_images_in(image_folder);
        studio.write("other/items.ron", "[]");
        studio.write("other/icons/flask.png", "their flask");
        studio.write("split/blocks/ores.ron", "[]");
        fs::create_dir(studio.path("art")).unwrap();
        assert!(matches!(studio.refusal(), ExportWriteError::AmongCatalogImages { .. }), "{image_folder}");
        assert_eq!(studio.read("other/icons/flask.png"), b"their flask");
    }
}

#[test]
fn a_folder_of_images_named_blocks_is_no_catalog() {
    let mut studio = Studio::with_images_in("art");
    studio.write("art/blocks/dirt.png", "the game's own");
    assert!(studio.export().unwrap().images.copied.contains(&FLASK.to_owned()));
}

#[test]
#[cfg(unix)]
fn no_link_leads_a_copy_out_of_its_folder_or_onto_an_original() {
    use std::os::unix::fs::symlink;

    let mut studio = Studio::with_images_in("art");
    studio.write("private/flask.png", "a photograph");
    fs::create_dir(studio.path("art")).unwrap();
    symlink(studio.path("private"), studio.path("art/icons")).unwrap();
    assert!(matches!(studio.refusal(), ExportWriteError::OutOfImageFolder { .. }));
    assert_eq!(studio.read("private/flask.png"), b"a photograph");

    let mut studio = Studio::with_images_in("art");
    fs::create_dir(studio.path("art")).unwrap();
    fs::rename(studio.path("catalogs/icons"), studio.path("art/icons")).unwrap();
    symlink(studio.path("art/icons"), studio.path("catalogs/icons")).unwrap();
    assert!(matches!(studio.refusal(), ExportWriteError::AmongCatalogImages { .. }));
}

#[test]
fn two_exports_to_one_file_never_show_a_part_of_it() {
    const LENGTH: usize = 300_000;
    const ROUNDS: usize = 20;

    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("game.json");
    let write_and_read = |letter: u8| {
        for _ in 0..ROUNDS {
            replace_in_turn(vec![(path.clone(), vec![letter; LENGTH])], Rewriting::All).unwrap();
            assert_eq!(fs::read(&path).unwrap().len(), LENGTH);
        }
    };
    thread::scope(|scope| {
        scope.spawn(|| write_and_read(b'a'));
        write_and_read(b'b');
    });
}
