//! Which definitions a new default changes, though their text stays as it is.

use crate::core::index::definition::Definition;
use crate::core::index::kind_index::KindIndex;
use crate::core::kinds::own::field::OwnField;

/// `present` is the field as `catalog` has it, and `other` is the version to compare with. `other_column` gives the
/// column of that which stands for one of the present ones.
pub(crate) fn count_taking_new_default<'a>(
    catalog: &KindIndex,
    present: &OwnField,
    other: &OwnField,
    other_column: impl Fn(&str) -> Option<&'a OwnField>,
) -> usize {
    let differs = |one: &OwnField, another: &OwnField| one.normalised().default != another.normalised().default;
    let is_field_changed = differs(present, other);
    let mut changed_columns = Vec::new();
    for column in &present.columns {
        if other_column(&column.name).is_some_and(|counterpart| differs(column, counterpart)) {
            changed_columns.push(&*column.name);
        }
    }
    let takes_one = |definition: &Definition<'_>| match &definition.custom {
        Some(values) if values.has_written(&present.name) => {
            let mut rows = values.get(&present.name).rows().iter();
            rows.any(|row| changed_columns.iter().any(|column| !row.has_written(column)))
        }
        _ => is_field_changed,
    };
    catalog.iter().filter(takes_one).count()
}
