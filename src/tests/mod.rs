//! Tests that cross modules. Those of one module stand in its file.

pub(crate) mod damage;
mod every_field;
pub(crate) mod fixture;
mod layers;
mod starter_routes;
mod stored_formats;
pub(crate) mod twins;
