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
use crate::output::say;
use crate::store::files;
use crate::text::{id_of, quote};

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
        let key = files::read_with(&self.key, MAX_TEXT_BYTES, ssh::parse_key)?;
        // An SSH login has neither the host's PATH nor their SALO_DATA_DIR, so both are spelled out.
        let program = std::env::current_exe()
            .map_err(|error| Error::new(format!("salo cannot find itself: {error}")))?;
        let (data, name) = (options.paths()?.data, self.name.to_string());
        let profile = format!("--profile={}", options.profile);
        let mut command = vec![as_text(&program)?, "--data-dir", as_text(&data)?, "--guest", &name];
        command.extend((options.profile != "default").then_some(profile.as_str()));
        let comment = format!("salo-guest-{}", id_of(&name));
        let line = ssh::authorized_line(&key, &command, &comment).map_err(|word| {
            Error::new(format!("{} has a control character, so no line can name it", quote(word)))
        })?;

        let user = ["USER", "USERNAME"].into_iter().find_map(|variable| std::env::var(variable).ok());
        let connect = format!("ssh -t {}@THIS-MACHINE", ssh::shell_word(user.as_deref().unwrap_or("YOU")));
        if options.json {
            say_json(json!({ "line": line, "name": name, "connect": connect }));
            return Ok(Answer::Yes);
        }
        say(line);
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

fn as_text(path: &Path) -> Result<&str> {
    path.to_str().ok_or_else(|| Error::at(path, "this path is not UTF-8, so no line can name it"))
}
