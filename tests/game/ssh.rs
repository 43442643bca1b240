//! A guest who connects through a real `sshd`.
//!
//! The test starts a server of its own, on loopback, with its own keys and configuration. If this computer cannot
//! run one, the test is skipped, or fails if `SALO_TEST_SSHD` is set.

use std::fs::{self, File};
use std::io::Write;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use nix::sys::signal::Signal;
use portable_pty::CommandBuilder;

use crate::harness::keyboard::*;
use crate::harness::routes::SAVE_AT_RIGHT_WITH_LEFT_BUTTON;
use crate::harness::{
    Terminal, assert_contains, assert_starts_with, level_row, path_str, read_file, run, temp_dir,
};

const SSHD: &str = "/usr/sbin/sshd";

// Both of these go into `authorized_keys` and then through a shell, so they are full of characters to quote.
const GUEST_NAME: &str = r#"A'n"n $x\"#;
const DATA_DIR_NAME: &str = r#"it's "my" $(data) \"!"#;

#[test]
fn a_room_is_won_with_one_local_window_and_one_over_ssh() {
    let dir = temp_dir();
    let data = &dir.path().join(DATA_DIR_NAME);
    let server = match Server::start(dir.path(), data) {
        Ok(server) => server,
        Err(reason) => {
            assert!(std::env::var_os("SALO_TEST_SSHD").is_none(), "{reason}");
            // The test runner would hide the output of `eprintln!`.
            writeln!(std::io::stderr(), "skipped the test over SSH: {reason}").unwrap();
            return;
        }
    };
    let mut host = Terminal::play(data, "two-buttons");

    // The first connection makes two moves, and hangs. To the server, a stopped client is a link gone quiet.
    let mut hung = server.connect(&[]);
    hung.expect(&format!("Window 2 ({GUEST_NAME})")).expect("window 1 (host)");
    hung.press_keys(&[UP, COLOR]).expect("go red");
    hung.signal(Signal::SIGSTOP);

    // The second takes over its window. It asks for another program, and gets the game all the same.
    let mut guest = server.connect(&["cat", "/etc/passwd"]);
    guest.expect("as it was left").expect("go red");
    guest.kill();
    host.expect(&format!("Window 2 ({GUEST_NAME}) left"));

    // The third wins the room with the host.
    let mut guest = server.connect(&[]);
    guest.expect("as it was left").press_keys(&[RESTART]).expect("go blue");
    host.press_keys(SAVE_AT_RIGHT_WITH_LEFT_BUTTON).expect_acts(3);
    guest.press_keys(&[LOAD]).expect_acts(4);
    host.press_keys(&[RIGHT.times(3), UP, COLOR, SAVE]).expect_acts(5);
    guest.press_keys(&[USE, COLOR, SAVE]).expect_acts(7);
    host.press_keys(&[LOAD, USE]).expect("Solved in 9 acts in 2 windows").expect("It counts for");
    guest.expect("The host opened the door");

    assert_eq!(level_row(data, "two-buttons")["best_windows"], 2);
    assert_contains(&run(data, &["--guest", GUEST_NAME, "levels"]).stdout, "solved in 9 acts in 2 windows");

    // A connection without a terminal cannot run a command either.
    let mut ssh = Command::new("ssh");
    let refused = ssh.args(&server.client_args).arg("echo in-a-shell").stdin(Stdio::null()).output().unwrap();
    assert!(refused.stdout.is_empty());
    assert_contains(&String::from_utf8_lossy(&refused.stderr), "a guest can only play");
}

/// A running `sshd` that lets in one invited guest. Dropping it kills the server.
struct Server {
    sshd: Child,
    /// The arguments with which `ssh` reaches the server as that guest.
    client_args: Vec<String>,
}

impl Server {
    /// Invites a guest to the game in `data`, and starts a server whose files are in `dir`.
    /// The error says why this computer cannot run one.
    fn start(dir: &Path, data: &Path) -> Result<Self, String> {
        if !Path::new(SSHD).exists() {
            return Err(format!("there is no {SSHD}"));
        }
        let host_key = generate_key(dir.join("host"));
        let guest_key = generate_key(dir.join("friend"));
        let authorized_keys = dir.join("authorized_keys");
        fs::write(&authorized_keys, invite(data, &guest_key)).unwrap();

        // Binding port 0 finds a free port, which is released again for the server.
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let config = dir.join("sshd_config");
        fs::write(&config, server_config(address, &host_key, &authorized_keys)).unwrap();
        let config_check = Command::new(SSHD).args(["-t", "-f"]).arg(&config).output().unwrap();
        if !config_check.status.success() {
            return Err(String::from_utf8_lossy(&config_check.stderr).trim().to_owned());
        }

        let log_path = dir.join("log");
        let log = File::create(&log_path).unwrap();
        let sshd = Command::new(SSHD).args(["-D", "-e", "-f"]).arg(&config).stderr(log).spawn().unwrap();
        let mut server = Self { sshd, client_args: client_args(address, &guest_key) };

        while TcpStream::connect(address).is_err() {
            let is_running = server.sshd.try_wait().unwrap().is_none();
            assert!(is_running, "{}", read_file(&log_path));
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(server)
    }

    /// Runs `ssh` in a terminal as the guest, and asks the server for `remote_command` unless that is empty.
    fn connect(&self, remote_command: &[&str]) -> Terminal {
        let mut ssh = CommandBuilder::new("ssh");
        ssh.arg("-t");
        ssh.args(&self.client_args);
        ssh.args(remote_command);
        ssh.env("TERM", "xterm-256color");
        Terminal::start(ssh)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.sshd.kill();
        let _ = self.sshd.wait();
    }
}

/// Writes a new private key to `path` and its public key beside it, and returns `path`.
fn generate_key(path: PathBuf) -> PathBuf {
    let status = Command::new("ssh-keygen").args(["-q", "-t", "ed25519", "-N", "", "-f"]).arg(&path).status();
    assert!(status.unwrap().success());
    path
}

/// Returns the line for `authorized_keys` with which `salo invite` lets in the owner of `private_key`.
fn invite(data: &Path, private_key: &Path) -> String {
    let invitation =
        run(data, &["invite", path_str(&private_key.with_extension("pub")), "--name", GUEST_NAME]);
    assert_starts_with(&invitation.stdout, "restrict,pty,command=");
    assert_contains(&invitation.stderr, "To take it back");
    invitation.stdout
}

fn server_config(address: SocketAddr, host_key: &Path, authorized_keys: &Path) -> String {
    format!(
        "ListenAddress {address}\n\
         HostKey {host_key:?}\n\
         AuthorizedKeysFile {authorized_keys:?}\n\
         PidFile none\n\
         StrictModes no\n\
         AuthenticationMethods publickey\n\
         SetEnv LC_ALL=C.UTF-8\n"
    )
}

/// Returns the arguments with which `ssh` reaches `address`, using none of the user's own configuration or keys.
fn client_args(address: SocketAddr, private_key: &Path) -> Vec<String> {
    const OPTIONS: &str = "-F none -o IdentitiesOnly=yes -o IdentityAgent=none -o BatchMode=yes \
                           -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o LogLevel=ERROR";
    let port = address.port().to_string();
    let destination = ["-i", path_str(private_key), "-p", &port, "127.0.0.1"];
    OPTIONS.split(' ').chain(destination).map(str::to_owned).collect()
}
