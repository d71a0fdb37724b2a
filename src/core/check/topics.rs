//! Every rule, by topic.

use std::sync::LazyLock;

use super::progression_rules;
use super::{
    allow, balance, copied_reactions, duplicates, folder, images, phases, placement, references, released, twins,
};
use crate::core::index::{file_rules, id_lock};
use crate::core::kinds::{baking, own, rules_of};
use crate::core::schema::kind::Kind;
use crate::core::schema::rule::RuleInfo;
use crate::core::schema::{text_rules, value_rules};
use crate::core::text::phrase::capitalised;

/// A section of the manual.
pub(super) struct Topic {
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the manual prints it"))]
    pub title: String,
    pub rules: Vec<&'static RuleInfo>,
}

pub(super) static TOPICS: LazyLock<Vec<Topic>> = LazyLock::new(|| {
    let topic = |title: &str, lists: &[&[&'static RuleInfo]]| Topic { title: title.to_owned(), rules: lists.concat() };
    let mut topics = vec![
        topic("Text", &[value_rules::RULES, text_rules::RULES]),
        topic("Files", &[file_rules::RULES, folder::RULES, baking::RULES]),
        topic("Identity", &[duplicates::RULES, phases::RULES]),
        topic("Released ids", &[released::RULES, id_lock::RULES]),
        topic("References", &[references::RULES, images::RULES, allow::RULES]),
        topic("Own fields", &[own::rules::RULES]),
    ];
    for kind in Kind::AS_LISTED {
        topics.push(topic(&capitalised(kind.plural()), &[&rules_of(kind), &rules_across_entries(kind)]));
    }
    topics.push(topic("Progression", &[progression_rules::RULES]));
    topics
});

fn rules_across_entries(kind: Kind) -> Vec<&'static RuleInfo> {
    match kind {
        Kind::Item => placement::RULES.to_vec(),
        Kind::Substance => twins::RULES.to_vec(),
        Kind::Reaction => [balance::RULES, copied_reactions::RULES].concat(),
        _ => Vec::new(),
    }
}

pub(crate) fn all_rules() -> impl Iterator<Item = &'static RuleInfo> + Clone {
    TOPICS.iter().flat_map(|topic| topic.rules.iter().copied())
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::core::cancellation::NEVER_CANCELLED;
    use crate::core::lab::progression::free_matter;
    use crate::core::snapshot::Snapshot;
    use crate::tests::fixture::{rules_broken, starter_with};

    /// An example of another topic has no recipe or ore to go with it, so its progression is not judged.
    fn rules_broken_beside(rule: &RuleInfo, snapshot: &Snapshot) -> Vec<&'static str> {
        let is_of_progression = |name: &str| progression_rules::RULES.iter().any(|known| known.name == name);
        let mut broken = rules_broken(snapshot);
        if is_of_progression(rule.name) {
            let found = free_matter::search(snapshot.reach().unwrap(), NEVER_CANCELLED);
            broken.extend(found.iter().map(|issue| issue.rule()));
        } else {
            broken.retain(|name| !is_of_progression(name));
        }
        broken
    }

    #[test]
    fn each_example_breaks_its_rule_alone_and_its_mended_form_is_clean() {
        for rule in all_rules() {
            let Some(example) = &rule.example else { continue };
            let path = format!("{}/example.ron", example.kind.plural());
            let broken_by = |text: String| rules_broken_beside(rule, &starter_with(&path, &format!("[\n{text}\n]")));
            assert_eq!(broken_by(example.faulty()), [rule.name], "{}", example.faulty());
            assert_eq!(broken_by(example.mended()), [""; 0], "{}", example.mended());
        }
    }

    #[test]
    fn no_two_rules_share_a_name() {
        let mut names = HashSet::new();
        for rule in all_rules() {
            assert!(names.insert(rule.name), "{}", rule.name);
        }
    }
}
