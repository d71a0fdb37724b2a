//! Standard output, for people or for programs.

use std::io::{self, BufWriter, Stdout, Write};

use serde::Serialize;

use super::failure::Failure;
use crate::core::text::phrase::printable;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// For people
    #[default]
    Text,
    /// One line of JSON
    Json,
    /// For a pull request; `diff` only
    Markdown,
    /// GitHub workflow annotations; `check` only
    Github,
}

/// Remembers the first failed write, so that commands need not check each one.
pub(super) struct Output {
    pub format: Format,
    stream: BufWriter<Stdout>,
    written: io::Result<()>,
}

impl Output {
    pub fn new(format: Format) -> Self {
        Self { format, stream: BufWriter::with_capacity(1 << 16, io::stdout()), written: Ok(()) }
    }

    fn write(&mut self, write: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>) {
        if self.written.is_ok() {
            self.written = write(&mut self.stream);
        }
    }

    /// Prints lines of text, with any control characters made harmless.
    pub fn line(&mut self, text: impl AsRef<str>) {
        for line in text.as_ref().split('\n') {
            self.write(|stream| writeln!(stream, "{}", printable(line)));
        }
    }

    /// Prints the first lines of a list that may be very long, and a count of the rest.
    pub fn capped(&mut self, mut lines: impl Iterator<Item = String>) {
        lines.by_ref().take(super::check::SHOWN_ISSUES).for_each(|line| self.line(line));
        match lines.count() {
            0 => {}
            rest => self.line(format!("… and {rest} more.")),
        }
    }

    /// Prints text that has colours of our own making, where the terminal takes them.
    pub fn styled(&mut self, text: &str) {
        self.write(|stream| stream.flush().and_then(|()| writeln!(anstream::stdout(), "{text}")));
    }

    pub fn verbatim(&mut self, bytes: &[u8]) {
        self.write(|stream| stream.write_all(bytes));
    }

    pub fn json(&mut self, value: &impl Serialize) {
        self.write(|stream| {
            let written = value.serialize(&mut serde_json::Serializer::with_formatter(&mut *stream, EscapingControls));
            written.map_err(io::Error::from).and_then(|()| writeln!(stream))
        });
    }

    /// Prints `json` if that was asked for, and otherwise lets `for_people` print.
    pub fn either(&mut self, json: &impl Serialize, for_people: impl FnOnce(&mut Self)) {
        if self.format == Format::Json { self.json(json) } else { for_people(self) }
    }

    /// Prints a table whose first `text_columns` are aligned left, and the others right.
    pub fn table<const N: usize>(
        &mut self,
        text_columns: usize,
        header: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let rows: Vec<_> = std::iter::once(header.map(str::to_owned)).chain(rows).collect();
        // The formatter refuses very large widths, and a cell that long would not line up anyway.
        let widths: [usize; N] =
            std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(60));
        for row in rows {
            let cells = row.iter().zip(widths).enumerate();
            let cells =
                cells.map(
                    |(column, (cell, width))| {
                        if column < text_columns { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
                    },
                );
            self.line(cells.collect::<Vec<_>>().join("  ").trim_end());
        }
    }

    /// Flushes, and says whether anyone is still reading.
    pub fn flush(&mut self) -> bool {
        self.write(Write::flush);
        self.written.is_ok()
    }

    /// A reader that went away, as `head` does, is no failure.
    pub fn finish(&mut self) -> Result<(), Failure> {
        self.flush();
        match &self.written {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Failure::refused(format!("the output cannot be written: {error}")))
            }
            _ => Ok(()),
        }
    }
}

/// JSON leaves the controls from U+007F to U+009F as they are, and a terminal would obey some of them.
struct EscapingControls;

impl serde_json::ser::Formatter for EscapingControls {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        fragment.split_inclusive(char::is_control).try_for_each(|part| {
            match part.chars().next_back().filter(|last| last.is_control()) {
                Some(control) => write!(writer, "{}\\u{:04x}", part.trim_end_matches(control), u32::from(control)),
                None => writer.write_all(part.as_bytes()),
            }
        })
    }
}
