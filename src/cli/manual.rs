//! `salo completions` and `salo man`, both made from the same definitions as `--help`.

use clap::{Args, CommandFactory};

use super::{Answer, Cli};
use crate::error::{Error, Result};
use crate::output::print_line;

#[derive(Args)]
pub struct Completions {
    /// The shell to write them for
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

impl Completions {
    pub(super) fn run(self) -> Answer {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "salo", &mut script);
        print_line(String::from_utf8_lossy(&script).trim_end());
        Answer::Yes
    }
}

/// One page, with a section for each command, so that there is one file to install.
pub(super) fn man_page() -> Result<Answer> {
    let mut command = Cli::command().disable_help_subcommand(true);
    let render = |command: &mut clap::Command| -> std::io::Result<Vec<u8>> {
        let (mut page, man) = (Vec::new(), clap_mangen::Man::new(command.clone()));
        man.render_title(&mut page)?;
        man.render_name_section(&mut page)?;
        man.render_synopsis_section(&mut page)?;
        man.render_options_section(&mut page)?;
        page.extend(b".SH COMMANDS\n");
        page.extend(sections(command, "salo").bytes());
        page.extend(
            format!(".SH EXAMPLES\n{}", verbatim(super::EXAMPLES.trim_start_matches("Examples:\n"))).bytes(),
        );
        Ok(page)
    };
    let page = render(&mut command).map_err(|error| Error::new(error.to_string()))?;
    print_line(String::from_utf8_lossy(&page).trim_end());
    Ok(Answer::Yes)
}

/// One for each command under `command`, or for each of its own if it has some.
fn sections(command: &clap::Command, path: &str) -> String {
    let section = |inner: &clap::Command| {
        let name = format!("{path} {}", inner.get_name());
        if inner.has_subcommands() {
            return sections(inner, &name);
        }
        let help = inner.clone().bin_name(&name).term_width(72).render_help().to_string();
        format!(".SS {name}\n{}", verbatim(&help))
    };
    command.get_subcommands().map(section).collect()
}

fn verbatim(text: &str) -> String {
    let lines: String = text
        .lines()
        .map(|line| format!("\\&{}\n", line.replace('-', "\\-").replace('\'', "\\(aq")))
        .collect();
    format!(".nf\n{lines}.fi\n")
}
