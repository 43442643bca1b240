//! `salo invite`: prints the line for `~/.ssh/authorized_keys` that lets a friend play as a guest.
//!
//! The line ties the friend's key to one command, `salo --guest NAME`, so the key gives them no shell.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::json::print_json;
use super::{ExitStatus, GlobalOptions, path_argument};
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
pub struct InviteArgs {
    /// Your friend's public key, such as their id_ed25519.pub
    #[arg(value_name = "KEYFILE", value_parser = path_argument::input())]
    key: PathBuf,
    /// What the game calls them
    #[arg(long, value_parser = Player::guest)]
    name: Player,
}

impl InviteArgs {
    pub(super) fn run(self, options: &GlobalOptions) -> Result<ExitStatus> {
        check_can_host(std::env::consts::FAMILY)?;
        let name = self.name.to_string();
        let comment = format!("salo-guest-{}", name_to_id(&name));
        let line = authorized_keys_line(&self.key, &name, &comment, options)?;
        let connect = connect_command();

        if options.json {
            print_json(json!({ "line": line, "name": name, "connect": connect }));
            return Ok(ExitStatus::Success);
        }

        // With `>> authorized_keys`, the new line must not be joined to the last key in the file.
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
        Ok(ExitStatus::Success)
    }
}

/// Fails unless the operating system `family` is Unix.
///
/// The line is quoted for a Unix shell. On Windows, `sshd` would hand it to `cmd.exe` or PowerShell.
fn check_can_host(family: &str) -> Result<()> {
    if family == "unix" {
        return Ok(());
    }
    Err(Error::new(
        "a game on Windows cannot have guests; run salo in WSL to host, or be your friend's guest",
    ))
}

/// Returns the line that lets the owner of the key in `key_file` play as the guest `name`. It ends in `comment`.
fn authorized_keys_line(
    key_file: &Path,
    name: &str,
    comment: &str,
    options: &GlobalOptions,
) -> Result<String> {
    let key = DISK.parse_text(key_file, MAX_TEXT_BYTES, ssh::parse_key)?;

    // An SSH login has neither the host's PATH nor their SALO_DATA_DIR, so both paths are spelled out.
    let program =
        std::env::current_exe().map_err(|error| Error::new(format!("salo cannot find itself: {error}")))?;
    let data_dir = options.paths()?.data;
    let profile = format!("--profile={}", options.profile);
    let mut command = vec![path_to_str(&program)?, "--data-dir", path_to_str(&data_dir)?, "--guest", name];
    if options.profile != "default" {
        command.push(&profile);
    }

    ssh::authorized_keys_line(&key, &command, comment).map_err(|word| {
        Error::new(format!("{} has a control character, so no line can name it", quote(word)))
    })
}

fn path_to_str(path: &Path) -> Result<&str> {
    path.to_str().ok_or_else(|| Error::at(path, "this path is not UTF-8, so no line can name it"))
}

/// Returns the command that the friend runs to connect, with a placeholder for this machine's address.
fn connect_command() -> String {
    let user = ["USER", "USERNAME"].into_iter().find_map(|variable| std::env::var(variable).ok());
    format!("ssh -t {}@THIS-MACHINE", ssh::shell_quote(user.as_deref().unwrap_or("YOU")))
}

/// Whether standard output is a file whose last line lacks its newline. If the file has contents that cannot be
/// read back, it is assumed to lack one.
fn is_appending_to_an_unended_line() -> bool {
    let stdout = Path::new("/dev/stdout");
    let has_contents = stdout.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    has_contents
        && !matches!(DISK.read_bytes(stdout, MAX_TEXT_BYTES), Ok(Some(text)) if text.ends_with(b"\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_on_windows_is_told_to_use_wsl() {
        assert!(check_can_host("windows").unwrap_err().to_string().contains("WSL"));
        assert!(check_can_host("unix").is_ok());
    }
}
