//! What a designer should hear of before the catalogs go to the game, though it stops no export and no release.

use serde::Serialize;

use super::scenario::live_scenarios;
use crate::core::index::definition::Definition;
use crate::core::index::issue::Issue;
use crate::core::kinds::Body;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{counted, listed_up_to};

/// A sentence names this many, and counts the rest.
const MOST_NAMED: usize = 5;
const HOW_TO_SETTLE_A_RATE: &str = "Once a rate is tuned, say so in its source.";

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub(crate) struct LooseEnds {
    pub failing_scenarios: Vec<LooseEnd>,
    /// The reactions whose `source` still calls their rate a placeholder, as that of a new reaction does.
    pub placeholder_rates: Vec<LooseEnd>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct LooseEnd {
    pub key: String,
    pub name: String,
}

impl LooseEnd {
    fn of(definition: Definition<'_>) -> Self {
        Self { key: definition.key().to_owned(), name: definition.title().to_owned() }
    }
}

impl LooseEnds {
    /// It runs nothing. `failures` are the issues from a run of the scenarios, unless the snapshot has them already.
    ///
    /// A scenario with an error in its text counts as failing, since it proves nothing. Deprecated definitions are
    /// passed over.
    pub fn of(snapshot: &Snapshot, failures: &[Issue]) -> Self {
        let mut loose_ends = Self::default();
        for scenario in live_scenarios(snapshot) {
            let from_the_run = failures.iter().filter(|failure| failure.subject == Some(scenario.at));
            let mut issues = snapshot.issues_of(scenario.at).iter().chain(from_the_run);
            if issues.any(Issue::is_error) {
                loose_ends.failing_scenarios.push(LooseEnd::of(scenario));
            }
        }
        for definition in snapshot.definitions(Kind::Reaction).iter() {
            if let Body::Reaction(reaction) = &definition.body
                && reaction.has_placeholder_rate()
                && !definition.is_deprecated
            {
                loose_ends.placeholder_rates.push(LooseEnd::of(definition));
            }
        }
        loose_ends
    }

    /// One for the scenarios and one for the rates, where there are any. `naming` gives the words for a definition.
    pub fn sentences(&self, naming: impl Fn(&LooseEnd) -> String) -> Vec<String> {
        let sentence = |found: &[LooseEnd], noun: &str, predicate: &str| {
            let names = listed_up_to(MOST_NAMED, found.iter().map(&naming));
            format!("{} {predicate}: {names}.", counted(found.len(), noun))
        };
        let mut sentences = Vec::new();
        match self.failing_scenarios.len() {
            0 => {}
            1 => sentences.push(sentence(&self.failing_scenarios, "scenario", "fails")),
            _ => sentences.push(sentence(&self.failing_scenarios, "scenario", "fail")),
        }
        if !self.placeholder_rates.is_empty() {
            let is_one = self.placeholder_rates.len() == 1;
            let predicate = if is_one { "still has a placeholder rate" } else { "still have placeholder rates" };
            let mention = sentence(&self.placeholder_rates, "reaction", predicate);
            sentences.push(format!("{mention} {HOW_TO_SETTLE_A_RATE}"));
        }
        sentences
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::fixture::{STARTER, planted};

    fn sentences_of(snapshot: &Snapshot) -> Vec<String> {
        LooseEnds::of(snapshot, &[]).sentences(|found| found.name.clone())
    }

    #[test]
    fn a_rate_is_a_placeholder_while_its_source_says_so() {
        let with_source = |source: &str| planted("reactions.ron", r#""Tuned for play""#, source);
        let mention =
            ["1 reaction still has a placeholder rate: Charcoal burning. Once a rate is tuned, say so in its source."];
        assert_eq!(sentences_of(&with_source(r#""Placeholder rate, to be tuned""#)), mention);
        assert_eq!(sentences_of(&with_source(r#""placeholder, for now""#)), mention);
        assert!(sentences_of(&with_source(r#""Placeholder rate, to be tuned", deprecated: true"#)).is_empty());
        assert!(sentences_of(&with_source(r#""Measured, no longer a placeholder""#)).is_empty());
        assert!(sentences_of(&STARTER).is_empty());
    }

    #[test]
    fn a_scenario_that_cannot_be_read_counts_as_failing() {
        let snapshot = planted("scenarios.ron", "at_least_kg: 35", "at_least_kg: plenty");
        assert_eq!(sentences_of(&snapshot), ["1 scenario fails: Copper from malachite."]);
    }
}
