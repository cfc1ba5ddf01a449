//! One row of a table of alternatives, such as the XOR encodings.
//!
//! The command line, `compare` and the tests all read the tables, so a new row reaches them all.

use itertools::Itertools;

use super::error::Error;
use super::text::quoted;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice<T> {
    /// The name that users type.
    pub name: &'static str,
    /// One line for `--help`.
    pub summary: &'static str,
    pub value: T,
}

impl<T> Choice<T> {
    /// The row of `table` that a caller names as the value of `option`.
    pub fn parse(table: &'static [Self], option: &str, name: &str) -> Result<&'static Self, Error> {
        table.iter().find(|choice| choice.name == name).ok_or_else(|| {
            let names = table.iter().map(|choice| choice.name).join(", ");
            Error::Invalid(format!("{option} cannot be {}; use one of {names}", quoted(name)))
        })
    }

    /// The row of `table` with this name, which must be there.
    pub fn named(table: &'static [Self], name: &str) -> &'static Self {
        table.iter().find(|choice| choice.name == name).expect("the name is in the table")
    }
}
