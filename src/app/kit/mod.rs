//! The look of the window: theme and widgets. Nothing here knows about catalogs or chemistry.

mod chart;
mod chart_export;
mod controls;
mod icons;
mod job;
mod layout;
mod list;
mod memo;
mod table;
mod text;
pub(crate) mod theme;

pub(crate) use self::chart::*;
pub(crate) use self::chart_export::*;
pub(crate) use self::controls::*;
pub(crate) use self::icons::*;
pub(crate) use self::job::*;
pub(crate) use self::layout::*;
pub(crate) use self::list::*;
pub(crate) use self::memo::*;
pub(crate) use self::table::*;
pub(crate) use self::text::*;
pub(crate) use self::theme::{Tone, palette};
