//! Turns the events of a Markdown parser into sections and blocks.

use std::collections::HashMap;
use std::mem;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use super::address::{Target, anchor_of, beside};
use super::blocks::{Block, Run, RunStyle, Section, Table, plain_text};

pub(super) fn sections(path: &str, text: &str) -> Vec<Section> {
    let mut reader = Reader { path, events: Parser::new_ext(text, Options::ENABLE_TABLES) };
    let mut sections: Vec<Section> = Vec::new();
    while let Some(event) = reader.events.next() {
        if let Event::Start(Tag::Heading { level, .. }) = event {
            let title = plain_text(&reader.runs());
            sections.push(Section { level: level as usize, title, ..Section::default() });
            continue;
        }
        let mut content = Content::default();
        reader.take(event, &RunStyle::default(), &mut content);
        if let Some(section) = sections.last_mut() {
            section.blocks.extend(content.into_blocks());
        }
    }
    give_anchors(&mut sections);
    for section in &mut sections {
        section.searched_text = searched_text(section);
    }
    sections
}

/// A heading that is repeated gets a number: `limits`, `limits-1`.
fn give_anchors(sections: &mut [Section]) {
    let mut times_seen: HashMap<String, usize> = HashMap::new();
    for section in sections {
        let anchor = anchor_of(&section.title);
        let earlier = times_seen.entry(anchor.clone()).or_default();
        section.anchor = if *earlier == 0 { anchor } else { format!("{anchor}-{earlier}") };
        *earlier += 1;
    }
}

fn searched_text(section: &Section) -> String {
    let mut text = section.title.clone();
    for run in section.blocks.iter().flat_map(Block::runs) {
        text.push(' ');
        text.push_str(&run.text);
    }
    text.to_lowercase()
}

/// The blocks that are finished, and the text that will be the next paragraph.
#[derive(Default)]
struct Content {
    blocks: Vec<Block>,
    runs: Vec<Run>,
}

impl Content {
    fn add_text(&mut self, text: &str, style: &RunStyle) {
        match self.runs.last_mut() {
            Some(run) if run.style == *style => run.text.push_str(text),
            _ => self.runs.push(Run { text: text.to_owned(), style: style.clone() }),
        }
    }

    fn add_block(&mut self, block: Block) {
        self.end_paragraph();
        self.blocks.push(block);
    }

    fn end_paragraph(&mut self) {
        let runs = mem::take(&mut self.runs);
        if runs.iter().any(|run| !run.text.trim().is_empty()) {
            self.blocks.push(Block::Paragraph(runs));
        }
    }

    fn into_blocks(mut self) -> Vec<Block> {
        self.end_paragraph();
        self.blocks
    }
}

struct Reader<'a> {
    path: &'a str,
    events: Parser<'a>,
}

impl<'a> Reader<'a> {
    fn take(&mut self, event: Event<'a>, style: &RunStyle, content: &mut Content) {
        match event {
            Event::Text(text) => content.add_text(&text, style),
            Event::Code(text) => content.add_text(&text, &RunStyle { is_code: true, ..style.clone() }),
            Event::SoftBreak => content.add_text(" ", style),
            Event::HardBreak => content.add_text("\n", style),
            Event::Start(tag) => self.take_element(tag, style, content),
            _ => {}
        }
    }

    fn take_element(&mut self, tag: Tag<'a>, style: &RunStyle, content: &mut Content) {
        match tag {
            Tag::Strong => self.read_into(content, &RunStyle { is_strong: true, ..style.clone() }),
            Tag::Emphasis => self.read_into(content, &RunStyle { is_emphasised: true, ..style.clone() }),
            Tag::Link { dest_url, .. } => {
                let link = Some(Target::of_link(self.path, &dest_url));
                self.read_into(content, &RunStyle { link, ..style.clone() });
            }
            Tag::Image { dest_url, .. } => {
                let caption = plain_text(&self.runs());
                content.add_block(Block::Picture { path: beside(self.path, &dest_url), caption });
            }
            Tag::List(first_number) => {
                let items = self.children(Self::blocks);
                content.add_block(Block::List { first_number, items });
            }
            Tag::BlockQuote(_) => content.add_block(Block::Quote(self.blocks())),
            Tag::CodeBlock(kind) => {
                let is_diff = matches!(kind, CodeBlockKind::Fenced(language) if &*language == "diff");
                let text = plain_text(&self.runs()).trim_end().to_owned();
                content.add_block(Block::Code { text, is_diff });
            }
            Tag::Table(_) => {
                let mut rows = self.children(|row| row.children(Self::runs));
                for heading in rows.iter_mut().take(1).flatten().flatten() {
                    heading.style.is_strong = true;
                }
                content.add_block(Block::Table(Table { rows }));
            }
            _ => {
                content.end_paragraph();
                self.read_into(content, style);
                content.end_paragraph();
            }
        }
    }

    /// Reads to the end of the element that has just begun.
    fn read_into(&mut self, content: &mut Content, style: &RunStyle) {
        while let Some(event) = self.events.next() {
            if matches!(event, Event::End(_)) {
                return;
            }
            self.take(event, style, content);
        }
    }

    fn content(&mut self) -> Content {
        let mut content = Content::default();
        self.read_into(&mut content, &RunStyle::default());
        content
    }

    fn runs(&mut self) -> Vec<Run> {
        self.content().runs
    }

    fn blocks(&mut self) -> Vec<Block> {
        self.content().into_blocks()
    }

    /// Reads each of a list's items, a table's rows or a row's cells.
    fn children<T>(&mut self, read: impl Fn(&mut Self) -> T) -> Vec<T> {
        let mut children = Vec::new();
        while let Some(Event::Start(_)) = self.events.next() {
            children.push(read(self));
        }
        children
    }
}
