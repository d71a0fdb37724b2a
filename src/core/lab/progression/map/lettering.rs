//! Breaks text into lines. There is no font here, so widths are estimated, and a little generously.

use crate::core::text::phrase::printable;

/// No more of a text than this is laid out, however long a file has made it.
const MOST_CHARACTERS: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LineStyle {
    /// Of a band.
    Heading,
    Note,
    /// Of a card.
    Title,
    Caption,
}

impl LineStyle {
    pub fn font_size(self) -> f32 {
        match self {
            Self::Heading => 22.0,
            Self::Note | Self::Title => 13.0,
            Self::Caption => 11.0,
        }
    }

    pub fn height(self) -> f32 {
        match self {
            Self::Heading => 30.0,
            Self::Note => 19.0,
            Self::Title => 16.0,
            Self::Caption => 14.0,
        }
    }

    fn width_of(self, text: &str) -> f32 {
        self.font_size() * text.chars().map(ems_of).sum::<f32>()
    }
}

fn ems_of(character: char) -> f32 {
    match character {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | '·' | '\'' => 0.29,
        'f' | 'r' | 't' | '(' | ')' => 0.39,
        'm' | 'w' | 'M' | 'W' => 0.92,
        'A'..='Z' => 0.72,
        '\u{1100}'..='\u{11FF}' | '\u{2E80}'.. => 1.05,
        _ => 0.62,
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Line {
    pub text: String,
    pub style: LineStyle,
}

/// It breaks at a space where it can. What does not fit in `most` lines gives way to an ellipsis.
pub(super) fn lines_of(text: &str, style: LineStyle, width: f32, most: usize) -> Vec<Line> {
    let start: String = text.chars().take(MOST_CHARACTERS).collect();
    let shown = printable(&start);
    let mut rest = shown.trim();
    let mut lines = Vec::new();
    while !rest.is_empty() && lines.len() < most {
        let (line, after) = rest.split_at(end_of_line(rest, style, width));
        rest = after.trim_start();
        let is_cut = !rest.is_empty() && lines.len() + 1 == most;
        lines.push(Line { text: if is_cut { format!("{line}…") } else { line.to_owned() }, style });
    }
    lines
}

fn end_of_line(text: &str, style: LineStyle, width: f32) -> usize {
    let mut used = 0.0;
    for (offset, character) in text.char_indices() {
        used += style.font_size() * ems_of(character);
        if used > width && offset > 0 {
            let last_space = if character == ' ' { Some(offset) } else { text[..offset].rfind(' ') };
            return last_space.unwrap_or(offset);
        }
    }
    text.len()
}

pub(super) fn width_of(lines: &[Line]) -> f32 {
    lines.iter().map(|line| line.style.width_of(&line.text)).fold(0.0, f32::max).ceil()
}

pub(super) fn height_of(lines: &[Line]) -> f32 {
    lines.iter().map(|line| line.style.height()).sum()
}
