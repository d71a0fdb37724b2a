//! What `workshop.ron` names: a definition or an image in a declared default, and what the player starts with.

use super::{images, references};
use crate::core::index::catalog_index::CatalogIndex;
use crate::core::index::settings::Settings;
use crate::core::index::sources::Sources;
use crate::core::kinds::own::declarations::DeclaredDefault;
use crate::core::kinds::progression::{Given, given};
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::links::{Link, links_in};
use crate::core::schema::types::Type;

/// Adds its issues to `settings`, which were read from `sources`.
pub(crate) fn check(settings: &mut Settings, index: &CatalogIndex, sources: &Sources) {
    let mut all = Diagnostics::default();
    for DeclaredDefault { kind, path, ty, value, .. } in settings.declarations.defaults(&settings.value) {
        let mut diagnostics = Diagnostics::default();
        for link in links_in(&value, &ty) {
            match link {
                Link::Definition(used) => {
                    references::check_key(&used.key, index.definitions(used.kind), &path, &mut diagnostics);
                }
                Link::Image(written) => images::check(&written, &index.images, || path.clone(), &mut diagnostics),
                Link::Rule(_) => {}
            }
        }
        for mut diagnostic in diagnostics.list {
            // A fix would write its one value over the whole list.
            if matches!(ty, Type::List(_)) {
                diagnostic.fixes.clear();
            }
            if diagnostic.is_error() {
                settings.kinds_with_lost_default.push(kind);
            }
            all.list.push(diagnostic);
        }
    }
    for Given { kind, key, path } in given(&settings.value) {
        references::check_key(&key, index.definitions(kind), &path, &mut all);
    }
    settings.add_issues(all, sources);
}
