//! What a hover says of one thing. All of it is plain text, and may hold what users have written.

#[derive(Debug, PartialEq)]
pub(crate) struct Card {
    pub title: String,
    pub paragraphs: Vec<Paragraph>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Paragraph {
    Prose(String),
    List(Vec<String>),
}

impl Card {
    pub(super) fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), paragraphs: Vec::new() }
    }

    pub(super) fn say(&mut self, prose: impl Into<String>) {
        self.paragraphs.push(Paragraph::Prose(prose.into()));
    }

    pub(super) fn list(&mut self, lines: Vec<String>) {
        if !lines.is_empty() {
            self.paragraphs.push(Paragraph::List(lines));
        }
    }
}
