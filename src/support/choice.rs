//! One row of a table of alternatives, such as the XOR encodings.
//!
//! The command line, `compare` and the tests all read the tables, so a new row reaches them all.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice<T> {
    /// As users type it.
    pub name: &'static str,
    /// One line for `--help`.
    pub summary: &'static str,
    pub value: T,
}

impl<T> Choice<T> {
    /// The row of `table` with this name, which must be there.
    pub fn named(table: &'static [Self], name: &str) -> &'static Self {
        table.iter().find(|choice| choice.name == name).expect("the name is in the table")
    }
}
