//! The progress file, which holds a player's best win on each level and the daily puzzles that they have won.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::document::{self, Document};
use super::pairs::Pairs;
use super::parse_error::ParseError;
use crate::games::progress::{BestScore, Progress};
use crate::games::{Game, Score};

/// Format 2 only adds the fields that have defaults, so one set of types reads both formats.
const FORMAT: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(rename = "progress", deny_unknown_fields)]
struct ProgressFile {
    format: u32,
    /// The key is a level's fingerprint.
    wins: Pairs<String, StoredWin>,
    dailies: Vec<(StoredGame, Date)>,
    /// The campaign's final room has no score, so it is not among the `wins`.
    #[serde(rename = "last_room_won", default, skip_serializing_if = "is_false")]
    final_room_won: bool,
}

/// A [`BestScore`], as the file holds it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredWin {
    windows: u8,
    acts: u32,
    helped: bool,
    /// Whether, although the best win had help, some other win had none.
    #[serde(default, skip_serializing_if = "is_false")]
    also_unaided: bool,
    /// The windows and acts of a stored score that proved to be impossible.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    disproved: Option<(u8, u32)>,
    title: String,
}

frozen_enum!(StoredGame for Game { Salo = Salo, Windup = Windup });

fn is_false(flag: &bool) -> bool {
    !flag
}

pub fn parse(text: &str) -> Result<Progress, ParseError> {
    let file: ProgressFile = Document::scan(text, FORMAT)?.deserialize()?;
    Ok(Progress {
        wins: file.wins.0.into_iter().map(|(hash, entry)| (hash, entry.into())).collect(),
        dailies: file.dailies.into_iter().map(|(game, date)| (game.into(), date)).collect(),
        is_final_room_won: file.final_room_won,
    })
}

/// Returns whatever can still be read of a damaged file.
///
/// Each win and each daily puzzle is written on a line of its own. So every line is tried in an otherwise empty file:
/// as a win, as a daily puzzle, and as a field.
pub fn salvage(text: &str) -> Progress {
    let mut salvaged = Progress::default();
    for line in text.lines() {
        for fields in [
            format!("wins: {{{line}}}, dailies: []"),
            format!("wins: {{}}, dailies: [{line}]"),
            format!("wins: {{}}, dailies: [], {line}"),
        ] {
            if let Ok(progress) = parse(&format!("(format: {FORMAT}, {fields})")) {
                salvaged.merge(&progress);
            }
        }
    }
    salvaged
}

pub fn write(progress: &Progress) -> String {
    document::write(&ProgressFile {
        format: FORMAT,
        wins: progress.wins.iter().map(|(hash, best)| (hash.clone(), best.into())).collect(),
        dailies: progress.dailies.iter().map(|(game, date)| ((*game).into(), *date)).collect(),
        final_room_won: progress.is_final_room_won,
    })
}

impl From<StoredWin> for BestScore {
    fn from(StoredWin { windows, acts, helped, also_unaided, disproved, title }: StoredWin) -> Self {
        Self {
            score: Score { windows, acts },
            helped,
            ever_unaided: !helped || also_unaided,
            disproved: disproved.map(|(windows, acts)| Score { windows, acts }),
            title,
        }
    }
}

impl From<&BestScore> for StoredWin {
    fn from(best: &BestScore) -> Self {
        Self {
            windows: best.score.windows,
            acts: best.score.acts,
            helped: best.helped,
            also_unaided: best.helped && best.ever_unaided,
            disproved: best.disproved.map(|score| (score.windows, score.acts)),
            title: best.title.clone(),
        }
    }
}
