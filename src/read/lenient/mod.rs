//! The lenient side: boards among labels, frames, prose and size lines.
//!
//! | stage | its job | with |
//! | --- | --- | --- |
//! | `classify` | what each line is, by itself | `row`, `list`, `likeness` |
//! | `frame` | which lines are one board's | `count`, `title` |
//! | `assemble` | those lines to a board and notes | `labels`, `sort`, `grid` |
//!
//! It is closed. A file that it cannot read gets a message that names the cause, and no
//! new guess.

pub(super) mod assemble;
pub(super) mod classify;
pub(super) mod count;
pub(super) mod field;
pub(super) mod foreign;
pub(super) mod frame;
pub(super) mod grid;
mod labels;
mod likeness;
mod list;
mod row;
mod sort;
pub(super) mod title;
