//! What a page of the manual is made of.

use super::address::Target;

/// A heading, and all that follows it until the next.
#[derive(Debug, Default)]
pub(in crate::app) struct Section {
    /// 1 for the title of a page.
    pub level: usize,
    pub title: String,
    pub anchor: String,
    pub blocks: Vec<Block>,
    /// All of its words, in lower case.
    pub searched_text: String,
}

#[derive(Debug, PartialEq)]
pub(in crate::app) enum Block {
    Paragraph(Vec<Run>),
    List { first_number: Option<u64>, items: Vec<Vec<Block>> },
    Quote(Vec<Block>),
    Code { text: String, is_diff: bool },
    Table(Table),
    Picture { path: String, caption: String },
}

#[derive(Debug, PartialEq)]
pub(in crate::app) struct Table {
    /// The first holds the headings.
    pub rows: Vec<Vec<Vec<Run>>>,
}

/// A stretch of text in one style.
#[derive(Debug, Clone, Default, PartialEq)]
pub(in crate::app) struct Run {
    pub text: String,
    pub style: RunStyle,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(in crate::app) struct RunStyle {
    pub is_strong: bool,
    pub is_emphasised: bool,
    pub is_code: bool,
    pub link: Option<Target>,
}

pub(in crate::app) fn plain_text(runs: &[Run]) -> String {
    runs.iter().map(|run| run.text.as_str()).collect()
}

impl Block {
    /// Every stretch of text in it, at any depth.
    pub(super) fn runs(&self) -> Vec<&Run> {
        match self {
            Self::Paragraph(runs) => runs.iter().collect(),
            Self::List { items, .. } => items.iter().flatten().flat_map(Self::runs).collect(),
            Self::Quote(blocks) => blocks.iter().flat_map(Self::runs).collect(),
            Self::Table(table) => table.rows.iter().flatten().flatten().collect(),
            Self::Code { .. } | Self::Picture { .. } => Vec::new(),
        }
    }
}
