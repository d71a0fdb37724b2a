//! The second pass over one catalog, which runs when it is first asked for.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::core::check::pass::KindIssues;
use crate::core::index::catalog_index::CatalogIndex;
use crate::core::schema::kind::Kind;

/// Like `get_or_init`, but no thread waits for another. One that waits inside rayon may be waiting for itself.
pub(super) fn get_or_compute<T>(cell: &OnceLock<T>, compute: impl FnOnce() -> T) -> &T {
    if let Some(known) = cell.get() {
        return known;
    }
    let computed = compute();
    cell.get_or_init(|| computed)
}

#[derive(Debug, Default)]
pub(super) struct SecondPass {
    issues: OnceLock<Arc<KindIssues>>,
    /// The latest pass that has run before. It keeps the old text in memory, and so is let go once it has served.
    earlier: Mutex<Option<Arc<KindIssues>>>,
}

impl SecondPass {
    pub fn after(previous: &Self) -> Self {
        let earlier = previous.issues.get().cloned().or_else(|| previous.earlier().clone());
        Self { issues: OnceLock::new(), earlier: Mutex::new(earlier) }
    }

    pub fn issues(&self, kind: Kind, index: &CatalogIndex) -> &KindIssues {
        get_or_compute::<Arc<KindIssues>>(&self.issues, || {
            let earlier = self.earlier().take();
            Arc::new(KindIssues::new(kind, index, earlier.as_deref()))
        })
    }

    fn earlier(&self) -> MutexGuard<'_, Option<Arc<KindIssues>>> {
        self.earlier.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
