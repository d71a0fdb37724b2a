//! The catalogs without whatever has errors, for the labs of the window. No game ever gets such tables.

use super::Snapshot;
use super::bake::{Baked, Coverage};
use super::error::Blocked;
use crate::core::index::definition::Definition;
use crate::core::index::issue::Issue;
use crate::core::matter::composition::Role;
use crate::core::schema::kind::Kind;

impl Snapshot {
    /// The same definitions and issues, with tables that leave out what has errors or reads something that has.
    /// A calculation on it is complete only if [`Self::require_sound`] accepts all that it reads.
    pub(crate) fn sound_part(&self) -> Self {
        Self {
            all_issues: self.all_issues.clone(),
            baked: Baked::covering(Coverage::WhatIsSound),
            ..Self::unchecked(self.sources.clone(), Some(self))
        }
    }

    pub(super) fn is_in_sound_part(&self, definition: Definition<'_>) -> bool {
        // A sound record is of use to the blocks that name it, whatever its other phases are like.
        if definition.at.kind == Kind::Substance {
            return !self.issues_of(definition.at).iter().any(Issue::is_error);
        }
        self.require_sound(definition.at).is_ok()
    }

    /// [`Self::require_sound`] by key. A key that nothing has is no error of the catalogs, unless one may hide it.
    pub(crate) fn require_sound_key(&self, kind: Kind, key: &str) -> Result<(), Blocked> {
        self.require_read()?;
        let catalog = self.definitions(kind);
        match catalog.find(key, None) {
            Some(found) => self.require_sound(found.at),
            None if catalog.may_hide_key(key) => self.require_clean(&[kind]),
            None => Ok(()),
        }
    }

    /// Refuses if any block that is a live ore, or may be one, is not sound. It looks at every block.
    pub(crate) fn require_sound_ores(&self) -> Result<(), Blocked> {
        if self.is_clean(&[Kind::Block, Kind::Substance]) {
            return Ok(());
        }
        self.require_none_lost(Kind::Block)?;
        for ore in self.definitions(Kind::Block).iter().filter(may_be_live_ore) {
            self.require_sound(ore.at)?;
        }
        Ok(())
    }
}

fn may_be_live_ore(definition: &Definition<'_>) -> bool {
    let Some(block) = definition.as_block() else { return true };
    let has_unknown_role = block.composition.iter().any(|component| component.role.is_none());
    let may_have_lost_its_rows = block.composition.is_empty() && !definition.diagnostics.is_empty();
    !definition.is_deprecated && (block.has_role(Role::PrimaryOre) || has_unknown_role || may_have_lost_its_rows)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::fixture::{STARTER, planted, starter_with};

    fn with_broken(name: &str) -> Snapshot {
        planted("substances.ron", &format!("name: \"{name}\","), &format!("name: \"{name}\", colour: 1,"))
    }

    #[test]
    fn a_broken_substance_stands_in_the_way_of_only_what_reads_it() {
        let snapshot = with_broken("Cassiterite");
        assert_eq!(snapshot.require_sound_key(Kind::Block, "malachite_ore"), Ok(()));
        assert_eq!(snapshot.require_sound_key(Kind::Reaction, "lime_burning"), Ok(()));
        assert_eq!(snapshot.require_sound_key(Kind::Substance, "tin"), Ok(()));
        let blocked = snapshot.require_sound_key(Kind::Block, "cassiterite_ore").unwrap_err();
        assert_eq!(blocked.errors(), snapshot.issues());
        assert_eq!(snapshot.require_sound_ores(), Err(blocked));
        assert_eq!(with_broken("Methane").require_sound_ores(), Ok(()));
    }

    #[test]
    fn the_sound_part_has_gaps_and_the_public_bake_has_none() {
        let snapshot = with_broken("Cassiterite");
        assert!(snapshot.substances().is_err() && snapshot.blocks().is_err());
        assert!(snapshot.block("malachite_ore").is_err());

        let sound = snapshot.sound_part();
        assert_eq!(sound.substances().unwrap().records().len(), STARTER.count(Kind::Substance) - 1);
        let composition_in = |snapshot: &Snapshot| snapshot.block("malachite_ore").unwrap().composition().clone();
        assert_eq!(composition_in(&sound), composition_in(&STARTER));
        assert_eq!(sound.reaction("lime_burning"), STARTER.reaction("lime_burning"));
        assert!(sound.blocks().unwrap().by_key("cassiterite_ore").is_none());
    }

    #[test]
    fn a_substance_reads_all_its_phases_and_a_block_only_the_one_that_it_names() {
        let id = STARTER.find(Kind::Substance, "quartz").unwrap().identity.id.unwrap();
        let unfinished = format!(r#"[Substance(id: {id}, key: "quartz", name: "Quartz", phase: Gas)]"#);
        let snapshot = starter_with("substances/more.ron", &unfinished);
        assert!(snapshot.require_sound_key(Kind::Substance, "quartz").is_err());
        assert_eq!(snapshot.require_sound_key(Kind::Block, "malachite_ore"), Ok(()));
    }

    #[test]
    fn a_record_in_text_that_cannot_be_read_blocks_its_users() {
        let snapshot = starter_with("substances.ron", "[Substance(]");
        let ore = snapshot.find(Kind::Block, "malachite_ore").unwrap();
        assert!(snapshot.block_at(ore.at).is_err());
    }
}
