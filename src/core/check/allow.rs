//! The rule about the names in `allow`.

use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::kind::Kind::Block;
use crate::core::schema::path::FieldPath;
use crate::core::schema::rule::{RuleInfo, Severity, warning};
use crate::core::schema::value::Value;
use crate::core::text::phrase::quoted;
use crate::core::text::suggest::nearest;

pub(super) static RULES: &[&RuleInfo] = &[&UNKNOWN_ALLOW];

static UNKNOWN_ALLOW: RuleInfo = warning(
    "unknown-allow",
    "One of the allowed warnings is not the name of a warning, so it silences nothing. Correct its spelling, or \
     remove it. Errors cannot be allowed, and must be mended.",
)
.shown_by(
    Block,
    r#"Block(id: 900, key: "nugget", name: "Nugget", allow: [«"no-gangue", ¦»"ore-without-gangue"],
    composition: [(substance: "gold", moles: 5, role: PrimaryOre)]),"#,
);

pub(super) fn check(
    name: &str,
    all_rules: impl Iterator<Item = &'static RuleInfo> + Clone,
    path: impl Fn() -> FieldPath,
    diagnostics: &mut Diagnostics,
) {
    let severity = all_rules.clone().find(|rule| rule.name == name).map(|rule| rule.severity);
    match severity {
        Some(Severity::Warning) => {}
        Some(Severity::Error) => {
            diagnostics.add(&UNKNOWN_ALLOW, path(), format!("`{name}` is an error, which cannot be silenced"));
        }
        None => {
            let diagnostic =
                diagnostics.add(&UNKNOWN_ALLOW, path(), format!("there is no warning called {}", quoted(name)));
            let warnings = all_rules.filter(|rule| rule.severity == Severity::Warning).map(|rule| rule.name);
            if let Some(meant) = nearest(&name.replace('-', "_"), warnings) {
                diagnostic.suggest(Value::text(meant));
            }
        }
    }
}
