//! The progress file.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::document::{self, Document};
use super::fault::Fault;
use super::pairs::Pairs;
use crate::games::progress::{Best, Progress};
use crate::games::{Game, Score};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "progress", deny_unknown_fields)]
struct ProgressFile {
    format: u32,
    wins: Pairs<String, WinEntry>,
    dailies: Vec<(GameEntry, Date)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WinEntry {
    windows: u8,
    acts: u32,
    helped: bool,
    title: String,
}

frozen_enum!(GameEntry for Game { Salo = Salo, Windup = Windup });

pub fn parse(text: &str) -> Result<Progress, Fault> {
    let file: ProgressFile = Document::scan(text, FORMAT)?.parse()?;
    let win = |(hash, WinEntry { windows, acts, helped, title })| {
        (hash, Best { score: Score { windows, acts }, helped, title })
    };
    let mut progress = Progress::default();
    progress.wins.extend(file.wins.0.into_iter().map(win));
    progress.dailies.extend(file.dailies.into_iter().map(|(game, date)| (game.into(), date)));
    Ok(progress)
}

pub fn write(progress: &Progress) -> String {
    let win = |(hash, Best { score, helped, title })| {
        (hash, WinEntry { windows: score.windows, acts: score.acts, helped, title })
    };
    document::write(&ProgressFile {
        format: FORMAT,
        wins: Pairs(progress.wins.clone().into_iter().map(win).collect()),
        dailies: progress.dailies.iter().map(|(game, date)| ((*game).into(), *date)).collect(),
    })
}
