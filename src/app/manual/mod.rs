//! The manual: the pages of `docs/`, built into the program so that they match its version and need no network.

mod address;
pub(super) mod blocks;
mod markdown;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

pub(super) use self::address::{Address, Target};
use self::blocks::Section;

pub(super) const TUTORIAL: &str = "docs/tutorial.md";
pub(super) const GUIDE: &str = "docs/guide.md";
pub(super) const GLOSSARY: &str = "docs/glossary.md";

/// The pages for designers, in the order of reading. The others are reached only by links.
const CONTENTS: [&str; 16] = [
    TUTORIAL,
    GUIDE,
    GLOSSARY,
    "docs/installing.md",
    "docs/editors.md",
    "docs/progression.md",
    "docs/substances.md",
    "docs/own-fields.md",
    "docs/balancing.md",
    "docs/spreadsheets.md",
    "docs/teamwork.md",
    "docs/engines.md",
    address::RULES,
    "docs/format.md",
    "docs/models.md",
    "docs/command-line.md",
];

static DOCS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/docs");

static PAGES: LazyLock<Vec<Page>> = LazyLock::new(|| {
    let mut pages = vec![
        Page::new("README.md".to_owned(), include_str!("../../../README.md")),
        Page::new("library/README.md".to_owned(), include_str!("../../../library/README.md")),
    ];
    for file in DOCS.files() {
        let path = format!("docs/{}", file.path().display());
        if path.ends_with(".md") {
            pages.push(Page::new(path, &String::from_utf8_lossy(file.contents())));
        }
    }
    pages
});

pub(super) struct Page {
    /// From the root of the repository, as in `docs/guide.md`.
    pub path: String,
    /// The first bears the page's title.
    pub sections: Vec<Section>,
}

impl Page {
    fn new(path: String, text: &str) -> Self {
        Self { sections: markdown::sections(&path, text), path }
    }

    pub fn title(&self) -> &str {
        self.sections.first().map_or(&self.path, |section| &section.title)
    }
}

pub(super) fn page(path: &str) -> Option<&'static Page> {
    PAGES.iter().find(|page| page.path == path)
}

pub(super) fn contents() -> impl Iterator<Item = &'static Page> {
    CONTENTS.into_iter().filter_map(page)
}

/// The bytes of an image file. `path` is from the root of the repository.
pub(super) fn picture(path: &str) -> Option<&'static [u8]> {
    Some(DOCS.get_file(path.strip_prefix("docs/")?)?.contents())
}

/// The sections that have every word of `query`, with those that have them in their heading first.
pub(super) fn search(query: &str) -> Vec<(&'static Page, &'static Section)> {
    let query = query.trim().to_lowercase();
    let has_every_word = |text: &str| query.split_whitespace().all(|word| text.contains(word));
    let mut found = Vec::new();
    for page in contents() {
        let matching = page.sections.iter().filter(|section| has_every_word(&section.searched_text));
        found.extend(matching.map(|section| (page, section)));
    }
    found.sort_by_cached_key(|(_, section)| {
        let title = section.title.to_lowercase();
        (title != query, !has_every_word(&title))
    });
    found
}
