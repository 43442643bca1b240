//! The pocket's file, and the frozen type for its save, which journals hold too.
//!
//! The file has a checksum, so that a save can come only from a room. The final room teaches the player to edit a slot's
//! file, and that must not be the answer to every pocket room as well.

use serde::{Deserialize, Serialize};

use super::document::{self, Document};
use super::frame::encode;
use super::pairs::Pairs;
use super::parse_error::{Location, ParseError};
use super::stored_saves::StoredCrates;
use crate::games::about::MAX_TITLE_CHARS;
use crate::games::grid::Pos;
use crate::games::rng::fixed_hash;
use crate::games::salo::attempt::{PocketSave, PocketSlot};
use crate::games::salo::crates::Crates;
use crate::games::salo::level::{Color, MAX_EXTENT, MAX_SWITCHES, MAX_TIMER_STEPS, MAX_WALLS};
use crate::games::salo::names::WallLabel;
use crate::games::salo::pocket::{Pocket, SwitchState};
use crate::games::window::WindowId;
use crate::text::sanitize;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "pocket", deny_unknown_fields)]
struct PocketFile {
    format: u32,
    save: Option<StoredPocketSave>,
    /// The [`checksum`] of `save`.
    checksum: u64,
}

/// A [`PocketSave`].
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredPocketSave {
    room: String,
    at: (u8, u8),
    switches: Pairs<char, StoredSwitchState>,
    /// Each wall's label, such as "a2", and whether it is on.
    walls: Vec<(String, bool)>,
    crates: StoredCrates,
    id: u64,
    writer: u64,
    touched: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredSwitchState {
    Off,
    On,
    Steps(u8),
}

pub fn parse(text: &str) -> Result<PocketSlot, ParseError> {
    Document::scan(text, FORMAT)?.deserialize_and_check(|file: PocketFile| {
        let edited = || {
            Location::Field("save").error("the pocket has been edited, and takes only saves made in a room")
        };
        if file.checksum != checksum(file.save.as_ref()) {
            return Err(edited());
        }
        let save = file.save.map(|save| save.to_save().ok_or_else(edited)).transpose()?;
        Ok(PocketSlot { save })
    })
}

pub fn write(pocket: &PocketSlot) -> String {
    let save = pocket.save.as_ref().map(StoredPocketSave::from);
    document::write(&PocketFile { format: FORMAT, checksum: checksum(save.as_ref()), save })
}

/// Hashes the values and not their text, so that new line endings or spacing do no harm.
fn checksum(save: Option<&StoredPocketSave>) -> u64 {
    fixed_hash(&encode(&save))
}

impl From<&PocketSave> for StoredPocketSave {
    fn from(PocketSave { contents, room, id, writer, touched }: &PocketSave) -> Self {
        let stored_state = |state: &SwitchState| match *state {
            SwitchState::Off => StoredSwitchState::Off,
            SwitchState::On => StoredSwitchState::On,
            SwitchState::StepsLeft(steps) => StoredSwitchState::Steps(steps),
        };
        Self {
            room: room.clone(),
            at: contents.at.into(),
            switches: contents.switches.iter().map(|(key, state)| (*key, stored_state(state))).collect(),
            walls: contents.walls.iter().map(|(label, is_on)| (label.to_string(), *is_on)).collect(),
            crates: StoredCrates::from_crates(&contents.crates, Color::Red),
            id: *id,
            writer: writer.0,
            touched: *touched,
        }
    }
}

impl StoredPocketSave {
    /// Returns `None` for a save that no room could have made.
    pub fn to_save(&self) -> Option<PocketSave> {
        let is_in_some_room = |at: Pos| at.x < MAX_EXTENT && at.y < MAX_EXTENT;
        let is_possible = is_in_some_room(self.at.into())
            && self.switches.0.len() <= MAX_SWITCHES
            && self.walls.len() <= MAX_WALLS
            && self.switches.keys().iter().all(char::is_ascii_graphic);
        if !is_possible {
            return None;
        }

        let mut crates = Crates::default();
        self.crates.add_to(&mut crates, Color::Red, is_in_some_room)?;
        let switches = self.switches.0.iter().map(|(key, state)| Some((*key, state.to_state()?)));
        let walls = self.walls.iter().map(|(label, is_on)| Some((parse_wall_label(label)?, *is_on)));
        Some(PocketSave {
            contents: Pocket {
                at: self.at.into(),
                switches: switches.collect::<Option<_>>()?,
                walls: walls.collect::<Option<_>>()?,
                crates,
            },
            // A room's name is its label and its title.
            room: sanitize(&self.room, 2 * MAX_TITLE_CHARS),
            id: self.id,
            writer: WindowId(self.writer),
            touched: self.touched,
        })
    }
}

fn parse_wall_label(label: &str) -> Option<WallLabel> {
    let mut chars = label.chars();
    let letter = chars.next().filter(char::is_ascii_graphic)?;
    let ordinal = if chars.as_str().is_empty() { 1 } else { chars.as_str().parse().ok()? };
    Some(WallLabel { letter, ordinal })
}

impl StoredSwitchState {
    fn to_state(self) -> Option<SwitchState> {
        match self {
            Self::Off => Some(SwitchState::Off),
            Self::On => Some(SwitchState::On),
            Self::Steps(steps @ 1..=MAX_TIMER_STEPS) => Some(SwitchState::StepsLeft(steps)),
            Self::Steps(_) => None,
        }
    }
}
