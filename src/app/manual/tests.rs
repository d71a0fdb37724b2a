use std::path::Path;

use super::blocks::{Block, plain_text};
use super::*;
use crate::core::check::topics::all_rules;

fn leads_somewhere(address: &Address) -> bool {
    match (page(&address.path), &address.anchor) {
        (Some(page), Some(anchor)) => page.sections.iter().any(|section| section.anchor == *anchor),
        (Some(_), None) => true,
        (None, Some(_)) => false,
        (None, None) => Path::new(env!("CARGO_MANIFEST_DIR")).join(&address.path).exists(),
    }
}

fn blocks_of(page: &Page) -> impl Iterator<Item = &Block> {
    page.sections.iter().flat_map(|section| &section.blocks)
}

fn pictures_in(block: &Block) -> Vec<&str> {
    match block {
        Block::Picture { path, .. } => vec![path],
        Block::List { items, .. } => items.iter().flatten().flat_map(pictures_in).collect(),
        Block::Quote(blocks) => blocks.iter().flat_map(pictures_in).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn every_link_and_anchor_leads_somewhere() {
    let mut followed = 0;
    let mut broken = Vec::new();
    for page in PAGES.iter() {
        for run in blocks_of(page).flat_map(Block::runs) {
            let Some(Target::Local(address)) = &run.style.link else { continue };
            followed += 1;
            if !leads_somewhere(address) {
                broken.push(format!("{} links to {address:?}", page.path));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
    assert!(followed > PAGES.len());
}

#[test]
fn every_picture_is_built_in_and_can_be_read() {
    let paths: Vec<_> = PAGES.iter().flat_map(blocks_of).flat_map(pictures_in).collect();
    assert!(!paths.is_empty());
    for path in paths {
        assert!(picture(path).is_some_and(|bytes| imagesize::blob_size(bytes).is_ok()), "{path}");
    }
}

#[test]
fn the_contents_hold_every_page_but_those_for_the_workshop_s_own_developers() {
    assert_eq!(contents().count(), CONTENTS.len());
    let paths = PAGES.iter().map(|page| page.path.as_str());
    let mut unlisted: Vec<_> = paths.filter(|path| path.starts_with("docs/") && !CONTENTS.contains(path)).collect();
    unlisted.sort_unstable();
    assert_eq!(unlisted, ["docs/architecture.md", "docs/measurements.md"]);
}

#[test]
fn every_rule_has_its_section() {
    for rule in all_rules() {
        assert!(leads_somewhere(&Address::of_rule(rule)), "{}", rule.name);
    }
}

#[test]
fn anchors_are_made_as_on_github() {
    let sections = markdown::sections("docs/a.md", "# `ids.lock`, (new)\n## Limits\n## Limits\n");
    let anchors: Vec<_> = sections.iter().map(|section| section.anchor.as_str()).collect();
    assert_eq!(anchors, ["idslock-new", "limits", "limits-1"]);
}

#[test]
fn a_link_is_seen_from_its_page() {
    let from_guide = |link| Target::of_link(GUIDE, link);
    assert_eq!(from_guide("#issues"), Target::Local(Address::within(GUIDE, "issues")));
    assert_eq!(from_guide("glossary.md#ore"), Target::Local(Address::within(GLOSSARY, "ore")));
    assert_eq!(from_guide("../README.md"), Target::Local(Address::top_of("README.md")));
}

#[test]
fn lists_and_tables_keep_their_parts() {
    let text = "# A\n3. one\n   ![Ore](images/ore.png)\n4. two\n\n| x | y |\n|---|---|\n| `1` | **2** |\n";
    let sections = markdown::sections(GUIDE, text);
    let [Block::List { first_number: Some(3), items }, Block::Table(table)] = &sections[0].blocks[..] else {
        panic!("{sections:?}")
    };
    assert_eq!(items.len(), 2);
    assert_eq!(items[0][1], Block::Picture { path: "docs/images/ore.png".to_owned(), caption: "Ore".to_owned() });
    let cells: Vec<_> = table.rows.iter().flatten().map(|cell| plain_text(cell)).collect();
    assert_eq!(cells, ["x", "y", "1", "2"]);
}

#[test]
fn a_search_finds_the_glossary_s_entry_before_any_mention() {
    let found = search("Gangue");
    let (page, section) = found[0];
    assert_eq!((page.path.as_str(), section.anchor.as_str()), (GLOSSARY, "gangue"));
    assert!(found.len() > 1);
}
