//! `salo invite`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::json::say_json;
use super::{Answer, Options, path_argument};
use crate::error::{Error, Result};
use crate::format::{MAX_TEXT_BYTES, ssh};
use crate::games::player::Player;
use crate::output::print_line;
use crate::store::files::DISK;
use crate::text::{name_to_id, quote};

#[derive(Args)]
#[command(
    after_help = "The line goes to standard output, and what to do with it to standard error. No file is changed."
)]
pub struct Invite {
    /// Your friend's public key, such as their id_ed25519.pub
    #[arg(value_name = "KEYFILE", value_parser = path_argument::source())]
    key: PathBuf,
    /// What the game calls them
    #[arg(long, value_parser = Player::guest)]
    name: Player,
}

impl Invite {
    pub(super) fn run(self, options: &Options) -> Result<Answer> {
        check_system(std::env::consts::FAMILY)?;
        let key = DISK.parse_text(&self.key, MAX_TEXT_BYTES, ssh::parse_key)?;
        // An SSH login has neither the host's PATH nor their SALO_DATA_DIR, so both are spelled out.
        let program = std::env::current_exe()
            .map_err(|error| Error::new(format!("salo cannot find itself: {error}")))?;
        let (data, name) = (options.paths()?.data, self.name.to_string());
        let profile = format!("--profile={}", options.profile);
        let mut command = vec![as_text(&program)?, "--data-dir", as_text(&data)?, "--guest", &name];
        command.extend((options.profile != "default").then_some(profile.as_str()));
        let comment = format!("salo-guest-{}", name_to_id(&name));
        let line = ssh::authorized_keys_line(&key, &command, &comment).map_err(|word| {
            Error::new(format!("{} has a control character, so no line can name it", quote(word)))
        })?;

        let user = ["USER", "USERNAME"].into_iter().find_map(|variable| std::env::var(variable).ok());
        let connect = format!("ssh -t {}@THIS-MACHINE", ssh::shell_quote(user.as_deref().unwrap_or("YOU")));
        if options.json {
            say_json(json!({ "line": line, "name": name, "connect": connect }));
            return Ok(Answer::Yes);
        }
        if is_appending_to_an_unended_line() {
            print_line("");
        }
        print_line(line);
        let _ = writeln!(
            io::stderr(),
            "
To let {name} in:
  1. Add that line to ~/.ssh/authorized_keys on this machine, which must run an
     SSH server. If the same key is there already, the earlier line counts.
  2. Start salo, and open a room.
  3. They run: {connect}
They get the game and nothing else.
To take it back, delete the line that ends in {comment}."
        );
        Ok(Answer::Yes)
    }
}

/// The line is quoted for a Unix shell. On Windows, `sshd` would hand it to `cmd.exe` or PowerShell.
fn check_system(family: &str) -> Result<()> {
    if family == "unix" {
        return Ok(());
    }
    Err(Error::new(
        "a game on Windows cannot have guests; run salo in WSL to host, or be your friend's guest",
    ))
}

/// As in `>> authorized_keys`, where the line would join the last key. A file that cannot be read back counts too.
fn is_appending_to_an_unended_line() -> bool {
    let out = Path::new("/dev/stdout");
    let ends_its_line =
        || matches!(DISK.read_bytes(out, MAX_TEXT_BYTES), Ok(Some(text)) if text.ends_with(b"\n"));
    out.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) && !ends_its_line()
}

fn as_text(path: &Path) -> Result<&str> {
    path.to_str().ok_or_else(|| Error::at(path, "this path is not UTF-8, so no line can name it"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_gets_a_refusal_and_no_line_that_cannot_work() {
        assert!(check_system("windows").unwrap_err().to_string().contains("WSL"));
        assert!(check_system("unix").is_ok());
    }
}
