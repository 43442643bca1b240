//! Interprets paths that people type, paste or drag into the terminal, when no shell has expanded them first.
//!
//! This handles quotes, `~`, `$VARIABLES` and `file://` URLs. If a file has exactly the name that was typed, that
//! file is always what is meant.

use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use percent_encoding::percent_decode_str;

use super::files::DISK;

/// Interprets a path that was typed at one of the game's prompts.
pub fn from_prompt(text: &str) -> PathBuf {
    let text = text.trim();
    if Path::new(text).exists() {
        return text.into();
    }
    let text = unquote(text);
    let expanded = shellexpand::env_with_context_no_errors(&text, |name: &str| std::env::var(name).ok());
    from_argument(expanded.into_owned().into())
}

/// Interprets a command-line argument, by expanding what a shell leaves alone: a `file://` URL, or a `~` that is
/// quoted or follows `=`.
pub fn from_argument(path: PathBuf) -> PathBuf {
    let is_in_folder_named_tilde = path.starts_with("~") && Path::new("~").exists();
    if path.exists() || is_in_folder_named_tilde {
        return path;
    }
    let Some(text) = path.to_str() else { return path };
    if let Some(path) = parse_file_url(text) {
        return path;
    }
    let home = || std::env::home_dir()?.into_os_string().into_string().ok();
    shellexpand::tilde_with_context(text, home).into_owned().into()
}

/// Returns the file that was dragged into the terminal, if `text` looks like the result of that.
///
/// A terminal pastes the absolute path of a dragged file, so a relative path gives `None`.
pub fn from_dragged_file(text: &str) -> Option<PathBuf> {
    let path = from_prompt(text);
    if path.is_absolute() && path.is_file() { Some(path) } else { None }
}

/// Removes the shell quoting that a terminal puts around the path of a dragged file.
fn unquote(text: &str) -> String {
    // On Windows a backslash is a separator, and escapes nothing.
    if cfg!(windows) {
        return text.trim_matches('"').to_owned();
    }
    let is_quoted = text.starts_with(['"', '\'']) || text.contains('\\');
    match shlex::split(text).as_deref() {
        Some([word]) if is_quoted => word.clone(),
        _ => text.to_owned(),
    }
}

fn parse_file_url(text: &str) -> Option<PathBuf> {
    let path = text.strip_prefix("file://")?.trim_start_matches("localhost");
    // On Windows, the path of `file:///C:/x` starts at the drive letter.
    let path = if cfg!(windows) { path.trim_start_matches('/') } else { path };
    Some(percent_decode_str(path).decode_utf8_lossy().into_owned().into())
}

/// Returns what the Tab key adds to a partly typed path: as much as all the matching names have in common.
pub fn completion(text: &str) -> String {
    let name_start = text.rfind(is_separator).map_or(0, |separator| separator + 1);
    let (folder, prefix) = text.split_at(name_start);
    DISK.list_or_empty(&from_prompt(folder))
        .iter()
        .filter_map(|path| rest_of_name(path, prefix))
        .reduce(|a, b| common_prefix(&a, &b))
        .unwrap_or_default()
}

/// Returns what follows `prefix` in the name of `path`, with a separator at the end for a folder.
///
/// Returns `None` if the name does not match. A hidden name matches only once its dot has been typed.
fn rest_of_name(path: &Path, prefix: &str) -> Option<String> {
    let mut rest = path.file_name()?.to_str()?.strip_prefix(prefix)?.to_owned();
    if prefix.is_empty() && rest.starts_with('.') {
        return None;
    }
    if path.is_dir() {
        rest.push(MAIN_SEPARATOR);
    }
    Some(rest)
}

fn common_prefix(a: &str, b: &str) -> String {
    a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|(c, _)| c).collect()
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
    fn tab_adds_what_all_matching_names_have_in_common() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["Documents", "Downloads", ".hidden"] {
            std::fs::create_dir(folder.path().join(name)).unwrap();
        }
        let added = |start| completion(&format!("{}/{start}", folder.path().display()));
        assert_eq!(added(""), "Do");
        assert_eq!(added("Dow"), "nloads/");
        assert_eq!(added("x"), "");
        assert_eq!(added("."), "hidden/");
    }
}
