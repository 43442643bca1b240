//! `salo completions` and `salo man`. Both are made from the same clap definitions as `--help`.

use std::io::{self, Write};

use clap::{Args, CommandFactory};

use super::{Cli, EXAMPLES, ExitStatus};
use crate::error::{Error, Result};
use crate::output::print_line;

/// The width to which each command's help is wrapped, so that it fits in 80 columns once `man` has indented it.
const HELP_WIDTH: usize = 72;

#[derive(Args)]
pub struct CompletionsArgs {
    /// The shell to write them for
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

impl CompletionsArgs {
    pub(super) fn run(self) -> ExitStatus {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "salo", &mut script);
        print_line(String::from_utf8_lossy(&script).trim_end());
        ExitStatus::Success
    }
}

pub(super) fn print_man_page() -> Result<ExitStatus> {
    let page = render_man_page().map_err(|error| Error::new(error.to_string()))?;
    print_line(String::from_utf8_lossy(&page).trim_end());
    Ok(ExitStatus::Success)
}

/// Renders the man page as roff. Every command is on this one page, so there is only one file to install.
fn render_man_page() -> io::Result<Vec<u8>> {
    let command = Cli::command().disable_help_subcommand(true);
    let man = clap_mangen::Man::new(command.clone());

    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    write!(page, ".SH COMMANDS\n{}", render_subcommands(&command, "salo"))?;
    write!(page, ".SH EXAMPLES\n{}", render_verbatim(EXAMPLES.trim_start_matches("Examples:\n")))?;
    Ok(page)
}

/// Renders a section with the help of each command under `parent`, whose full name is `parent_name`.
///
/// A group such as `salo pack` has no section itself. Each of its own commands has one.
fn render_subcommands(parent: &clap::Command, parent_name: &str) -> String {
    let mut sections = String::new();
    for command in parent.get_subcommands() {
        let name = format!("{parent_name} {}", command.get_name());
        if command.has_subcommands() {
            sections += &render_subcommands(command, &name);
        } else {
            let help = command.clone().bin_name(&name).term_width(HELP_WIDTH).render_help().to_string();
            sections += &format!(".SS {name}\n{}", render_verbatim(&help));
        }
    }
    sections
}

/// Returns roff that shows `text` as it is, with its own line breaks and with ASCII hyphens and apostrophes.
fn render_verbatim(text: &str) -> String {
    // `\&` keeps a line that starts with a dot from being read as markup.
    let lines: String = text
        .lines()
        .map(|line| format!("\\&{}\n", line.replace('-', "\\-").replace('\'', "\\(aq")))
        .collect();
    format!(".nf\n{lines}.fi\n")
}
