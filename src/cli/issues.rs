//! Issues as a compiler would print them, or as annotations for a GitHub workflow.

use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstream::adapter::strip_str;

use super::annotations::Annotator;
use super::context::Context;
use super::output::{Format, MOST_LISTED};
use crate::core::index::issue::{Issue, Place, errors_first};
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{printable, quoted};
use crate::core::workspace::shown_path::shown;

/// JSON has its issues in the summary, so this prints none for it.
pub(super) fn print_issues(issues: &[Issue], snapshot: &Snapshot, context: &mut Context) {
    let out = &mut context.out;
    if out.format == Format::Json || issues.is_empty() {
        return;
    }
    if out.format == Format::Github {
        let annotator = Annotator::new(&context.folder);
        for issue in errors_first(issues, MOST_LISTED) {
            out.line(annotator.annotation(issue));
        }
    } else {
        for issue in errors_first(issues, MOST_LISTED) {
            out.styled(&format!("{}\n", render(issue, snapshot, &context.folder)));
        }
    }
    if issues.len() > MOST_LISTED {
        out.line(format!("… and {} more. `--format json` lists them all.", issues.len() - MOST_LISTED));
    }
}

fn render(issue: &Issue, snapshot: &Snapshot, folder: &Path) -> String {
    let level = if issue.is_error() { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(printable(issue.message())).id(issue.rule());
    let label = issue.definition().map(|key| format!("in {}", quoted(key)));
    let mut main = with_excerpt(Group::with_title(title), &issue.place, label, snapshot, folder);
    if let Some(help) = issue.help() {
        main = main.element(Level::HELP.message(printable(help)));
    }
    if let Some(fix) = issue.safe_fix() {
        let promise = format!("`voxel-workshop fix` will do this: {}", printable(&fix.title));
        main = main.element(Level::NOTE.message(promise));
    }
    let mut groups = vec![main];
    if let Some((place, note)) = issue.related() {
        let title = Level::NOTE.secondary_title(note);
        groups.push(with_excerpt(Group::with_title(title), place, None, snapshot, folder));
    }
    let rendered = Renderer::styled().render(&groups);
    let lines: Vec<_> = rendered.lines().filter(|line| !announces_second_file(line)).collect();
    lines.join("\n")
}

/// The true position is given apart from the excerpt, whose tabs are expanded and whose ends may be cut. The
/// renderer then takes the excerpt for a second file, and announces it with an empty line of its own.
fn announces_second_file(line: &str) -> bool {
    strip_str(line).to_string().trim() == ":::"
}

fn with_excerpt<'a>(
    group: Group<'a>,
    place: &Place,
    label: Option<String>,
    snapshot: &Snapshot,
    folder: &Path,
) -> Group<'a> {
    // A path from the working directory is one that terminals and editors can follow.
    let path = folder.strip_prefix(".").unwrap_or(folder).join(&*place.file);
    let path = printable(&shown(&path)).into_owned();
    let line = place.position.line as usize;
    let column = place.position.column as usize;
    let group = group.element(Origin::path(path).line(line).char_column(column));

    let Some(document) = snapshot.sources.document(&place.file) else { return group };
    let Some(excerpt) = document.excerpt(place.span, 0).pop() else { return group };
    let mark = AnnotationKind::Primary.span(excerpt.marked.unwrap_or_default()).label(label);
    group.element(Snippet::source(excerpt.text).line_start(line).annotation(mark))
}
