//! `lightsout completions` and `lightsout man`, both made from the definition of the arguments.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::exit::{Exit, Failure};

pub(super) fn completions(
    shell: Shell,
    mut command: Command,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "lightsout", &mut script);
    out.write_all(&script)?;
    Ok(Exit::Done)
}

/// Writes one manual page, with a section for each command.
pub(super) fn man(command: Command, out: &mut dyn Write) -> Result<Exit, Failure> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    // An empty date would be left out, and the version would take its place.
    let page = Man::new(command.clone()).date(" ");
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    write_examples(&command, "DESCRIPTION", out)?;
    page.render_options_section(out)?;
    // The page so far describes `solve`, and the rule options are the same everywhere.
    for subcommand in
        command.get_subcommands().filter(|subcommand| subcommand.get_name() != "solve")
    {
        let is_shared = |arg: &clap::Arg| {
            matches!(arg.get_help_heading(), Some("Rules" | "Reading boards"))
                || arg.get_id() == "help"
        };
        let specific =
            subcommand.clone().mut_args(|arg| if is_shared(&arg) { arg.hide(true) } else { arg });
        write_examples(
            &specific,
            &format!("LIGHTSOUT {}", specific.get_name().to_uppercase()),
            out,
        )?;
        let (page, mut text) = (Man::new(specific), Vec::new());
        page.render_synopsis_section(&mut text)?;
        page.render_options_section(&mut text)?;
        out.write_all(String::from_utf8_lossy(&text).replace("\n.SH ", "\n.SS ").as_bytes())?;
    }
    Ok(Exit::Done)
}

fn write_examples(command: &Command, heading: &str, out: &mut dyn Write) -> io::Result<()> {
    let mut roff = Roff::new();
    roff.control("SH", [heading])
        .text([roman(command.get_about().unwrap_or_default().to_string() + ".")]);
    roff.control("PP", []).control("nf", []);
    command
        .get_after_help()
        .unwrap_or_default()
        .to_string()
        .lines()
        .for_each(|line| _ = roff.text([roman(line)]));
    roff.control("fi", []).to_writer(out)
}
