//! Paths as people type, paste and drag them, where no shell has read them first.
//!
//! A file that has the very name comes before any other meaning.

use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use percent_encoding::percent_decode_str;

use super::files::DISK;

/// For a command's argument. A shell leaves `~` alone after `=` and between quotes, and knows no `file://`.
pub fn from_argument(path: PathBuf) -> PathBuf {
    let is_in_a_real_tilde = path.starts_with("~") && Path::new("~").exists();
    let Some(text) = path.to_str().filter(|_| !path.exists() && !is_in_a_real_tilde) else { return path };
    let home = || std::env::home_dir()?.into_os_string().into_string().ok();
    from_url(text).unwrap_or_else(|| shellexpand::tilde_with_context(text, home).into_owned()).into()
}

/// For a prompt.
pub fn from_prompt(text: &str) -> PathBuf {
    let text = text.trim();
    if Path::new(text).exists() {
        return text.into();
    }
    let text = unquoted(text);
    let variable = |name: &str| std::env::var(name).ok();
    from_argument(shellexpand::env_with_context_no_errors(&text, variable).into_owned().into())
}

/// A terminal pastes the whole path of a file that is dragged into it. Nothing else is taken for one.
pub fn of_a_dragged_file(text: &str) -> Option<PathBuf> {
    Some(from_prompt(text)).filter(|path| path.is_absolute() && path.is_file())
}

/// A terminal quotes a file that is dragged into it as a shell would need. On Windows a backslash escapes nothing.
fn unquoted(text: &str) -> String {
    if cfg!(windows) {
        return text.trim_matches('"').to_owned();
    }
    let is_quoted = text.starts_with(['"', '\'']) || text.contains('\\');
    match shlex::split(text).as_deref() {
        Some([word]) if is_quoted => word.clone(),
        _ => text.to_owned(),
    }
}

fn from_url(text: &str) -> Option<String> {
    let path = text.strip_prefix("file://")?.trim_start_matches("localhost");
    let path = if cfg!(windows) { path.trim_start_matches('/') } else { path };
    Some(percent_decode_str(path).decode_utf8_lossy().into_owned())
}

/// What Tab adds to `text`: as much as all the names that it could begin have in common.
pub fn completion(text: &str) -> String {
    let (folder, start) = text.split_at(text.rfind(is_separator).map_or(0, |at| at + 1));
    let rest_of = |path: PathBuf| {
        let rest = path.file_name()?.to_str()?.strip_prefix(start)?;
        let is_hidden = start.is_empty() && rest.starts_with('.');
        let end = path.is_dir().then_some(MAIN_SEPARATOR);
        (!is_hidden).then(|| String::from_iter(rest.chars().chain(end)))
    };
    let in_common = |one: String, other: String| {
        String::from_iter(one.chars().zip(other.chars()).map_while(|(a, b)| (a == b).then_some(a)))
    };
    DISK.list_or_empty(&from_prompt(folder))
        .into_iter()
        .filter_map(rest_of)
        .reduce(in_common)
        .unwrap_or_default()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_typed_path_means_what_it_would_in_a_shell() {
        let home = std::env::home_dir().unwrap();
        for typed in ["'/a b/c.txt' ", "\"/a b/c.txt\"", r"/a\ b/c.txt", " /a b/c.txt", "file:///a%20b/c.txt"]
        {
            assert_eq!(from_prompt(typed), Path::new("/a b/c.txt"), "{typed}");
        }
        assert_eq!(from_prompt("~/Ann's pack.txt"), home.join("Ann's pack.txt"));
        assert_eq!(from_prompt("$CARGO_MANIFEST_DIR/a"), Path::new(env!("CARGO_MANIFEST_DIR")).join("a"));
        assert_eq!(from_prompt("5$ and $NOT_SET_HERE"), Path::new("5$ and $NOT_SET_HERE"));
    }

    #[test]
    fn tab_adds_what_is_certain() {
        let folder = tempfile::tempdir().unwrap();
        ["Documents", "Downloads", ".hidden"]
            .iter()
            .for_each(|name| std::fs::create_dir(folder.path().join(name)).unwrap());
        let added = |start| completion(&format!("{}/{start}", folder.path().display()));
        assert_eq!(["", "Dow", "x", "."].map(added), ["Do", "nloads/", "", "hidden/"]);
    }
}
