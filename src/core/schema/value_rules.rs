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
    "The Workshop cannot read this text, usually because a comma is missing, or a quotation mark, bracket or comment \
     is never closed. Mend it at the marked place. Only this definition is affected, and others can still refer to \
     it.",
)
.shown_by(Block, r#"Block(id: 900, key: "loam", name: "Loam«¦"»),"#);

pub(crate) static DECIMAL_COMMA: RuleInfo = error(
    "decimal-comma",
    "A number has a comma in it, which the files use only to separate values. Write decimals with a full stop, and \
     thousands with no separator. `1,200` could mean 1.2 or 1200, so you are offered both and must choose one \
     yourself.",
)
.shown_by(
    Block,
    r#"Block(id: 900, key: "dune", name: "Dune",
    composition: [(substance: "quartz", moles: 120«,¦.»5, role: Fixed)]),"#,
);

pub(crate) static TYPOGRAPHIC_CHARACTER: RuleInfo = error(
    "typographic-character",
    "The text has a curly quotation mark, a long minus sign or a no-break space, probably pasted from a web page or a \
     word processor. The files allow those only inside quoted text. Replace it with the plain character from your \
     keyboard.",
)
.shown_by(Block, r#"Block(id: 900, key: "loam", name: «“Loam”¦"Loam"»),"#);

pub(crate) static MERGE_CONFLICT: RuleInfo = error(
    "merge-conflict",
    "Two people changed these lines, and git has left both versions between `<<<<<<<` and `>>>>>>>`. They cannot be \
     read like that. Keep the version that is right, and delete the other and the marker lines.",
);

pub(crate) static OVER_LIMIT: RuleInfo = error(
    "over-limit",
    "A file or a definition is too large to read. A file may have 256 MiB and 200,000 issues, and a definition may \
     hold 100,000 values, with brackets nested 64 deep. The limits keep a damaged file from using up the machine's \
     memory. Look for damage, or split the file.",
);

pub(crate) static UNKNOWN_FIELD: RuleInfo = error(
    "unknown-field",
    "The definition has a field that does not exist for its kind, so the game would never see its value. Correct the \
     field's spelling, or remove it.",
)
.shown_by(Block, r#"Block(id: 900, key: "slate", name: "Slate", tool: (kind: Pickaxe, «teir¦tier»: 1)),"#);

pub(crate) static MISSING_FIELD: RuleInfo = error(
    "missing-field",
    "The definition lacks a field that it must have, because there is no default to use instead. Give that field a \
     value.",
)
.shown_by(Item, r#"Item(id: 900, key: "nail", name: "Nail"«¦, max_stack: 64»),"#);

pub(crate) static REPEATED_FIELD: RuleInfo = error(
    "repeated-field",
    "A field is written twice, and the Workshop cannot tell which value you mean. Delete one of the two.",
)
.shown_by(Item, r#"Item(id: 900, key: "nail", name: "Nail", max_stack: 64«, max_stack: 16¦»),"#);

pub(crate) static WRONG_TYPE: RuleInfo = error(
    "wrong-type",
    "The value is not the sort that this field takes, such as text where a number belongs. In the files, put text in \
     double quotes, and write numbers, `true`, `false` and choices such as `Solid` without them.",
)
.shown_by(Item, r#"Item(id: 900, key: "nail", name: "Nail", max_stack: «"64"¦64»),"#);

pub(crate) static OUT_OF_RANGE: RuleInfo = error(
    "out-of-range",
    "The number is too large or too small for this field. Choose one within the limits that the message gives.",
)
.shown_by(Block, r#"Block(id: «70000¦900», key: "loam", name: "Loam"),"#);

pub(super) static NOT_FINITE: RuleInfo = error(
    "not-finite",
    "The number is too large to hold, or is `inf` (infinity) or `NaN` (not a number). It would spoil every \
     calculation that uses it. Replace it with an ordinary number.",
)
.shown_by(
    Block,
    r#"Block(id: 900, key: "dune", name: "Dune",
    composition: [(substance: "quartz", moles: «1e999¦400», role: Fixed)]),"#,
);

pub(super) static RESERVED_ID: RuleInfo = error(
    "reserved-id",
    "The id 0 is taken, because saves use it for air and for having no item. Give the definition a free id of 1 or \
     more.",
)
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
