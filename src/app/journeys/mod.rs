//! What a designer does in the window, from start to end. Widgets are found by their labels.

mod answers;
mod authoring;
mod beginnings;
mod bulk;
mod driver;
mod forms;
mod game;
mod help;
mod identity;
mod issues_drawer;
mod keyboard;
mod labs;
mod legibility;
mod lists;
mod live;
mod model;
mod new_definitions;
mod new_substances;
mod other_game;
mod out_of_date;
mod phases;
mod plots;
mod sheets;
mod sources;
mod tables;
mod vessel;
