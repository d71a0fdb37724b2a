//! The rules as prose, for `explain` and for `docs/rules.md`.

use super::RuleInfo;

pub(crate) fn page(rule: &RuleInfo) -> String {
    let mut page = format!("{} ({})\n\n{}\n", rule.name, rule.severity, rule.explanation);
    if let Some((_, bad, good)) = rule.example() {
        let indented = |text: &str| text.lines().map(|line| format!("    {line}\n")).collect::<String>();
        page += &format!("\nThis breaks the rule:\n\n{}\nThis keeps it:\n\n{}", indented(&bad), indented(&good));
    }
    page
}

pub(crate) fn markdown() -> String {
    let mut manual = String::from(
        "# Rules\n\n<!-- Generated: voxel-workshop explain --all > docs/rules.md -->\n\n\
         An error blocks whatever reads the definition. A warning blocks nothing, and a definition can silence one \
         with `allow: [\"rule-name\"]`.\n",
    );
    for (topic, rules) in super::TOPICS {
        manual += &format!("\n## {topic}\n");
        for rule in *rules {
            manual += &format!("\n### `{}` ({})\n\n{}\n", rule.name, rule.severity, rule.explanation);
            if let Some((_, bad, good)) = rule.example() {
                manual += &format!("\n```diff\n{}```\n", line_changes(&bad, &good));
            }
        }
    }
    manual
}

/// The two texts as a diff, with what they share at either end as context.
fn line_changes(bad: &str, good: &str) -> String {
    let (bad, good): (Vec<_>, Vec<_>) = (bad.lines().collect(), good.lines().collect());
    let before = bad.iter().zip(&good).take_while(|(a, b)| a == b).count();
    let after = bad[before..].iter().rev().zip(good[before..].iter().rev()).take_while(|(a, b)| a == b).count();
    let parts = [
        (' ', &bad[..before]),
        ('-', &bad[before..bad.len() - after]),
        ('+', &good[before..good.len() - after]),
        (' ', &bad[bad.len() - after..]),
    ];
    parts.iter().flat_map(|(sign, lines)| lines.iter().map(move |line| format!("{sign} {line}\n"))).collect()
}
