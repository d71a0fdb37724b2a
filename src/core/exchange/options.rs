//! What the user says about an import, on the command line or in the window.

use super::catalogs::choice::Wish;
use super::data::options::DataOptions;
use super::encoding::TextEncoding;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct ImportOptions {
    /// `None` leaves it to be detected.
    pub encoding: Option<TextEncoding>,
    pub renames: Renames,
    pub data: DataOptions,
    /// What to take from another game. With none, all is taken.
    pub wishes: Vec<Wish>,
}

/// Whether a released id may take a new key and a new name together. That is also what a row with a wrong id looks
/// like, which would turn one thing into another in every saved world.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Renames {
    #[default]
    Refused,
    Allowed,
}
