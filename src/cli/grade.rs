//! `grade`.

use std::process::ExitCode;

use super::arguments;
use super::context::Context;
use super::failure::{Failure, Outcome};
use super::failure::{MessageLevel, tell};
use crate::core::lab::grade::{GradeError, GradeRequest};
use crate::core::text::phrase::quoted;

#[derive(clap::Args)]
pub(super) struct GradeCommand {
    /// East
    #[arg(value_parser = arguments::number, allow_hyphen_values = true)]
    x: f64,
    /// Up
    #[arg(value_parser = arguments::number, allow_hyphen_values = true)]
    y: f64,
    /// North
    #[arg(value_parser = arguments::number, allow_hyphen_values = true)]
    z: f64,
    /// Use this block's own grade field
    #[arg(long, value_name = "KEY")]
    block: Option<String>,
}

impl GradeCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        let request = GradeRequest { x: self.x, y: self.y, z: self.z };
        let snapshot = context.load()?;
        let result = match &self.block {
            Some(key) => {
                let block = snapshot.block(key)?;
                let result = request.answer_for(&block, snapshot)?;
                if let Some(occurrence) = block.occurrence()
                    && result.occurs == Some(false)
                {
                    tell(
                        MessageLevel::Note,
                        &format!("{} is found only {}", quoted(key), occurrence.depths_in_words()),
                    );
                }
                result
            }
            None => request.answer(snapshot)?,
        };
        context.out.either(&result, |out| out.line(format!("{:.6}", result.grade.get())));
        Ok(ExitCode::SUCCESS)
    }
}

impl From<GradeError> for Failure {
    fn from(error: GradeError) -> Self {
        match error {
            GradeError::Blocked(blocked) => blocked.into(),
            GradeError::OutsideWorld(error) => error.into(),
        }
    }
}
