//! `salo paths`

use super::json::say_json;
use super::{Answer, Options};
use crate::error::{Result, display_path};
use crate::output::print_line;
use crate::store::files::DISK;

pub(super) fn run(options: &Options) -> Result<Answer> {
    let paths = options.paths()?;
    // So that there is somewhere to put a level. The answer is the same if it cannot be made.
    let _ = DISK.ensure_folder(&paths.levels());
    let places = [
        ("data", paths.data.clone()),
        ("slots", paths.hosts_slots()),
        ("progress", paths.progress()),
        ("levels", paths.levels()),
        ("settings", paths.settings()),
        ("drafts", paths.drafts()),
    ];
    if options.json {
        say_json(serde_json::Value::from_iter(
            places.iter().map(|(name, path)| (*name, path.to_string_lossy())),
        ));
    } else {
        places.iter().for_each(|(name, path)| print_line(format!("{name:<9}{}", display_path(path))));
    }
    Ok(Answer::Yes)
}
