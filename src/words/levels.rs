//! The list of built-in levels, with progress.

use crate::format;
use crate::games::Game;
use crate::games::path::PathKind;
use crate::games::progress::Progress;
use crate::store::built_in;

pub fn list(progress: &Progress) -> Vec<String> {
    let mut lines = Vec::new();
    for game in Game::ALL {
        for world in &built_in::campaign(game).worlds {
            lines.push(format!("{}: {}", game.title(), world.title));
            for entry in &world.entries {
                let (label, id, title) =
                    (entry.label(), entry.id().unwrap_or_default(), &entry.level.about().title);
                let par = entry.level.par().map(|par| format!("par {}", par.acts)).unwrap_or_default();
                let best = match progress.best(format::fingerprint(&entry.level)) {
                    Some(best) if best.helped => {
                        format!("solved in {}, with help", game.describe(best.score))
                    }
                    Some(best) => format!("solved in {}", game.describe(best.score)),
                    None => String::new(),
                };
                let path = entry.path().map_or("", PathKind::name);
                let line = format!("  {label:<5} {id:<22} {title:<22} {path:<6} {par:<7} {best}");
                lines.push(line.trim_end().to_owned());
            }
        }
    }
    lines
}
