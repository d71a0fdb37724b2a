//! What a designer does in the window, from start to end. Widgets are found by their labels.

mod authoring;
mod bulk;
mod driver;
mod labs;
mod live;
mod sources;
mod vessel;
