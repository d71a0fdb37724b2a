//! `export`.

use std::borrow::Cow;
use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;
use strum::VariantArray;

use super::arguments::ArgumentError;
use super::context::Context;
use super::failure::{Failure, Outcome};
use crate::core::exchange::export::{ExportError, ExportTarget};
use crate::core::workspace::export::write_exports;

#[derive(clap::Args)]
pub(super) struct ExportCommand {
    /// json, ron, csharp, schema, cantera, csv or xlsx
    #[arg(long, value_parser = parse_target)]
    to: ExportTarget,
    /// The file to write; for csharp and csv, the folder
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
}

fn parse_target(word: &str) -> Result<ExportTarget, ArgumentError> {
    ExportTarget::from_word(word).ok_or_else(|| {
        let choices = ExportTarget::VARIANTS.iter().map(|target| target.word().to_owned()).collect();
        ArgumentError::NotAChoice { subject: "it", choices }
    })
}

#[derive(Serialize)]
struct ExportJson<'a> {
    files: &'a [Cow<'a, str>],
}

impl ExportCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        let files = self.to.files(context.load()?, &self.out)?;
        write_exports(Some(&context.folder), &files)?;
        let paths: Vec<_> = files.iter().map(|(path, _)| path.to_string_lossy()).collect();
        context.out.either(&ExportJson { files: &paths }, |out| {
            out.capped(paths.iter().map(|path| format!("Wrote {path}")));
        });
        Ok(ExitCode::SUCCESS)
    }
}

impl From<ExportError> for Failure {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::Blocked(blocked) => blocked.into(),
            _ => Self::refused(error),
        }
    }
}
