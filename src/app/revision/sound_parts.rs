//! The revision for a page that reads only a part of the catalogs, and that errors elsewhere leave up to date.

use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;

use super::Revision;
use crate::app::kit::Memo;
use crate::core::edit::identity::handles::Handle;
use crate::core::kinds::scenario::charge_spec::ChargeSpec;
use crate::core::lab::step_log::Move;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::error::Blocked;

/// Each one keeps an old snapshot in memory.
const MOST_EARLIER_REVISIONS: usize = 6;

/// What a page calculates with.
#[derive(Clone, Copy)]
pub(in crate::app) enum Reads<'a> {
    /// One definition, and the substances that it names.
    Definition(Handle),
    /// Every live ore, and the substances that they name.
    Ores,
    /// The blocks and the substances that these moves name.
    Moves(&'a [Move]),
    /// What goes into the vessel, and the reactions that could run there.
    Charge(&'a ChargeSpec),
}

/// A revision, with what is too slow to work out in every frame.
struct Candidate {
    revision: Revision,
    sound_part: OnceCell<Revision>,
    ores: OnceCell<Result<(), Blocked>>,
    charge: RefCell<Memo<ChargeSpec, Result<(), Blocked>>>,
}

impl Candidate {
    fn new(revision: &Revision) -> Self {
        Self {
            revision: revision.clone(),
            sound_part: OnceCell::new(),
            ores: OnceCell::new(),
            charge: RefCell::default(),
        }
    }

    fn sound_part(&self) -> &Revision {
        let snapshot = &self.revision.snapshot;
        if snapshot.is_clean(&Kind::WITH_IDS) {
            return &self.revision;
        }
        self.sound_part.get_or_init(|| Revision { snapshot: Arc::new(snapshot.sound_part()), ..self.revision.clone() })
    }

    /// `None` if the definition that is asked for is not in this revision.
    fn serving(&self, reads: Reads<'_>) -> Result<Option<&Revision>, Blocked> {
        let snapshot = &self.revision.snapshot;
        snapshot.require_read()?;
        match reads {
            Reads::Definition(handle) => match self.revision.handles.find(handle) {
                Some(at) => snapshot.require_sound(at)?,
                None => return Ok(None),
            },
            Reads::Ores => self.ores.get_or_init(|| snapshot.require_sound_ores()).clone()?,
            Reads::Moves(moves) => moves.iter().try_for_each(|one| one.require_sound(snapshot))?,
            Reads::Charge(charge) => {
                let mut known = self.charge.borrow_mut();
                known.get(charge.clone(), || snapshot.require_sound_charge(charge)).clone()?;
            }
        }
        Ok(Some(self.sound_part()))
    }
}

#[derive(Default)]
pub(in crate::app) struct SoundParts {
    current: Option<Candidate>,
    /// The revisions after which something more broke, the latest first.
    earlier: VecDeque<Candidate>,
}

impl SoundParts {
    pub(super) fn note(&mut self, revision: &Revision) {
        let Some(previous) = self.current.replace(Candidate::new(revision)) else { return };
        let error_count = revision.snapshot.error_count();
        if error_count == 0 {
            self.earlier.clear();
        } else if error_count > previous.revision.snapshot.error_count() || revision.snapshot.is_unread() {
            // The oldest stays, since it has the fewest errors.
            if self.earlier.len() == MOST_EARLIER_REVISIONS {
                self.earlier.remove(MOST_EARLIER_REVISIONS - 2);
            }
            self.earlier.push_front(previous);
        }
    }

    /// The current revision, with tables that leave out whatever has errors.
    pub fn current(&self) -> Option<&Revision> {
        self.current.as_ref().map(Candidate::sound_part)
    }

    /// The current revision, unless something that is read has errors.
    pub fn current_for(&self, reads: Reads<'_>) -> Result<Option<&Revision>, Blocked> {
        match &self.current {
            Some(current) => current.serving(reads),
            None => Ok(None),
        }
    }

    /// The latest revision that is kept in which all that is read was sound.
    pub fn earlier_for(&self, reads: Reads<'_>) -> Option<&Revision> {
        self.earlier.iter().find_map(|candidate| candidate.serving(reads).ok().flatten())
    }
}
