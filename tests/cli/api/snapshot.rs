//! Loading a folder, and what its snapshot holds.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use voxel_workshop::{
    Block, Blocked, Catalog, FolderError, GradeField, Instruments, Issue, Item, Kind, LookupError, NextIdError, Phase,
    RateLaw, Reaction, Severity, Snapshot, Substance, SubstanceTable, UnknownKey, load, run_command_line,
};

use super::bounds::{is_display, is_eq, is_error, is_hash_key, is_ord, is_shareable, is_value};

const _: fn() -> ExitCode = run_command_line;

const _: fn(PathBuf) -> Result<Snapshot, FolderError> = load;
const _: fn(&'static str) -> Result<Snapshot, FolderError> = load;

const _: () = is_shareable::<FolderError>();
const _: () = is_error::<FolderError>();
const _: fn(PathBuf) -> FolderError = FolderError::NotFound;
const _: fn(PathBuf) -> FolderError = FolderError::NotCatalogs;
const _: fn(PathBuf, io::Error) -> FolderError = FolderError::Unreadable;
const _: fn(PathBuf) -> FolderError = FolderError::Busy;

const _: () = is_shareable::<Snapshot>();
const _: fn(&Snapshot) -> &[Issue] = Snapshot::issues;
const _: fn(&Snapshot) -> usize = Snapshot::error_count;
const _: fn(&Snapshot) -> usize = Snapshot::warning_count;
const _: fn(&Snapshot) -> Option<&str> = Snapshot::name;
const _: fn(&Snapshot, Kind) -> usize = Snapshot::count;
const _: fn(&Snapshot, Kind) -> Result<u32, NextIdError> = Snapshot::next_id;
const _: fn(&Snapshot) -> Result<&SubstanceTable, Blocked> = Snapshot::substances;
const _: fn(&Snapshot) -> Result<&[Reaction], Blocked> = Snapshot::reactions;
const _: fn(&Snapshot) -> Result<&Catalog<Block>, Blocked> = Snapshot::blocks;
const _: fn(&Snapshot) -> Result<&Catalog<Item>, Blocked> = Snapshot::items;
const _: fn(&Snapshot) -> Result<GradeField, Blocked> = Snapshot::grade_field;
const _: fn(&Snapshot) -> Result<Instruments, Blocked> = Snapshot::instruments;
const _: fn(&Snapshot) -> Result<RateLaw, Blocked> = Snapshot::rate_law;
const _: [RateLaw; 2] = [RateLaw::Moles, RateLaw::Fractions];
const _: fn(RateLaw) -> &'static str = RateLaw::name;
const _: fn(&Snapshot, &str) -> Result<Block, LookupError> = Snapshot::block;
const _: for<'a> fn(&'a Snapshot, &str, Option<Phase>) -> Result<&'a Substance, LookupError> = Snapshot::substance;
const _: for<'a> fn(&'a Snapshot, &str) -> Result<&'a Reaction, LookupError> = Snapshot::reaction;

const _: () = is_hash_key::<Kind>();
const _: () = is_ord::<Kind>();
const _: () = is_display::<Kind>();
const _: Kind = Kind::Block;
const _: Kind = Kind::Item;
const _: Kind = Kind::Substance;
const _: Kind = Kind::Reaction;
const _: Kind = Kind::Scenario;
const _: fn(Kind) -> &'static str = Kind::name;
const _: fn(Kind) -> &'static str = Kind::plural;

const _: () = is_hash_key::<Severity>();
const _: () = is_ord::<Severity>();
const _: () = is_display::<Severity>();
const _: Severity = Severity::Warning;
const _: Severity = Severity::Error;

const _: () = is_value::<Issue>();
const _: () = is_display::<Issue>();
const _: fn(&Issue) -> Severity = Issue::severity;
const _: fn(&Issue) -> &'static str = Issue::rule;
const _: fn(&Issue) -> &str = Issue::file;
const _: fn(&Issue) -> u32 = Issue::line;
const _: fn(&Issue) -> u32 = Issue::column;
const _: fn(&Issue) -> Option<&str> = Issue::definition;
const _: fn(&Issue) -> &str = Issue::message;
const _: fn(&Issue) -> Option<&str> = Issue::help;

const _: () = is_value::<Blocked>();
const _: () = is_error::<Blocked>();
const _: fn(&Blocked) -> &[Issue] = Blocked::errors;

const _: () = is_value::<UnknownKey>();
const _: () = is_eq::<UnknownKey>();
const _: () = is_error::<UnknownKey>();

const _: () = is_value::<LookupError>();
const _: () = is_error::<LookupError>();
const _: fn(UnknownKey) -> LookupError = LookupError::Unknown;
const _: fn(Blocked) -> LookupError = LookupError::Blocked;
const _: fn(UnknownKey) -> LookupError = LookupError::from;
const _: fn(Blocked) -> LookupError = LookupError::from;
const _: fn(LookupError) = |error| {
    if let LookupError::Phase { key, asked, phases, .. } = error {
        let _: String = key;
        let _: Option<Phase> = asked;
        let _: Vec<Phase> = phases;
    }
};

const _: () = is_value::<NextIdError>();
const _: () = is_eq::<NextIdError>();
const _: () = is_error::<NextIdError>();
const _: fn(Kind) -> NextIdError = NextIdError::Exhausted;
const _: fn(Kind) -> NextIdError = NextIdError::Unreadable;
const _: fn(Kind) -> NextIdError = NextIdError::NoIds;
