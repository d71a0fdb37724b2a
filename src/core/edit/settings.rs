//! Sets a field of `workshop.ron`.

use super::change::Change;
use super::error::EditError;
use super::layout::Style;
use crate::core::index::sources::SETTINGS_FILE;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::parser::parse_value;
use crate::core::text::span::Splice;

/// The file is made if there is none.
pub(crate) fn set_setting(
    snapshot: &Snapshot,
    name: &str,
    value: &Value,
    change: &mut Change,
) -> Result<(), EditError> {
    let path = SETTINGS_FILE.into();
    let field = format!("{name}: {}", value.to_ron());
    let Some(document) = snapshot.sources.document(SETTINGS_FILE) else {
        change.splice(&path, [Splice::insert(0, Style::default().dress(&format!("(\n\t{field},\n)\n"), ""))]);
        return Ok(());
    };
    let text = document.text();
    let broken = || EditError::BrokenFile { file: path.clone() };
    let (tree, _) = parse_value(text).map_err(|_| broken())?;
    let root = tree.root(text).ok_or_else(broken)?;
    let style = Style::with_line_end(document.line_end());
    let splices = match (root.field(name), root.children().last()) {
        (Some(present), _) => vec![Splice::new(present.without_some().span(), value.to_ron())],
        (None, Some(last)) => style.insert_after(text, last.span_with_label(), &[field]),
        (None, None) => vec![style.fill(text, root.span().end() - 1, &[field])],
    };
    change.splice(&path, splices);
    Ok(())
}
