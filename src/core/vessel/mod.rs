//! What goes into a vessel.

pub(crate) mod charge;
