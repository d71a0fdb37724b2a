//! The command line. Each command parses its words, asks the core, and prints.

mod annotations;
mod arguments;
mod assay;
mod balancing;
mod check;
mod context;
mod diff;
mod editing;
mod estimate;
mod export;
mod export_report;
mod export_watch;
mod failure;
mod grade;
mod import;
mod import_catalogs;
mod import_report;
mod instruments;
mod issues;
mod issues_json;
mod library;
mod loose_ends;
mod merge;
mod output;
mod products;
mod progression;
mod project;
mod route;
mod sample;
mod scenario;
mod summary;
mod thermo;
mod vessel;
mod watch;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use self::context::Context;
use self::failure::{Failure, Outcome};
use self::output::{Format, Output};
#[cfg(feature = "gui")]
use crate::app;
#[cfg(feature = "gui")]
use crate::core::text::phrase::sentence;
use crate::core::text::suggest::nearest;
use crate::core::workspace::discovery::USUAL_FOLDER;
use crate::core::workspace::folder::require_catalogs;
use crate::core::workspace::new_folder::is_empty_folder;
use crate::lsp;

/// A workbench for the catalogs of a voxel game with real chemistry. With no command, it opens the window.
#[derive(Parser)]
#[command(name = "voxel-workshop", version, after_help = EXIT_STATUS)]
struct Arguments {
    /// The catalog folder to open in the window
    #[arg(value_name = "DIR")]
    window_folder: Option<PathBuf>,
    /// The catalog folder [default: ./catalogs, else .]
    #[arg(short = 'C', value_name = "DIR", global = true)]
    folder: Option<PathBuf>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t, global = true, ignore_case = true)]
    format: Format,
    #[command(subcommand)]
    command: Option<CliCommand>,
}

const EXIT_STATUS: &str = "Exit status: 0 done; 1 the catalogs have errors, or the request was refused; 2 bad usage, or no such folder or file.";

#[derive(Subcommand)]
enum CliCommand {
    /// Write the starter catalogs, or an empty game, into a folder; never overwrites
    New(project::NewCommand),
    /// Validate the catalogs, and show each issue at its line
    Check(check::CheckCommand),
    /// Say what a rule means, or list the rules
    Explain(project::ExplainCommand),
    /// Print a substance's Cp, H, S and G
    State(thermo::StateCommand),
    /// Print a reaction's ΔH, ΔS, ΔG, ln K and rate constant
    Reaction(thermo::ReactionCommand),
    /// Print what blocks yield at a grade, and what the three assays read
    Assay(assay::AssayCommand),
    /// Print the grade at a world coordinate
    Grade(grade::GradeCommand),
    /// Assay a sample of a carried batch
    Sample(sample::SampleCommand),
    /// Say whether the balance is worth buying: how often each assay ranks two ores rightly
    Instruments(instruments::InstrumentsCommand),
    /// List the definitions of one kind, or those that a filter picks
    List(balancing::ListCommand),
    /// Change one field, and no other byte; refused if it adds an error
    Set(editing::SetCommand),
    /// Scale, add to or set a field wherever a filter matches; refused if it adds an error
    Adjust(balancing::AdjustCommand),
    /// Change a key, its uses and ids.lock
    Rename(editing::RenameCommand),
    /// Apply the safe fixes, then check
    Fix(editing::FixCommand),
    /// Record today's ids in ids.lock, which makes them permanent
    Release,
    /// Print the next free id
    NextId(editing::NextIdCommand),
    /// Find an equation's smallest whole coefficients
    Balance(thermo::BalanceCommand),
    /// Bring in thermochemical data, or a spreadsheet
    Import(import::ImportCommand),
    /// Search the built-in library of substances, or add from it
    #[command(subcommand)]
    Library(library::LibraryCommand),
    /// Add a substance from a handbook's ΔfH, S and Cp, marked as an estimate
    Estimate(estimate::EstimateCommand),
    /// Write the catalogs for the game, for Cantera or as spreadsheets
    Export(export::ExportCommand),
    /// Compare the meaning of the catalogs with another folder or a git revision
    Diff(diff::DiffCommand),
    /// Merge three versions of a catalog file by definition and field, as a git merge driver
    Merge(merge::MergeCommand),
    /// Find what a charge becomes, given all the time in the world
    Equilibrium(vessel::EquilibriumCommand),
    /// Run the authored reactions on a charge, through time
    Run(vessel::RunCommand),
    /// Run the scenarios, and show what each gives against what it expects
    Scenario(scenario::ScenarioCommand),
    /// List what a player can reach, age by age, and why the rest is out of reach
    Progression(progression::ProgressionCommand),
    /// Print the cheapest way to an item or a substance, and the other ways
    Route(route::RouteCommand),
    /// Serve a text editor, by the Language Server Protocol on standard input and output
    Lsp {
        /// Some editors always pass this
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete in
        shell: Shell,
    },
}

/// Runs the `voxel-workshop` program with the process's arguments.
pub fn run_command_line() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(status) => status,
        Err(failure) => failure.report(),
    }
}

fn run(arguments: Arguments) -> Outcome {
    let Some(command) = arguments.command else {
        return open_window(arguments.window_folder.or(arguments.folder));
    };
    if !can_print_as(&command, arguments.format) {
        return Err(Failure::usage("`--format markdown` is for `diff`, and `--format github` is for `check`"));
    }
    let folder = arguments.folder.or(arguments.window_folder).unwrap_or_else(default_folder);
    let mut context = Context { folder, out: Output::new(arguments.format) };
    let outcome = run_command(command, &mut context);
    context.out.finish()?;
    outcome
}

fn can_print_as(command: &CliCommand, format: Format) -> bool {
    match format {
        Format::Text | Format::Json => true,
        Format::Markdown => matches!(command, CliCommand::Diff(_)),
        Format::Github => matches!(command, CliCommand::Check(_) | CliCommand::Fix(_)),
    }
}

fn default_folder() -> PathBuf {
    let catalogs = Path::new(USUAL_FOLDER);
    if catalogs.is_dir() { catalogs.to_owned() } else { PathBuf::from(".") }
}

fn run_command(command: CliCommand, context: &mut Context) -> Outcome {
    match command {
        CliCommand::New(command) => command.run(context),
        CliCommand::Check(command) => command.run(context),
        CliCommand::Explain(command) => command.run(context),
        CliCommand::State(command) => command.run(context),
        CliCommand::Reaction(command) => command.run(context),
        CliCommand::Assay(command) => command.run(context),
        CliCommand::Grade(command) => command.run(context),
        CliCommand::Sample(command) => command.run(context),
        CliCommand::Instruments(command) => command.run(context),
        CliCommand::List(command) => command.run(context),
        CliCommand::Adjust(command) => command.run(context),
        CliCommand::Set(command) => command.run(context),
        CliCommand::Rename(command) => command.run(context),
        CliCommand::Fix(command) => command.run(context),
        CliCommand::NextId(command) => command.run(context),
        CliCommand::Balance(command) => command.run(context),
        CliCommand::Import(command) => command.run(context),
        CliCommand::Library(command) => command.run(context),
        CliCommand::Estimate(command) => command.run(context),
        CliCommand::Export(command) => command.run(context),
        CliCommand::Diff(command) => command.run(context),
        CliCommand::Merge(command) => command.run(context),
        CliCommand::Equilibrium(command) => command.run(context),
        CliCommand::Run(command) => command.run(context),
        CliCommand::Scenario(command) => command.run(context),
        CliCommand::Progression(command) => command.run(context),
        CliCommand::Route(command) => command.run(context),
        CliCommand::Completions { shell } => print_completions(shell, context),
        CliCommand::Lsp { .. } => Ok(lsp::serve()),
        CliCommand::Release => editing::release(context),
    }
}

fn print_completions(shell: Shell, context: &mut Context) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "voxel-workshop", &mut script);
    context.out.verbatim(&script);
    Ok(ExitCode::SUCCESS)
}

fn open_window(folder: Option<PathBuf>) -> Outcome {
    #[cfg(feature = "gui")]
    if app::desktop::has_started_this_process() {
        // No one would see what is printed.
        return run_window(folder).inspect_err(|failure| app::desktop::show_error(&sentence(failure.message())));
    }
    run_window(folder)
}

fn run_window(folder: Option<PathBuf>) -> Outcome {
    if let Some(folder) = &folder {
        refuse_mistyped_command(folder)?;
        // The window offers to start a game in an empty folder.
        if !is_empty_folder(folder) {
            require_catalogs(folder)?;
        }
    }
    #[cfg(feature = "gui")]
    let reason = match app::run(folder) {
        Ok(()) => return Ok(ExitCode::SUCCESS),
        Err(error) => error.to_string(),
    };
    #[cfg(not(feature = "gui"))]
    let reason = "this build has no window";
    Err(Failure::refused(format!("{reason}\n`voxel-workshop check` validates the catalogs without one")))
}

/// A word that is no command is parsed as the folder to open.
fn refuse_mistyped_command(folder: &Path) -> Result<(), Failure> {
    if folder.exists() {
        return Ok(());
    }
    let Some(word) = folder.to_str() else { return Ok(()) };
    let program = Arguments::command();
    let commands = program.get_subcommands().map(|command| command.get_name());
    match nearest(word, commands) {
        Some(meant) => Err(Failure::usage(format!("there is no folder or command {word}; did you mean `{meant}`?"))),
        None => Ok(()),
    }
}
