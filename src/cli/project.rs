//! `new` and `explain`, which need no catalogs.

use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;

use super::context::Context;
use super::failure::{Failure, Outcome};
use super::output::Output;
use crate::core::check::manual;
use crate::core::check::topics::all_rules;
use crate::core::schema::rule::RuleInfo;
use crate::core::text::phrase::quoted;
use crate::core::text::suggest::nearest;
use crate::core::workspace::shown_path::shown;
use crate::core::workspace::{empty_game, starter};

#[derive(clap::Args)]
pub(super) struct NewCommand {
    /// Where to write them
    dir: PathBuf,
    /// Write catalogs with no definitions, in place of the starter's
    #[arg(long)]
    empty: bool,
}

#[derive(Serialize)]
struct NewFolderJson<'a> {
    folder: &'a str,
}

impl NewCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        let written = if self.empty {
            empty_game::write(&self.dir)?;
            "empty catalogs"
        } else {
            starter::write(&self.dir)?;
            "the starter catalogs"
        };
        let folder = shown(&self.dir);
        context.out.either(&NewFolderJson { folder: &folder }, |out| {
            out.line(format!("Wrote {written}. Open them with: voxel-workshop {folder}"));
        });
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(clap::Args)]
pub(super) struct ExplainCommand {
    /// The rule's name, as `check` prints it
    rule: Option<String>,
    /// Print the whole manual of rules, as Markdown
    #[arg(long, conflicts_with = "rule")]
    all: bool,
}

#[derive(Serialize)]
struct RuleListJson {
    rules: Vec<RuleJson>,
}

#[derive(Serialize)]
struct RuleJson {
    rule: &'static str,
    severity: String,
    explanation: &'static str,
}

impl RuleJson {
    fn new(rule: &RuleInfo) -> Self {
        Self { rule: rule.name, severity: rule.severity.to_string(), explanation: rule.explanation }
    }
}

impl ExplainCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        match &self.rule {
            Some(name) => {
                let rule = find_rule(name)?;
                context.out.either(&RuleJson::new(rule), |out| out.line(manual::page(rule).trim_end()));
            }
            None => {
                let list = RuleListJson { rules: all_rules().map(RuleJson::new).collect() };
                context.out.either(&list, |out| self.print_all_rules(out));
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    fn print_all_rules(&self, out: &mut Output) {
        if self.all {
            out.line(manual::markdown().trim_end());
        } else {
            let rows = all_rules().map(|rule| [rule.name.to_owned(), rule.severity.to_string()]);
            out.table(2, ["Rule", "Severity"], rows);
        }
    }
}

fn find_rule(typed: &str) -> Result<&'static RuleInfo, Failure> {
    let name = typed.to_lowercase().replace('_', "-");
    if let Some(rule) = all_rules().find(|rule| rule.name == name) {
        return Ok(rule);
    }
    let advice = match nearest(typed, all_rules().map(|rule| rule.name)) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "`explain` alone lists them".to_owned(),
    };
    Err(Failure::refused(format!("there is no rule {}; {advice}", quoted(typed))))
}
