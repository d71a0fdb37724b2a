//! The fields of `workshop.ron`. It is one record and no kind, but it is described in the same way.

use std::sync::{Arc, LazyLock};

use super::assays;
use super::baking::{BakeError, required};
use super::own;
use super::{grade_field, progression};
use crate::core::chemistry::rate_law::RateLaw;
use crate::core::schema::common::NAME;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::field::Field;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{Schema, TextKind, Type};
use crate::core::schema::value::Value;

/// The field that is read before all others, since a later format may change them.
pub(crate) const FORMAT_FIELD: &str = "format";
pub(crate) const KINETICS: &str = "kinetics";

const KINETICS_HELP: &str = "By moles, the size of a charge changes how soon it reacts. By fractions, a sample reacts \
    as a furnace load does.";

pub(crate) static SCHEMA: LazyLock<Arc<Schema>> = LazyLock::new(|| {
    let fields = vec![
        Field::optional(FORMAT_FIELD, Type::whole(1, i64::MAX), "The version of the format that the folder is in.")
            .defaulting_to(Value::Whole(1)),
        Field::optional(NAME, Type::Text(TextKind::Name), "The name of the game."),
        grade_field::field_of_game(),
        assays::field(),
        kinetics_field(),
        progression::field(),
        own::syntax::tool_kinds_field(),
        own::syntax::fields_field(),
    ];
    Schema::new("Workshop", fields)
});

fn kinetics_field() -> Field {
    Field::optional(KINETICS, Type::variant_of::<RateLaw>(), KINETICS_HELP)
        .labelled("rate law")
        .defaulting_to(Value::variant(RateLaw::default().name()))
}

/// A record of `kinetics` alone, which is the default where it is not written.
pub(crate) fn kinetics_value(settings: &Value) -> Value {
    static ALONE: LazyLock<Arc<Schema>> = LazyLock::new(|| Schema::new("Kinetics", vec![kinetics_field()]));
    Value::record(&ALONE, [(KINETICS, settings.get(KINETICS).clone())])
}

pub(crate) fn check(settings: &Value, diagnostics: &mut Diagnostics) {
    assays::check(settings, diagnostics);
    grade_field::check(settings, &FieldPath::root(), diagnostics);
}

pub(crate) fn bake_rate_law(settings: &Value) -> Result<RateLaw, BakeError> {
    required(kinetics_value(settings).get(KINETICS).as_variant(), KINETICS)
}

#[cfg(all(test, feature = "authoring"))]
mod tests {
    use super::*;
    use crate::core::index::sources::SETTINGS_FILE;
    use crate::tests::fixture::{starter_with, starter_with_settings};

    #[test]
    fn the_rate_law_goes_by_moles_unless_a_folder_asks() {
        let law_in = |text: &str| starter_with(SETTINGS_FILE, text).rate_law();
        assert_eq!(law_in(""), Ok(RateLaw::Moles));
        assert_eq!(law_in(r#"(name: "Unclosed)"#), Ok(RateLaw::Moles));
        assert_eq!(law_in("(kinetics: fractions)"), Ok(RateLaw::Fractions));
        assert_eq!(law_in("(kinetics: Fractions, grade_field: (min: 2))"), Ok(RateLaw::Fractions));
        assert_eq!(law_in("(kinetic: Fractions)"), Ok(RateLaw::Fractions));
        for faulty in ["(kinetics: 3)", "(kinetics: Fractions", "(kinetics: Moles, kinetics: Fractions)", "(format: 2)"]
        {
            assert!(law_in(faulty).is_err(), "{faulty}");
        }
    }

    #[test]
    fn a_misspelt_rate_law_is_one_issue_with_a_suggestion() {
        let snapshot = starter_with_settings("kinetics: Fraction");
        let [issue] = snapshot.issues() else { panic!("{:?}", snapshot.issues()) };
        assert_eq!(issue.help(), Some("did you mean `Fractions`?"));
        assert_eq!(snapshot.rate_law().unwrap_err().errors(), snapshot.issues());
    }
}
