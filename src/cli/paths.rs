//! `salo paths`: prints where the player's files are.

use super::json::print_json;
use super::{ExitStatus, GlobalOptions};
use crate::error::{Result, display_path};
use crate::output::print_line;
use crate::store::files::DISK;

pub(super) fn run(options: &GlobalOptions) -> Result<ExitStatus> {
    let paths = options.paths()?;
    // The player may be asking where to put a level, so create that folder. The output is the same if this fails.
    let _ = DISK.ensure_folder(&paths.levels());

    let places = [
        ("data", paths.data.clone()),
        ("slots", paths.host_slots_folder()),
        ("progress", paths.progress()),
        ("levels", paths.levels()),
        ("settings", paths.settings()),
        ("drafts", paths.drafts()),
    ];
    if options.json {
        print_json(places.iter().map(|(name, path)| (*name, path.to_string_lossy())).collect());
    } else {
        for (name, path) in &places {
            print_line(format!("{name:<9}{}", display_path(path)));
        }
    }
    Ok(ExitStatus::Success)
}
