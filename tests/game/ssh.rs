//! A guest who comes through a real `sshd`, which is this test's own: on loopback, with its own keys and configuration.

use std::fs::{self, File};
use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use nix::sys::signal::Signal;
use portable_pty::CommandBuilder;

use crate::terminal::Terminal;
use crate::{folder, listed, salo_with_input, text};

const SSHD: &str = "/usr/sbin/sshd";
const NAME: &str = r#"A'n"n $x\"#;

struct Server {
    sshd: Child,
    /// What `ssh` needs to reach it, and nothing else.
    client: Vec<String>,
}

fn new_key(path: PathBuf) -> PathBuf {
    let made = Command::new("ssh-keygen").args(["-q", "-t", "ed25519", "-N", "", "-f"]).arg(&path).status();
    assert!(made.unwrap().success());
    path
}

impl Server {
    /// It gives why this machine cannot run one instead.
    fn start(place: &Path, data: &Path) -> Result<Self, String> {
        if !Path::new(SSHD).exists() {
            return Err(format!("there is no {SSHD}"));
        }
        let (host_key, key) = (new_key(place.join("host")), new_key(place.join("friend")));
        let invited =
            salo_with_input(data, &["invite", text(&key.with_extension("pub")), "--name", NAME], "");
        assert!(invited.out.starts_with("restrict,pty,command=") && invited.err.contains("To take it back"));
        let (keys, config) = (place.join("authorized_keys"), place.join("sshd_config"));
        fs::write(&keys, invited.out).unwrap();

        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let settings = format!(
            "ListenAddress {address}\nHostKey {host_key:?}\nAuthorizedKeysFile {keys:?}\nPidFile none\nStrictModes no\n\
             AuthenticationMethods publickey\nSetEnv LC_ALL=C.UTF-8\n"
        );
        fs::write(&config, settings).unwrap();
        let checked = Command::new(SSHD).args(["-t", "-f"]).arg(&config).output().unwrap();
        if !checked.status.success() {
            return Err(String::from_utf8_lossy(&checked.stderr).trim().to_owned());
        }
        let log = File::create(place.join("log")).unwrap();
        let sshd = Command::new(SSHD).args(["-D", "-e", "-f"]).arg(&config).stderr(log).spawn().unwrap();

        let options = "-F none -o IdentitiesOnly=yes -o IdentityAgent=none -o BatchMode=yes -o StrictHostKeyChecking=no \
                       -o UserKnownHostsFile=/dev/null -o LogLevel=ERROR";
        let port = address.port().to_string();
        let client = options
            .split(' ')
            .chain(["-i", text(&key), "-p", &port, "127.0.0.1"])
            .map(str::to_owned)
            .collect();
        let mut server = Self { sshd, client };
        while TcpStream::connect(address).is_err() {
            assert!(
                server.sshd.try_wait().unwrap().is_none(),
                "{}",
                fs::read_to_string(place.join("log")).unwrap()
            );
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(server)
    }

    fn connect(&self, command: &[&str]) -> Terminal {
        let mut ssh = CommandBuilder::new("ssh");
        ssh.arg("-t");
        ssh.args(&self.client);
        ssh.args(command);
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

#[test]
fn a_room_is_won_with_one_local_window_and_one_over_ssh() {
    let place = folder();
    let data = &place.path().join(r#"it's "my" $(data) \"!"#);
    let server = match Server::start(place.path(), data) {
        Ok(server) => server,
        Err(why) => {
            assert!(std::env::var_os("SALO_TEST_SSHD").is_none(), "{why}");
            // Not `eprintln!`, which the harness would swallow.
            return writeln!(std::io::stderr(), "skipped the test over SSH: {why}").unwrap();
        }
    };
    let mut host = Terminal::play(data, "two-buttons");
    let mut dropped = server.connect(&[]);
    dropped.expect(&format!("Window 2 ({NAME}) · with 1 (host)")).send("wq").expect("you: blue");
    // To the server, this is a link that has gone quiet.
    dropped.signal(Signal::SIGSTOP);
    let mut guest = server.connect(&["cat", "/etc/passwd"]);
    guest.expect("as it was left").expect("you: blue");
    guest.kill();
    host.expect(&format!("Window 2 ({NAME}) left"));

    let mut guest = server.connect(&[]);
    guest.expect("as it was left").send("r").expect("you: red");
    host.send("dddcaaaaaaeqc").expect("acts 3");
    guest.send("v").expect("acts 4");
    host.send("dddwqc").expect("acts 5");
    guest.send("eqc").expect("acts 7");
    host.send("ve").expect("Solved in 9 acts in 2 windows").expect("It counts for");
    guest.expect("The host opened the door");
    assert_eq!(listed(data, "two-buttons")["best_windows"], 2);
    let theirs = salo_with_input(data, &["--guest", NAME, "levels"], "").out;
    assert!(theirs.contains("solved in 9 acts in 2 windows"), "{theirs}");

    let shell = Command::new("ssh")
        .args(&server.client)
        .arg("echo in-a-shell")
        .stdin(Stdio::null())
        .output()
        .unwrap();
    assert!(
        shell.stdout.is_empty() && String::from_utf8_lossy(&shell.stderr).contains("a guest can only play")
    );
}
