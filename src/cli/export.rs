//! `export`.

use std::path::PathBuf;
use std::process::ExitCode;

use strum::VariantArray;

use super::arguments::ArgumentError;
use super::context::Context;
use super::export_report::{ExportJson, print_export};
use super::export_watch;
use super::failure::Outcome;
use super::loose_ends::print_with_loose_ends;
use crate::core::exchange::export::ExportTarget;
use crate::core::workspace::exporter::{ExportRequest, Exporter};

#[derive(clap::Args)]
pub(super) struct ExportCommand {
    /// json, csharp, ron, schema, cantera, csv or xlsx
    #[arg(long, value_parser = parse_target)]
    to: ExportTarget,
    /// The file to write; for csharp and csv, the folder
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Also copy the images in use into this folder
    #[arg(long, value_name = "DIR")]
    images: Option<PathBuf>,
    /// Keep running, and export again after each save that bakes
    #[arg(long)]
    watch: bool,
}

fn parse_target(word: &str) -> Result<ExportTarget, ArgumentError> {
    ExportTarget::from_word(word).ok_or_else(|| {
        let choices = ExportTarget::VARIANTS.iter().map(|target| target.word().to_owned()).collect();
        ArgumentError::NotAChoice { subject: "it", choices }
    })
}

impl ExportCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        let request = ExportRequest { target: self.to, out: self.out, images: self.images };
        if self.watch {
            return export_watch::run(request, context);
        }
        let snapshot = context.load()?;
        let report = Exporter::new(request.clone(), Some(&context.folder)).export_once(snapshot)?;
        let json = ExportJson::new(&report);
        print_with_loose_ends(snapshot, &mut context.out, &json, |out| print_export(&request, &report, out));
        Ok(ExitCode::SUCCESS)
    }
}
