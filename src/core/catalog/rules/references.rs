//! Rules about what a definition names: other definitions, images and rules.

use super::{RuleInfo, Severity, error, warning};
use crate::core::catalog::definitions::Reference;
use crate::core::catalog::finding::Report;
use crate::core::catalog::kind::Kind::{Block, Item};
use crate::core::catalog::link::Library;
use crate::core::catalog::path::FieldPath;
use crate::core::catalog::shelf::{Definition, Shelf};
use crate::core::catalog::sources::{FileRole, IMAGE_EXTENSIONS, Images, MAX_IMAGE_SIDE, image_path};
use crate::core::catalog::value::Value;
use crate::core::text::phrase::{listed, printable, quoted};
use crate::core::text::suggest::nearest;

pub(super) static RULES: &[&RuleInfo] = &[
    &UNKNOWN_REFERENCE,
    &UNKNOWN_PHASE,
    &USES_DEPRECATED,
    &IMAGE_OUTSIDE_FOLDER,
    &MISSING_IMAGE,
    &IMAGE_CASE_MISMATCH,
    &UNREADABLE_IMAGE,
    &UNKNOWN_ALLOW,
];

static UNKNOWN_REFERENCE: RuleInfo =
    error("unknown-reference", "The definition names a block or a substance by a key that none has.").shown_by(
        Block,
        r#"Block(id: 900, key: "dune", name: "Dune",
    composition: [(substance: "«quarz¦quartz»", moles: 400, role: Fixed)]),"#,
    );

static UNKNOWN_PHASE: RuleInfo = error(
    "unknown-phase",
    "The substance exists, but has no record in this phase. A row with no `phase` means `Solid`.",
)
.shown_by(
    Block,
    r#"Block(id: 900, key: "puddle", name: "Puddle",
    composition: [(substance: "water", «¦phase: Liquid, »moles: 500, role: Fixed)]),"#,
);

static USES_DEPRECATED: RuleInfo = warning(
    "uses-deprecated",
    "A live definition names a deprecated one. Deprecated definitions are there so that old saves load, and new \
     content should not lead to them.",
);

static IMAGE_OUTSIDE_FOLDER: RuleInfo = error(
    "image-outside-folder",
    "Image paths are relative to the catalog folder and stay inside it, so that the folder works on every machine.",
)
.shown_by(Item, r#"Item(id: 900, key: "pebble", name: "Pebble", max_stack: 64, icon: "«../¦textures/»stone.png"),"#);

static MISSING_IMAGE: RuleInfo = warning("missing-image", "There is no image at this path.").shown_by(
    Item,
    r#"Item(id: 900, key: "pebble", name: "Pebble", max_stack: 64, icon: "textures/«stnoe¦stone».png"),"#,
);

static IMAGE_CASE_MISMATCH: RuleInfo = warning(
    "image-case-mismatch",
    "The path and the file differ in letter case. That works on Windows and macOS, and fails on Linux.",
)
.shown_by(Item, r#"Item(id: 900, key: "pebble", name: "Pebble", max_stack: 64, icon: "textures/«Stone¦stone».png"),"#);

static UNREADABLE_IMAGE: RuleInfo = warning(
    "unreadable-image",
    "The file is damaged, is not PNG, JPEG, TGA or BMP, or is larger than 8192 × 8192 pixels. It is not loaded.",
);

static UNKNOWN_ALLOW: RuleInfo = warning(
    "unknown-allow",
    "`allow` takes the names of warning rules. Any other name does nothing, and errors cannot be silenced.",
)
.shown_by(
    Block,
    r#"Block(id: 900, key: "nugget", name: "Nugget", allow: [«"no-gangue", ¦»"ore-without-gangue"],
    composition: [(substance: "gold", moles: 5, role: PrimaryOre)]),"#,
);

pub(super) fn check_allow(value: &Value, report: &mut Report) {
    for (row, name) in
        value.get("allow").rows().iter().enumerate().filter_map(|(row, name)| Some((row, name.as_text()?)))
    {
        let path = FieldPath::of("allow").at_row(row);
        match super::named(name).map(|rule| rule.severity) {
            Some(Severity::Warning) => {}
            Some(Severity::Error) => {
                report.add(&UNKNOWN_ALLOW, path, format!("`{name}` is an error, which cannot be silenced"));
            }
            None => {
                let finding = report.add(&UNKNOWN_ALLOW, path, format!("there is no warning called {}", quoted(name)));
                let warnings = super::all().filter(|rule| rule.severity == Severity::Warning).map(|rule| rule.name);
                if let Some(meant) = nearest(&name.replace('-', "_"), warnings) {
                    finding.suggest(Value::text(meant));
                }
            }
        }
    }
}

pub(crate) fn check_image_path(written: &str, path: FieldPath, report: &mut Report) -> bool {
    let is_inside = image_path(written).is_some();
    if !is_inside {
        report
            .add(&IMAGE_OUTSIDE_FOLDER, path, format!("{} is outside the catalog folder", quoted(written)))
            .help("move the image into the folder, and write its path from there");
    }
    is_inside
}

pub(super) fn check(definition: Definition<'_>, library: &Library, report: &mut Report) {
    definition
        .body
        .references(|reference| check_reference(definition, reference, library.shelf(reference.kind), report));
    definition.body.images(|path, written| check_image(written, path, &library.images, report));
}

fn check_reference(user: Definition<'_>, reference: Reference<'_>, shelf: &Shelf, report: &mut Report) {
    let Reference { kind, key, phase, path } = reference;
    if let Some(used) = shelf.find(key, phase) {
        if used.is_deprecated && !user.is_deprecated {
            let message = format!("the {kind} {} is deprecated", quoted(key));
            report.add(&USES_DEPRECATED, path, message).related(
                used.at,
                FieldPath::of("deprecated"),
                "it is deprecated here",
            );
        }
        return;
    }
    // A record whose phase cannot be read may be the one that is meant.
    let phases: Option<Vec<_>> = shelf.phases(key).map(|record| record.identity.phase).collect();
    match (phases.as_deref().filter(|_| !shelf.may_hide_key(key)), phase) {
        (Some([]), _) if key.is_empty() => {
            report.add(&UNKNOWN_REFERENCE, path, format!("no {kind} is chosen"));
        }
        (Some([]), _) => {
            let finding = report.add(&UNKNOWN_REFERENCE, path, format!("there is no {kind} {}", quoted(key)));
            if let Some(meant) = shelf.nearest_key(key) {
                finding.suggest(Value::text(meant));
            }
        }
        (Some(phases), Some(phase)) => {
            let finding = report.add(
                &UNKNOWN_PHASE,
                path.parent().join("phase"),
                format!("{} has no {phase} phase", quoted(key)),
            );
            finding.help(format!("did you mean {}?", listed(phases.iter().map(|phase| format!("`{phase}`")), "or")));
            for phase in phases {
                finding.offer(Value::Variant(phase.name()), false);
            }
        }
        _ => {}
    }
}

fn check_image(written: &str, path: FieldPath, images: &Images, report: &mut Report) {
    let Some(file) = image_path(written) else { return };
    let problem = match images.headers.get(file.as_str()).map(|header| &header.size) {
        Some(&Ok((width, height))) if width.max(height) <= MAX_IMAGE_SIDE => return,
        Some(Ok((width, height))) => {
            format!("it is {width} × {height} pixels, and the limit is {MAX_IMAGE_SIDE} × {MAX_IMAGE_SIDE}")
        }
        Some(Err(reason)) => printable(reason).into_owned(),
        None => return missing_image(&file, path, images, report),
    };
    report.add(&UNREADABLE_IMAGE, path, format!("the image {} cannot be used: {problem}", quoted(&file)));
}

fn missing_image(file: &str, path: FieldPath, images: &Images, report: &mut Report) {
    if let Some(actual) = images.in_any_case(file) {
        let message = format!("{} differs in letter case from the file {}", quoted(file), quoted(actual));
        report.add(&IMAGE_CASE_MISMATCH, path, message).offer(Value::text(actual), true);
        return;
    }
    let finding = report.add(&MISSING_IMAGE, path, format!("there is no image {}", quoted(file)));
    if let Some(meant) = images.nearest(file) {
        finding.suggest(Value::text(meant));
    } else if FileRole::of(file) != Some(FileRole::Image) {
        finding.help(format!(
            "an image's name ends in {}",
            listed(IMAGE_EXTENSIONS.map(|extension| format!(".{extension}")), "or")
        ));
    }
}
