//! A window and a model that start alike, and the check that they still are.

use std::fs;

use super::blocks::{BlockField, block_text, blocks_in, file_text, item_text};
use super::meant::Meant;
use crate::app::journeys::driver::Designer;

const FIRST_IDS: [u32; 3] = [1, 2, 3];
/// Blocks that are added outside have ids from here on. No item names them, so they can be deleted.
pub(super) const FIRST_OUTSIDE_ID: u32 = 100;

pub(super) struct Trial {
    pub designer: Designer,
    pub meant: Meant,
    /// Counts up, so that no two values are alike.
    serial: u32,
}

impl Trial {
    pub fn start() -> Self {
        let designer = Designer::start_after(|folder| {
            fs::write(folder.join("blocks.ron"), file_text(&FIRST_IDS.map(block_text))).unwrap();
            fs::write(folder.join("items.ron"), file_text(&FIRST_IDS.map(item_text))).unwrap();
            for file in ["scenarios.ron", "recipes.ron", "workshop.ron"] {
                fs::remove_file(folder.join(file)).unwrap();
            }
        });
        let meant = Meant::new(blocks_in(&designer.on_disk()), FIRST_IDS[0]);
        Self { designer, meant, serial: 1 }
    }

    pub fn new_number(&mut self) -> u32 {
        self.serial += 1;
        self.serial
    }

    /// A key or a name ends in a letter, so that a digit typed after it cannot make it equal to a later one.
    pub fn new_value(&mut self, field: &BlockField) -> String {
        let number = self.new_number();
        match field {
            BlockField::Key => format!("key{number}x"),
            BlockField::Name => format!("Name {number}x"),
            BlockField::Tier | BlockField::Moles(_) => number.to_string(),
        }
    }

    pub fn assert_agreement(&self) {
        let Self { designer, meant, .. } = self;
        assert_eq!(blocks_in(&designer.with_typing_settled()), meant.working, "in the window");
        assert_eq!(blocks_in(&designer.on_disk()), meant.disk, "on disk");
        assert!(!designer.shows("Changed here and on disk"));
        if meant.working != meant.disk {
            assert!(designer.shows("● Unsaved changes"));
        }
        let heading = match meant.selected_block() {
            Some(_) => format!("Block {}", meant.selected),
            None if meant.working.is_empty() => "No blocks yet".to_owned(),
            None => "No block selected".to_owned(),
        };
        assert!(designer.has_label(&heading), "{heading} is not on show");
    }
}
