//! What is said of a pack that is being installed.

use crate::games::progress::Progress;
use crate::store::library::update::{Changes, Namesake, Standing};
use crate::text::{join_list, quote};

pub const SOLVED_EARLIER: &str = "solved an earlier version";

/// More would bury the rest of the message.
const MOST_TITLES: usize = 12;

pub fn credited(name: &str, author: &str) -> String {
    if author.is_empty() || name.ends_with(&format!(" by {author}")) {
        name.to_owned()
    } else {
        format!("{name} by {author}")
    }
}

/// Why the player's pack is not replaced unasked.
pub fn objection(old: &Namesake) -> Option<String> {
    let name = quote(&old.pack.name);
    match old.standing {
        Standing::Same | Standing::Older => None,
        Standing::Newer => Some(format!("you have a newer version of {name}, and this is an older one")),
        Standing::Changed => Some(format!("you have made or changed the pack {name}")),
        Standing::Unrelated => Some(format!("you have another pack called {name}")),
    }
}

/// A line for each kind of change that there is.
pub fn changes(old: &Namesake, progress: &Progress) -> Vec<String> {
    let Changes { added, changed, reworded, removed } = &old.changes;
    let changed = Vec::from_iter(changed.iter().map(|(title, level)| {
        if old.earlier_versions().is_only_solved_earlier(*level, progress) {
            format!("{title} (you {SOLVED_EARLIER})")
        } else {
            title.clone()
        }
    }));
    let mut lines = Vec::new();
    for (kind, titles) in
        [("Added", added), ("Changed", &changed), ("New words or claims", reworded), ("Removed", removed)]
    {
        let more = (titles.len() > MOST_TITLES).then(|| format!("{} more", titles.len() - MOST_TITLES));
        if !titles.is_empty() {
            lines
                .push(format!("{kind}: {}.", join_list(titles.iter().take(MOST_TITLES).chain(&more), "and")));
        }
    }
    lines
}
