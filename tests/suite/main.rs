//! The integration tests, in one binary so that they link once.

mod answers;
mod batch;
mod boards;
#[cfg(unix)]
mod checkpoint;
mod clean;
mod comparison;
#[cfg(unix)]
mod counter_commands;
mod edges;
mod encodings;
mod engines;
mod games;
mod grading;
mod graphs;
mod hardest;
mod lab;
mod layers;
mod levers;
mod library;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod manual;
mod misread;
mod model;
mod notation;
mod notes;
mod options;
mod ordered;
mod packs;
#[cfg(feature = "peer-tests")]
mod peers;
#[cfg(unix)]
mod process;
mod promised;
mod published;
mod ranked;
mod reader;
mod rules;
mod run;
mod search;
mod shapes;
mod show;
mod spellings;
mod tools;
mod way_in;
mod wrong;
