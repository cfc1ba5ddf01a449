//! `lightsout games`.

use std::io::Write;

use super::exit::{Exit, Failure};
use crate::puzzle::Game;

pub(super) fn run(out: &mut dyn Write) -> Result<Exit, Failure> {
    for Game { name, title, size: (rows, cols), options } in Game::ALL {
        let size = if rows == cols { rows.to_string() } else { format!("{rows}x{cols}") };
        writeln!(out, "{}", format!("{name:16}{title:23}--size {size} {options}").trim_end())?;
    }
    Ok(Exit::Done)
}
