//! Differences in words, for a terminal or a pull request.

use super::difference::Difference;
use crate::core::text::phrase::{counted, printable};

/// It cannot be seen, and it breaks up what GitHub would turn into a link or a mention.
const ZERO_WIDTH_SPACE: char = '\u{200B}';

impl Difference {
    pub fn heading(&self) -> String {
        let mut heading = format!("{} {} {}", self.change.label(), self.kind.name(), self.key);
        if let Some(phase) = self.phase {
            heading += &format!(" ({phase})");
        }
        heading
    }

    /// The lines under the heading, the gravest first.
    pub fn details(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(harm) = &self.breaks_saves {
            lines.push(format!("Breaks saves: {harm}"));
        }
        lines.extend_from_slice(&self.consequences);
        for change in &self.fields {
            let old = change.old.as_deref().unwrap_or("none");
            let new = change.new.as_deref().unwrap_or("none");
            lines.push(format!("{}: {old} → {new}", change.field));
        }
        lines
    }
}

pub(crate) fn summary(differences: &[Difference]) -> String {
    if differences.is_empty() {
        return "No change in meaning.".to_owned();
    }
    let changes = counted(differences.len(), "change");
    match differences.iter().filter(|difference| difference.breaks_saves.is_some()).count() {
        0 => format!("{changes}."),
        breaking => format!("{changes}, of which {breaking} would break saves."),
    }
}

/// `notes` say what could not be compared.
pub(crate) fn markdown(differences: &[Difference], notes: &[String]) -> String {
    let mut markdown = format!("### Catalog changes\n\n{}\n\n", summary(differences));
    for note in notes {
        markdown += &format!("> Note: {}.\n\n", escaped(note));
    }
    for difference in differences {
        let warning = if difference.breaks_saves.is_some() { "⚠️ " } else { "" };
        markdown += &format!("- {warning}**{}**: {}\n", escaped(&difference.heading()), escaped(&difference.name));
        for line in difference.details() {
            markdown += &format!("  - {}\n", escaped(&line));
        }
    }
    markdown
}

/// Keeps users' text from becoming markup, a link or a mention.
fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for character in printable(text).chars() {
        match character {
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '&' => safe += "&amp;",
            '@' | '#' => safe.extend([character, ZERO_WIDTH_SPACE]),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '!' | '$' => safe.extend(['\\', character]),
            _ => safe.push(character),
        }
    }
    safe.replace("://", &format!(":{ZERO_WIDTH_SPACE}//"))
}
