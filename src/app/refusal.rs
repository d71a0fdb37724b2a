//! Why an edit was not made, as the window says it. The errors' own messages serve the command line, and quote keys
//! and paths.

use super::draft::DraftError;
use crate::core::edit::EditError;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::Blocked;
use crate::core::table::refusal::{Reason, Refusal};
use crate::core::text::phrase::{counted, quoted, sentence};

const KEY_FORM: &str = "A key starts with a letter from a to z, and goes on with such letters, digits and underscores.";

/// One or more whole sentences.
pub(super) fn of_draft(snapshot: &Snapshot, error: &DraftError) -> String {
    match error {
        DraftError::Edit(error) => of_edit(snapshot, error),
        _ => sentence(&error.to_string()),
    }
}

/// One or more whole sentences.
pub(super) fn of_table(snapshot: &Snapshot, refusal: &Refusal) -> String {
    match &*refusal.reason {
        Reason::Edit(error) => of_edit(snapshot, error),
        reason => sentence(&reason.to_string()),
    }
}

/// One or more whole sentences.
pub(super) fn of_edit(snapshot: &Snapshot, error: &EditError) -> String {
    match error {
        EditError::BrokenDefinition { key } => {
            format!("The source of {} has a syntax error. Mend that first.", name_of_broken(snapshot, key))
        }
        EditError::MisspeltField { key, file } => {
            format!("{} in the file {} has the key in a misspelt field. Mend that first.", quoted(key), quoted(file))
        }
        EditError::BrokenFile { file } => format!("The file {} has a syntax error. Mend that first.", quoted(file)),
        EditError::Unreadable { file } => format!("The file {} cannot be read, so it is left alone.", quoted(file)),
        EditError::Unencodable { file } => {
            format!("The encoding of the file {} cannot hold the new text. Convert it to UTF-8 first.", quoted(file))
        }
        EditError::NoSuchPlace { .. } => "That field or row is no longer there.".to_owned(),
        EditError::UnreadRecipes { file } => format!(
            "The folder already has {}, which is not read. Turn on progression under Game if it holds recipes, or else \
             move it away.",
            quoted(file)
        ),
        EditError::NoSuchFix => "That fix is no longer on offer.".to_owned(),
        EditError::WrongFile { kind, .. } => {
            let catalog = kind.plural();
            format!("The file must be `{catalog}.ron`, or a `.ron` file in the folder `{catalog}`.")
        }
        EditError::MalformedKey { key } if key.trim().is_empty() => format!("The key cannot be empty. {KEY_FORM}"),
        EditError::MalformedKey { key } => format!("{} is not a key. {KEY_FORM}", quoted(key)),
        EditError::KeyTaken { key } => format!("The key {} is taken. Choose another.", quoted(key)),
        EditError::Released { .. } => {
            "This definition has been released, so it can be deprecated but not deleted.".to_owned()
        }
        EditError::FollowsRename => {
            "This definition changed only because another was renamed. Discard that rename instead.".to_owned()
        }
        EditError::IdentityAmongMany { .. } => {
            "Saves and other definitions rely on keys and ids, so each is changed by itself, in its form.".to_owned()
        }
        EditError::TwoValues { .. } => {
            "That gives one field two values. The phases of a substance share some of their fields.".to_owned()
        }
        EditError::Overlap { file } => {
            format!("Two changes touch the same text in the file {}. Make them one at a time.", quoted(file))
        }
        EditError::AddsErrors(blocked) => format!("That would add {}, so it was not done.", errors_in(blocked)),
        EditError::Blocked(blocked) => {
            format!("That cannot be done until you have mended {}. The Issues panel has more.", errors_in(blocked))
        }
        EditError::FaultyDeclaration => {
            "The declaration of an own field has a fault, so some values cannot be read. Mend that first, under Game."
                .to_owned()
        }
        EditError::Declaration(error) => sentence(&error.to_string()),
        EditError::NoId(error) => sentence(&error.to_string()),
    }
}

fn errors_in(blocked: &Blocked) -> String {
    counted(blocked.errors().len(), "error")
}

fn name_of_broken<'a>(snapshot: &'a Snapshot, key: &str) -> &'a str {
    let mut definitions = Kind::ALL.into_iter().flat_map(|kind| snapshot.definitions(kind).iter());
    match definitions.find(|definition| definition.is_broken() && definition.key() == key) {
        Some(definition) if definition.identity.key.is_some() => definition.entry.title(),
        _ => "a definition",
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::core::schema::path::FieldPath;
    use crate::core::snapshot::error::NextIdError;
    use crate::tests::fixture::starter_with;

    #[test]
    fn every_refusal_is_a_sentence_with_no_path_and_no_empty_quotation() {
        let snapshot = starter_with("items/more.ron", r#"[Item(id: 900, key: "cup", name: "Cup" ?)]"#);
        let blocked = Blocked::unless_clean(snapshot.issues()).unwrap_err();
        let file: Arc<str> = "items.ron".into();
        let errors = [
            EditError::BrokenDefinition { key: "cup".into() },
            EditError::BrokenDefinition { key: "?".into() },
            EditError::BrokenFile { file: file.clone() },
            EditError::Unreadable { file: file.clone() },
            EditError::Unencodable { file: file.clone() },
            EditError::NoSuchPlace { path: FieldPath::cell("composition", 1, "moles") },
            EditError::NoSuchFix,
            EditError::WrongFile { file: "".into(), kind: Kind::Item },
            EditError::MalformedKey { key: "".into() },
            EditError::KeyTaken { key: "tin".into() },
            EditError::Released { key: "tin_ore".into() },
            EditError::FollowsRename,
            EditError::IdentityAmongMany { key: "tin_ore".into(), path: FieldPath::of("key") },
            EditError::TwoValues { key: "tin_ore".into(), path: FieldPath::cell("composition", 1, "moles") },
            EditError::Overlap { file },
            EditError::AddsErrors(blocked.clone()),
            EditError::Blocked(blocked),
            EditError::NoId(NextIdError::Exhausted(Kind::Block)),
        ];
        for error in errors {
            let words = of_edit(&snapshot, &error);
            assert!(words.starts_with(char::is_uppercase) && words.ends_with('.'), "{words}");
            assert!(["``", "composition.1", "tin_ore", "?"].iter().all(|raw| !words.contains(raw)), "{words}");
        }
    }
}
