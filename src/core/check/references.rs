//! Rules about the definitions that a definition names.

use crate::core::chemistry::substance::Phase;
use crate::core::index::definition::Definition;
use crate::core::index::kind_index::KindIndex;
use crate::core::schema::common::{DEPRECATED, PHASE};
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::kind::Kind::Block;
use crate::core::schema::links::Reference;
use crate::core::schema::path::FieldPath;
use crate::core::schema::rule::{RuleInfo, error, warning};
use crate::core::schema::value::Value;
use crate::core::text::phrase::{listed, quoted};

pub(super) static RULES: &[&RuleInfo] = &[&UNKNOWN_REFERENCE, &UNKNOWN_PHASE, &USES_DEPRECATED];

pub(crate) static UNKNOWN_REFERENCE: RuleInfo = error(
    "unknown-reference",
    "The definition refers to another that does not exist. Correct the key if it is misspelled, or add \
     what is missing.",
)
.shown_by(
    Block,
    r#"Block(id: 900, key: "dune", name: "Dune",
    composition: [(substance: "«quarz¦quartz»", moles: 400, role: Fixed)]),"#,
);

static UNKNOWN_PHASE: RuleInfo = error(
    "unknown-phase",
    "The substance exists, but has no data for this phase. Choose a phase that it has, or add this phase to the \
     substance. A row that gives no phase means the solid.",
)
.shown_by(
    Block,
    r#"Block(id: 900, key: "puddle", name: "Puddle",
    composition: [(substance: "water", «¦phase: Liquid, »moles: 500, role: Fixed)]),"#,
);

static USES_DEPRECATED: RuleInfo = warning(
    "uses-deprecated",
    "This definition uses one that is deprecated, which means retired and kept only so that old saves load. New \
     content should not lead players to it. Use something else, or deprecate this definition too.",
);

#[derive(PartialEq)]
pub(super) enum Lookup {
    Found,
    /// That is not always an issue, since text that cannot be read may hide the definition.
    NotFound,
}

/// `catalog` is that of the kind that is referred to.
pub(super) fn check(
    user: Definition<'_>,
    reference: &Reference,
    catalog: &KindIndex,
    path: impl Fn() -> FieldPath,
    diagnostics: &mut Diagnostics,
) -> Lookup {
    let Reference { kind, key, phase } = reference;
    let Some(used) = catalog.find(key, *phase) else {
        report_missing(reference, catalog, path, diagnostics);
        return Lookup::NotFound;
    };
    if used.is_deprecated && !user.is_deprecated {
        let message = format!("the {kind} {} is deprecated", quoted(key));
        let diagnostic = diagnostics.add(&USES_DEPRECATED, path(), message);
        diagnostic.related(used.at, FieldPath::of(DEPRECATED), "it is deprecated here");
    }
    Lookup::Found
}

fn report_missing(
    reference: &Reference,
    catalog: &KindIndex,
    path: impl Fn() -> FieldPath,
    diagnostics: &mut Diagnostics,
) {
    let Reference { key, phase, .. } = reference;
    if catalog.may_hide_key(key) {
        return;
    }
    // A record whose phase cannot be read may be the one that is meant.
    let known_phases: Option<Vec<_>> = catalog.first_with_key(key).map(|record| record.identity.phase).collect();
    let Some(known_phases) = known_phases else { return };
    if known_phases.is_empty() {
        report_unknown_key(key, catalog, path(), diagnostics);
    } else if let Some(phase) = phase {
        report_unknown_phase(key, *phase, &known_phases, path().parent().join(PHASE), diagnostics);
    }
}

/// For a key that stands outside any definition.
pub(super) fn check_key(key: &str, catalog: &KindIndex, path: &FieldPath, diagnostics: &mut Diagnostics) {
    match catalog.find(key, None) {
        Some(used) if used.is_deprecated => {
            diagnostics.add(
                &USES_DEPRECATED,
                path.clone(),
                format!("the {} {} is deprecated", catalog.kind, quoted(key)),
            );
        }
        None if !catalog.may_hide_key(key) => report_unknown_key(key, catalog, path.clone(), diagnostics),
        _ => {}
    }
}

fn report_unknown_key(key: &str, catalog: &KindIndex, path: FieldPath, diagnostics: &mut Diagnostics) {
    let kind = catalog.kind;
    if key.is_empty() {
        diagnostics.add(&UNKNOWN_REFERENCE, path, format!("no {kind} is chosen"));
        return;
    }
    let diagnostic = diagnostics.add(&UNKNOWN_REFERENCE, path, format!("there is no {kind} {}", quoted(key)));
    if let Some(meant) = catalog.nearest_key(key) {
        diagnostic.suggest(Value::text(meant));
    }
}

fn report_unknown_phase(key: &str, asked: Phase, known: &[Phase], path: FieldPath, diagnostics: &mut Diagnostics) {
    let diagnostic = diagnostics.add(&UNKNOWN_PHASE, path, format!("{} has no {asked} phase", quoted(key)));
    let choices = known.iter().map(|phase| format!("`{phase}`"));
    diagnostic.help(format!("did you mean {}?", listed(choices, "or")));
    for phase in known {
        diagnostic.offer(Value::variant(phase.name()));
    }
}

#[cfg(all(test, feature = "authoring"))]
mod tests {
    use crate::core::snapshot::Snapshot;
    use crate::tests::fixture::{planted, put, rules_broken, text_of};

    #[test]
    fn using_a_deprecated_definition_warns_unless_it_is_allowed() {
        let deprecated = planted("blocks.ron", "key: \"glass\",", "key: \"glass\", deprecated: true,");
        assert_eq!(rules_broken(&deprecated), ["uses-deprecated"]);

        let mut sources = deprecated.sources.clone();
        let allowing = r#"places: "glass", allow: ["uses-deprecated"]"#;
        put(&mut sources, "items.ron", &text_of(&deprecated, "items.ron").replace(r#"places: "glass""#, allowing));
        assert_eq!(Snapshot::new(sources, None).issues(), []);
    }
}
