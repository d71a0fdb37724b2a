//! The pinned cases of every command, grouped as in `docs/command-line.md`. `pin.rs` says how to add one.
//!
//! They run on the frozen format-1 folder, so that a change to the starter catalogs changes no pin.

mod balancing;
mod calculating;
mod editing;
mod exchanging;
mod merging;
mod progression;
mod validating;

use std::fs;

use serde_json::Value;

use crate::folder::{DONE, Folder};
use crate::pin::pin_path;

const COMMANDS_WITHOUT_JSON: [&str; 3] = ["completions", "help", "lsp"];

#[test]
fn every_command_has_its_json_pinned() {
    let help = Folder::empty().run("--help", DONE).stdout;
    let commands = listed_commands(&help);
    assert!(commands.contains(&"check") && commands.contains(&"completions"), "{help}");
    for command in commands {
        if !COMMANDS_WITHOUT_JSON.contains(&command) {
            assert!(has_json_pin(command), "`{command}` has no pin: tests/cli/pin.rs says how to write one");
        }
    }
}

fn listed_commands(help: &str) -> Vec<&str> {
    let (_, list_and_rest) = help.split_once("Commands:\n").unwrap();
    let (list, _) = list_and_rest.split_once("\n\n").unwrap();
    list.lines().filter_map(|line| line.split_whitespace().next()).collect()
}

/// A refusal that prints no JSON does not count.
fn has_json_pin(command: &str) -> bool {
    let Ok(pins) = fs::read_dir(pin_path(command)) else { return false };
    for pin in pins {
        let text = fs::read_to_string(pin.unwrap().path()).unwrap();
        if let Ok(document) = serde_json::from_str::<Value>(&text)
            && document["stdout"].is_object()
        {
            return true;
        }
    }
    false
}
