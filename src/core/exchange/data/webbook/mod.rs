//! Shomate tables as they are copied from the NIST Chemistry WebBook, alone or with the whole page.

mod choosing;
pub(super) mod page;
mod table;
