//! The language server as a process of its own, from a keystroke to its answer, against a cold check.

use std::fs;
use std::time::Duration;

use serde_json::json;
use voxel_workshop::internals::Reloader;

use crate::language_client::{LanguageClient, OpenFile, Position};
use crate::timing::{median, median_time, print_ratio, time};
use crate::workload::{Health, LARGE, Layout, Workload, WorkloadKind};

const RUNS: usize = 41;
const COLD_RUNS: usize = 9;
/// As multiples of a cold check.
const VALUE_GOAL: f64 = 0.02;
const KEY_GOAL: f64 = 0.1;
const REQUEST_GOAL: f64 = 0.02;
const EDITS_FOR_MEMORY: usize = 10_000;
/// As a multiple of the memory after the first edit.
const MEMORY_GOAL: f64 = 1.2;

/// A stretch of one line that is typed over, and back again. The first makes an issue, and the second mends it.
struct Keystroke {
    what: &'static str,
    kind: WorkloadKind,
    /// Where the line's own definition is, or the line itself.
    after: &'static str,
    old: &'static str,
    new: &'static str,
    goal: f64,
}

const KEYSTROKES: [Keystroke; 8] = {
    use WorkloadKind::{Block, Reaction, Substance};
    let substance = "id: 51,";
    [
        Keystroke {
            what: "a substance's name",
            kind: Substance,
            after: substance,
            old: "Mineral 50",
            new: "",
            goal: VALUE_GOAL,
        },
        Keystroke {
            what: "a substance's formula",
            kind: Substance,
            after: substance,
            old: "Cu2",
            new: "Cu3",
            goal: VALUE_GOAL,
        },
        Keystroke {
            what: "a quote in a substance",
            kind: Substance,
            after: substance,
            old: "Generated\"",
            new: "G",
            goal: VALUE_GOAL,
        },
        Keystroke { what: "a coefficient", kind: Reaction, after: "id: 51,", old: "-1", new: "-12", goal: VALUE_GOAL },
        Keystroke {
            what: "a block's substance",
            kind: Block,
            after: "id: 51,",
            old: "mineral_50",
            new: "min",
            goal: VALUE_GOAL,
        },
        Keystroke {
            what: "a substance's key",
            kind: Substance,
            after: substance,
            old: "mineral_50",
            new: "min",
            goal: KEY_GOAL,
        },
        Keystroke {
            what: "a substance's id",
            kind: Substance,
            after: "id: 50,",
            old: "id: 51",
            new: "id: 5",
            goal: KEY_GOAL,
        },
        Keystroke { what: "a block's key", kind: Block, after: "id: 51,", old: "ore_50", new: "o", goal: KEY_GOAL },
    ]
};

pub fn run() {
    for layout in Layout::ALL {
        let workload = Workload::new(LARGE, layout, Health::Clean);
        let cold = median_time(COLD_RUNS, || Reloader::cold(workload.path()).unwrap());
        let mut client = LanguageClient::start();
        for keystroke in &KEYSTROKES {
            let mut file = client.open(workload.first_file(keystroke.kind));
            let times = (0..RUNS + 1).map(|run| time(|| type_over(&mut client, &mut file, keystroke, run))).collect();
            print_ratio(&format!("{} / cold check, {layout}", keystroke.what), median(times), cold, keystroke.goal);
        }
        for (what, duration) in time_requests(&mut client, &workload) {
            print_ratio(&format!("{what} / cold check, {layout}"), duration, cold, REQUEST_GOAL);
        }
        print_memory(&workload, layout);
    }
}

fn type_over(client: &mut LanguageClient, file: &mut OpenFile, keystroke: &Keystroke, run: usize) {
    let Keystroke { after, old, new, .. } = keystroke;
    let makes_issue = run.is_multiple_of(2);
    let start = file.find(after, old);
    let issue_count =
        if makes_issue { client.replace(file, start, old, new) } else { client.replace(file, start, new, old) };
    assert_eq!(issue_count > 0, makes_issue, "{}", keystroke.what);
}

/// Each follows a keystroke, as it would in an editor, so that it finds nothing ready from the run before.
fn time_requests(client: &mut LanguageClient, workload: &Workload) -> Vec<(&'static str, Duration)> {
    use WorkloadKind::{Block, Reaction};
    let requests = [
        ("completing a key", "completion", Block, "al_50"),
        ("completing a key that few hold", "completion", Block, "\", moles"),
        ("completing a field", "completion", Block, "name:"),
        ("completing a definition", "completion", Block, "  // Ore 51"),
        ("hovering over a substance", "hover", Block, "mineral_50"),
        ("hovering over an ore", "hover", Block, "ore_50"),
        ("hovering over a reaction", "hover", Reaction, "change_50"),
    ];
    let mut durations = Vec::new();
    for (what, method, kind, words) in requests {
        let mut file = client.open(workload.first_file(kind));
        let position = file.find("id: 51,", words);
        let mut times = Vec::new();
        for _ in 0..RUNS {
            let start = file.find("id: 7,", "\",");
            client.replace(&mut file, start, "", "x");
            let params = json!({"textDocument": {"uri": file.uri}, "position": position.to_json()});
            times
                .push(time(|| assert!(!client.request(&format!("textDocument/{method}"), params).is_null(), "{what}")));
        }
        durations.push((what, median(times)));
    }
    durations
}

/// The edits go through the definitions of the largest file, and each tenth is of a key. Only Linux reports memory.
fn print_memory(workload: &Workload, layout: Layout) {
    let path = workload.first_file(WorkloadKind::Substance);
    let text = fs::read_to_string(path).unwrap();
    let key_lines: Vec<_> = (0..).zip(text.lines()).filter(|(_, line)| line.contains("key: ")).collect();
    let mut client = LanguageClient::start();
    let mut file = client.open(path);
    let mut after_first = f64::NAN;
    for edit in 0..EDITS_FOR_MEMORY {
        let pair = edit / 2;
        let (key_line, written) = key_lines[pair * 37 % key_lines.len()];
        let is_of_key = pair.is_multiple_of(10);
        let start = Position {
            line: if is_of_key { key_line } else { key_line + 1 },
            column: written.find('"').unwrap() + if is_of_key { 1 } else { 2 },
        };
        if edit.is_multiple_of(2) {
            client.replace(&mut file, start, "", "x");
        } else {
            client.replace(&mut file, start, "x", "");
        }
        if edit == 0 {
            after_first = client.resident_mib();
        }
    }
    let after_last = client.resident_mib();
    let ratio = after_last / after_first;
    println!(
        "  memory after {EDITS_FOR_MEMORY} edits, {layout}: {after_last:.0} MiB / {after_first:.0} MiB = {ratio:.2}× (goal ≤ {MEMORY_GOAL}×)"
    );
}
