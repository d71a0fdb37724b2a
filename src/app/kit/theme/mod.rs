//! Every colour and font, and the measures that widgets share.

mod colours;
mod fonts;
mod hues;
mod measures;
mod style;

pub(crate) use self::colours::*;
pub(crate) use self::fonts::*;
pub(crate) use self::hues::*;
pub(crate) use self::measures::*;
pub(crate) use self::style::*;
