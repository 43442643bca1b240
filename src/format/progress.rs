//! The progress file.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::document::{self, Document};
use super::pairs::Pairs;
use super::parse_error::ParseError;
use crate::games::progress::{Best, Progress};
use crate::games::{Game, Score};

/// Format 2 adds the fields that have defaults, so one set of types reads both.
const FORMAT: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(rename = "progress", deny_unknown_fields)]
struct ProgressFile {
    format: u32,
    wins: Pairs<String, WinEntry>,
    dailies: Vec<(GameEntry, Date)>,
    #[serde(default, skip_serializing_if = "is_false")]
    last_room_won: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WinEntry {
    windows: u8,
    acts: u32,
    helped: bool,
    /// The best win had help, but another had none.
    #[serde(default, skip_serializing_if = "is_false")]
    also_unaided: bool,
    /// Windows and acts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    disproved: Option<(u8, u32)>,
    title: String,
}

frozen_enum!(GameEntry for Game { Salo = Salo, Windup = Windup });

fn is_false(flag: &bool) -> bool {
    !flag
}

pub fn parse(text: &str) -> Result<Progress, ParseError> {
    let file: ProgressFile = Document::scan(text, FORMAT)?.parse()?;
    Ok(Progress {
        wins: file.wins.0.into_iter().map(|(hash, entry)| (hash, entry.into())).collect(),
        dailies: file.dailies.into_iter().map(|(game, date)| (game.into(), date)).collect(),
        is_last_room_won: file.last_room_won,
    })
}

/// What can still be read of a damaged file. Each win and each day is written on a line of its own.
pub fn salvage(text: &str) -> Progress {
    let mut salvaged = Progress::default();
    for line in text.lines() {
        for fields in [
            format!("wins: {{{line}}}, dailies: []"),
            format!("wins: {{}}, dailies: [{line}]"),
            format!("wins: {{}}, dailies: [], {line}"),
        ] {
            salvaged.merge(&parse(&format!("(format: {FORMAT}, {fields})")).unwrap_or_default());
        }
    }
    salvaged
}

pub fn write(progress: &Progress) -> String {
    document::write(&ProgressFile {
        format: FORMAT,
        wins: Pairs(progress.wins.iter().map(|(hash, best)| (hash.clone(), best.into())).collect()),
        dailies: progress.dailies.iter().map(|(game, date)| ((*game).into(), *date)).collect(),
        last_room_won: progress.is_last_room_won,
    })
}

impl From<WinEntry> for Best {
    fn from(WinEntry { windows, acts, helped, also_unaided, disproved, title }: WinEntry) -> Self {
        Self {
            score: Score { windows, acts },
            helped,
            ever_unaided: !helped || also_unaided,
            disproved: disproved.map(|(windows, acts)| Score { windows, acts }),
            title,
        }
    }
}

impl From<&Best> for WinEntry {
    fn from(best: &Best) -> Self {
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
