//! One baked definition by its key, and the solvers on the baked tables.

use super::Snapshot;
use super::error::{Blocked, LookupError};
use crate::core::chemistry::reaction::Reaction;
use crate::core::chemistry::substance::{Phase, Substance};
use crate::core::matter::block::Block;
use crate::core::schema::kind::Kind;
use crate::core::vessel::solver::Solver;

impl Snapshot {
    /// One block. Errors in other blocks do not stand in its way.
    pub fn block(&self, key: &str) -> Result<Block, LookupError> {
        self.require_read()?;
        let found = self.find(Kind::Block, key);
        if found.is_err() && self.definitions(Kind::Block).may_hide_key(key) {
            self.require_clean(&[Kind::Block])?;
        }
        Ok(self.bake_one_block(found?.at)?)
    }

    /// One substance record. The phase may be left out when there is only one.
    pub fn substance(&self, key: &str, phase: Option<Phase>) -> Result<&Substance, LookupError> {
        let records = self.phases(key)?;
        let found = match (records, phase) {
            ([only], None) => Some(only),
            _ => records.iter().find(|record| Some(record.phase()) == phase),
        };
        found.ok_or_else(|| LookupError::Phase {
            key: key.to_owned(),
            asked: phase,
            phases: records.iter().map(Substance::phase).collect(),
        })
    }

    /// The records of one substance, in all its phases. There is at least one.
    pub(crate) fn phases(&self, key: &str) -> Result<&[Substance], LookupError> {
        match self.substances()?.phases_by_key(key) {
            [] => Err(self.unknown_key(Kind::Substance, key).into()),
            records => Ok(records),
        }
    }

    /// The vessel solvers. They need the substances, the reactions and the rate law.
    pub fn solver(&self) -> Result<Solver<'_>, Blocked> {
        // The reactions come first, since their errors include those of the substances.
        let reactions = self.reactions()?;
        Ok(Solver::new(self.substances()?, reactions, self.rate_law()?))
    }

    /// One reaction.
    pub fn reaction(&self, key: &str) -> Result<&Reaction, LookupError> {
        let reactions = self.reactions()?;
        let id = self.find(Kind::Reaction, key)?.identity.id;
        match reactions.binary_search_by_key(&id, |reaction| Some(reaction.id())) {
            Ok(index) => Ok(&reactions[index]),
            Err(_) => Err(self.unknown_key(Kind::Reaction, key).into()),
        }
    }
}
