//! The code fences of a Markdown page. Tables and data that are copied from a chat or a wiki often come in one.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

const FENCES: [&str; 2] = ["```", "~~~"];
const MAX_BLOCKS: usize = 64;

#[derive(Debug, thiserror::Error)]
#[error("it has more than {MAX_BLOCKS} code blocks, which is the limit")]
pub(crate) struct TooManyBlocks;

/// A text with at least one fenced block. Each part of it keeps its line numbers, so that messages can give them.
pub(super) struct FencedText<'a> {
    text: &'a str,
    pub blocks: Vec<CodeBlock<'a>>,
}

pub(super) struct CodeBlock<'a> {
    /// That of its opening fence, from 1.
    pub line: usize,
    /// Its bytes in the text, with its fences.
    range: Range<usize>,
    content: &'a str,
}

impl CodeBlock<'_> {
    /// Its content, below as many empty lines as the text has above it.
    pub fn in_place(&self) -> String {
        "\n".repeat(self.line) + self.content
    }
}

pub(super) fn is_fence(line: &str) -> bool {
    FENCES.into_iter().any(|fence| line.starts_with(fence))
}

impl<'a> FencedText<'a> {
    /// `None` if there is no fence at the margin. An indented one may be a part of a note in YAML.
    pub fn find(text: &'a str) -> Result<Option<Self>, TooManyBlocks> {
        if !text.lines().any(is_fence) {
            return Ok(None);
        }
        let mut blocks = Vec::new();
        for (event, range) in Parser::new(text).into_offset_iter() {
            let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) = event else { continue };
            let above = &text[..range.start];
            if !above.is_empty() && !above.ends_with('\n') {
                continue;
            }
            if blocks.len() == MAX_BLOCKS {
                return Err(TooManyBlocks);
            }
            let line = above.matches('\n').count() + 1;
            blocks.push(CodeBlock { line, content: between_fences(&text[range.clone()]), range });
        }
        if blocks.is_empty() { Ok(None) } else { Ok(Some(Self { text, blocks })) }
    }

    pub fn above_first_block(&self) -> &'a str {
        &self.text[..self.blocks[0].range.start]
    }

    /// The text with empty lines in place of its blocks.
    pub fn prose(&self) -> String {
        let mut prose = String::new();
        let mut start = 0;
        for block in &self.blocks {
            prose += &self.text[start..block.range.start];
            prose.extend(self.text[block.range.clone()].matches('\n'));
            start = block.range.end;
        }
        prose + &self.text[start..]
    }
}

/// A block that runs to the end of the text may lack its closing fence.
fn between_fences(block: &str) -> &str {
    let Some((_, content)) = block.split_once('\n') else { return "" };
    let last_line_start = content.trim_end().rfind('\n').map_or(0, |newline| newline + 1);
    if is_fence(content[last_line_start..].trim_start()) { &content[..last_line_start] } else { content }
}
