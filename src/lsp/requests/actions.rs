//! Fixes as code actions.

use lsp_types::{CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse};

use super::edits::workspace_edit;
use crate::core::assist::actions::actions_for;
use crate::core::edit::fixes::safe_fixes_in;
use crate::core::index::issue::Issue;
use crate::core::text::document::{line_end, line_start};
use crate::core::text::span::Span;
use crate::lsp::diagnostics::diagnostic;
use crate::lsp::view::FileView;
use crate::lsp::workspace::Workspace;

/// A selection may hold thousands, and a menu cannot.
const MOST_ISSUES: usize = 20;

pub(in crate::lsp) fn code_actions(
    workspace: &mut Workspace,
    params: CodeActionParams,
) -> Option<Vec<CodeActionResponse>> {
    let uri = &params.text_document.uri;
    let only = params.context.only.as_deref();
    let wants_quick_fixes = is_wanted(only, &CodeActionKind::QuickFix);
    let file = workspace.file(uri)?;
    // A fix may change files that are not open, and the editor finds those as they are on disk.
    if wants_quick_fixes && !issues_at(&file, file.span(params.range)).is_empty() {
        workspace.read_disk_for(uri).ok()?;
    }
    let file = workspace.file(uri)?;
    let selected = if wants_quick_fixes { issues_at(&file, file.span(params.range)) } else { Vec::new() };
    let mut actions: Vec<_> = selected.iter().flat_map(|issue| quick_fixes(&file, issue)).collect();

    let safe_count = file.view.folder.issues_in(&file.path).iter().filter_map(Issue::safe_fix).count();
    let is_at_a_safe_fix = selected.iter().any(|issue| issue.safe_fix().is_some());
    if safe_count > 1 && is_at_a_safe_fix {
        actions.extend(fix_all(&file, CodeActionKind::QuickFix));
    } else if safe_count > 0 && is_wanted(only, &CodeActionKind::SourceFixAll) {
        actions.extend(fix_all(&file, CodeActionKind::SourceFixAll));
    }
    Some(actions.into_iter().map(Into::into).collect())
}

/// Kinds are nested: whoever asks for `source` wants `source.fixAll` too.
fn is_wanted(only: Option<&[CodeActionKind]>, kind: &CodeActionKind) -> bool {
    let is_within = |asked: &CodeActionKind| {
        asked == kind || (*asked == CodeActionKind::Source && *kind == CodeActionKind::SourceFixAll)
    };
    only.is_none_or(|only| only.iter().any(is_within))
}

/// Those that the selection touches, or else those on its lines.
fn issues_at<'a>(file: &FileView<'a>, selection: Span) -> Vec<&'a Issue> {
    let within = |span: Span| -> Vec<_> {
        let in_file = file.view.folder.issues_in(&file.path).iter();
        let is_touched = |issue: &&Issue| issue.place.span.start <= span.end && span.start <= issue.place.span.end;
        in_file.filter(is_touched).take(MOST_ISSUES).collect()
    };
    let touched = within(selection);
    if !touched.is_empty() {
        return touched;
    }
    let text = file.document.text();
    within(Span::new(line_start(text, selection.start()), line_end(text, selection.end())))
}

fn quick_fixes(file: &FileView<'_>, issue: &Issue) -> Vec<CodeAction> {
    let mut offered = Vec::new();
    for action in actions_for(file.snapshot(), issue) {
        let Ok(edit) = workspace_edit(file.view, &action.change) else { continue };
        offered.push(CodeAction {
            title: action.title,
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![diagnostic(file.view, issue)]),
            is_preferred: Some(action.is_safe),
            edit: Some(edit),
            ..CodeAction::default()
        });
    }
    offered
}

/// Editors can run it at each save, so it changes no other file.
fn fix_all(file: &FileView<'_>, kind: CodeActionKind) -> Option<CodeAction> {
    let change = safe_fixes_in(file.snapshot(), &file.path).ok().filter(|change| !change.is_empty())?;
    Some(CodeAction {
        title: "Fix all that are safe in this file".to_owned(),
        kind: Some(kind),
        edit: Some(workspace_edit(file.view, &change).ok()?),
        ..CodeAction::default()
    })
}
