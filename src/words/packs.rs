//! Describes a pack that is being installed, and how it compares with the player's pack of the same name.

use crate::games::progress::Progress;
use crate::store::library::update::{ExistingPack, LevelDiff, Relation};
use crate::text::{join_list, quote};

/// The status of a level that the player solved before an update changed it.
pub const SOLVED_EARLIER: &str = "solved an earlier version";

/// The most titles that one line lists. More would bury the rest of the message.
const MAX_LISTED_TITLES: usize = 12;

/// Returns "NAME by AUTHOR", or only the name if there is no author or the name already ends that way.
pub fn name_with_author(name: &str, author: &str) -> String {
    if author.is_empty() || name.ends_with(&format!(" by {author}")) {
        name.to_owned()
    } else {
        format!("{name} by {author}")
    }
}

/// Returns the reason to ask before replacing the player's pack, or `None` if there is no need to ask.
pub fn reason_to_confirm(existing: &ExistingPack) -> Option<String> {
    let name = quote(&existing.pack.name);
    match existing.relation {
        Relation::Same | Relation::Older => None,
        Relation::Newer => Some(format!("you have a newer version of {name}, and this is an older one")),
        Relation::Edited => Some(format!("you have made or changed the pack {name}")),
        Relation::Unrelated => Some(format!("you have another pack called {name}")),
    }
}

/// Describes what an update does to the levels of a pack, with a line for each kind of difference that it has.
pub fn describe_diff(existing: &ExistingPack, progress: &Progress) -> Vec<String> {
    let LevelDiff { added, changed, reworded, removed } = &existing.diff;
    let mut changed_titles = Vec::new();
    for (title, fingerprint) in changed {
        if existing.earlier_versions().is_only_solved_earlier(*fingerprint, progress) {
            changed_titles.push(format!("{title} (you {SOLVED_EARLIER})"));
        } else {
            changed_titles.push(title.clone());
        }
    }

    [("Added", added), ("Changed", &changed_titles), ("New words or claims", reworded), ("Removed", removed)]
        .into_iter()
        .filter(|(_, titles)| !titles.is_empty())
        .map(|(heading, titles)| format!("{heading}: {}.", list_titles(titles)))
        .collect()
}

/// Joins titles into a list. A long list is cut short, and ends like "and 3 more".
fn list_titles(titles: &[String]) -> String {
    let mut items: Vec<String> = titles.iter().take(MAX_LISTED_TITLES).cloned().collect();
    if titles.len() > MAX_LISTED_TITLES {
        items.push(format!("{} more", titles.len() - MAX_LISTED_TITLES));
    }
    join_list(items, "and")
}
