//! The rules that the parser and the decoder hold: syntax, fields, types and ranges.

use super::kind::Kind::{Block, Item};
use super::rule::{RuleInfo, error};
use crate::core::text::syntax_error::SyntaxErrorKind;

pub(crate) static RULES: &[&RuleInfo] = &[
    &SYNTAX_ERROR,
    &DECIMAL_COMMA,
    &TYPOGRAPHIC_CHARACTER,
    &MERGE_CONFLICT,
    &OVER_LIMIT,
    &UNKNOWN_FIELD,
    &MISSING_FIELD,
    &REPEATED_FIELD,
    &WRONG_TYPE,
    &OUT_OF_RANGE,
    &NOT_FINITE,
    &RESERVED_ID,
];

pub(crate) static SYNTAX_ERROR: RuleInfo = error(
    "syntax-error",
    "The text is not RON: a comma is missing, or a string, bracket or comment is never closed. The fault costs only \
     its own definition, which still counts as existing.",
)
.shown_by(Block, r#"Block(id: 900, key: "loam", name: "Loam«¦"»),"#);

pub(crate) static DECIMAL_COMMA: RuleInfo = error(
    "decimal-comma",
    "Numbers take a full stop before their decimals, and no thousands separator. `1,200` could mean either, so both \
     readings are offered and neither is applied in bulk.",
)
.shown_by(
    Block,
    r#"Block(id: 900, key: "dune", name: "Dune",
    composition: [(substance: "quartz", moles: 120«,¦.»5, role: Fixed)]),"#,
);

pub(crate) static TYPOGRAPHIC_CHARACTER: RuleInfo = error(
    "typographic-character",
    "Text pasted from a web page or a word processor brings curly quotes, long minus signs and no-break spaces. \
     Outside a string, RON needs the plain ones.",
)
.shown_by(Block, r#"Block(id: 900, key: "loam", name: «“Loam”¦"Loam"»),"#);

pub(crate) static MERGE_CONFLICT: RuleInfo = error(
    "merge-conflict",
    "Two branches changed these lines, and the merge left both versions between `<<<<<<<` and `>>>>>>>`. Keep what \
     is right and remove the markers.",
);

pub(crate) static OVER_LIMIT: RuleInfo = error(
    "over-limit",
    "A file may have 256 MiB and 200,000 issues. A definition may hold 100,000 values, with brackets nested 64 deep. \
     The limits keep a damaged file from using up the machine's memory.",
);

pub(crate) static UNKNOWN_FIELD: RuleInfo = error(
    "unknown-field",
    "The definition has a field that its kind does not have. The game would never see its value.",
)
.shown_by(Block, r#"Block(id: 900, key: "slate", name: "Slate", tool: (kind: Pickaxe, «teir¦tier»: 1)),"#);

pub(crate) static MISSING_FIELD: RuleInfo = error("missing-field", "A field that has no default is not written.")
    .shown_by(Item, r#"Item(id: 900, key: "nail", name: "Nail"«¦, max_stack: 64»),"#);

pub(crate) static REPEATED_FIELD: RuleInfo =
    error("repeated-field", "A field is written twice, and only one value can hold.")
        .shown_by(Item, r#"Item(id: 900, key: "nail", name: "Nail", max_stack: 64«, max_stack: 16¦»),"#);

pub(crate) static WRONG_TYPE: RuleInfo = error(
    "wrong-type",
    "The value is not what the field takes. Text goes in double quotes; numbers, `true`, `false` and choices such as \
     `Solid` go without.",
)
.shown_by(Item, r#"Item(id: 900, key: "nail", name: "Nail", max_stack: «"64"¦64»),"#);

pub(crate) static OUT_OF_RANGE: RuleInfo =
    error("out-of-range", "The number is outside its field's range, which the message gives.")
        .shown_by(Block, r#"Block(id: «70000¦900», key: "loam", name: "Loam"),"#);

pub(super) static NOT_FINITE: RuleInfo =
    error("not-finite", "`NaN`, `inf` and numbers too large to hold would spoil every calculation that they enter.")
        .shown_by(
            Block,
            r#"Block(id: 900, key: "dune", name: "Dune",
    composition: [(substance: "quartz", moles: «1e999¦400», role: Fixed)]),"#,
        );

pub(super) static RESERVED_ID: RuleInfo =
    error("reserved-id", "Ids start at 1. Saves use 0 for air, and for no item at all.")
        .shown_by(Block, r#"Block(id: «0¦900», key: "loam", name: "Loam"),"#);

pub(super) fn rule_for(kind: SyntaxErrorKind) -> &'static RuleInfo {
    match kind {
        SyntaxErrorKind::Syntax | SyntaxErrorKind::MissingComma => &SYNTAX_ERROR,
        SyntaxErrorKind::DecimalComma => &DECIMAL_COMMA,
        SyntaxErrorKind::Typographic => &TYPOGRAPHIC_CHARACTER,
        SyntaxErrorKind::MergeConflict => &MERGE_CONFLICT,
        SyntaxErrorKind::NotAList => &WRONG_TYPE,
        SyntaxErrorKind::OverLimit => &OVER_LIMIT,
    }
}
