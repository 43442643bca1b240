//! Makes packs of tiny levels, and installs them.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{ProcessOutput, path_str, run, temp_dir};

/// A level's title, and the only row of its map.
pub type TinyLevel<'a> = (&'a str, &'a str);

pub const THREE_ROOMS: [TinyLevel; 3] = [("One", "@+"), ("Two", "@.+"), ("Three", "@..+")];

/// The text of a level file for the first of [`THREE_ROOMS`].
pub const ROOM_ONE: &str = r#"(title: "One", map: ["@+"])"#;
/// The text of a level file for the second of [`THREE_ROOMS`].
pub const ROOM_TWO: &str = r#"(title: "Two", map: ["@.+"])"#;

/// Another player, who makes levels in a data directory of their own and exports them as a pack.
pub struct Author {
    data: TempDir,
}

impl Author {
    const MAX_LEVELS: usize = 9;

    pub fn new() -> Self {
        Self { data: temp_dir() }
    }

    /// Returns the author's data directory.
    pub fn data(&self) -> &Path {
        self.data.path()
    }

    /// Replaces the levels in the author's "My levels" with `levels`.
    pub fn write_levels(&self, levels: &[TinyLevel]) -> &Self {
        let levels_dir = self.data().join("levels");
        let level_file = |number: usize| levels_dir.join(format!("{number}.ron"));
        fs::create_dir_all(&levels_dir).unwrap();

        for number in 0..Self::MAX_LEVELS {
            let _ = fs::remove_file(level_file(number));
        }
        for (number, (title, row)) in levels.iter().enumerate() {
            fs::write(level_file(number), format!(r#"(title: "{title}", map: ["{row}"])"#)).unwrap();
        }
        self
    }

    /// Exports "My levels" to `file_name` in the author's data directory, and returns the file's path.
    /// `options` are further arguments for `salo pack export`.
    pub fn export(&self, file_name: &str, options: &[&str]) -> PathBuf {
        let file = self.data().join(file_name);
        let args = [&["pack", "export", "My levels", "--out", path_str(&file)], options].concat();
        run(self.data(), &args).assert_code(0);
        file
    }
}

/// Runs `salo pack install FILE`.
pub fn install(data: &Path, file: &Path) -> ProcessOutput {
    run(data, &["pack", "install", path_str(file)])
}

/// Returns what `salo pack list` prints.
pub fn pack_list(data: &Path) -> String {
    run(data, &["pack", "list"]).stdout
}
