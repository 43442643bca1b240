//! The frozen types of format 2 levels. `docs/level-files.md` says what each field means.
//!
//! A `salo2-` share code stores fields and variants by position, so their order here must never change.

use serde::{Deserialize, Serialize};

use super::stored::{Color, Flags, StoredPiece, StoredWall};
use crate::format::pairs::Pairs;
use crate::games::salo::level as live;

#[derive(Serialize, Deserialize)]
#[serde(rename = "salo", deny_unknown_fields)]
pub struct SaloFile {
    pub format: Option<u32>,
    pub title: String,
    #[serde(default)]
    pub note: String,
    #[serde(default)]
    pub author: String,
    #[serde(default)]
    pub hint: String,
    pub map: Vec<String>,
    #[serde(default)]
    pub other_sides: Vec<Vec<String>>,
    #[serde(default)]
    pub switches: Pairs<char, StoredSwitch>,
    #[serde(default)]
    pub walls: Pairs<char, StoredWall>,
    #[serde(default)]
    pub crates: Pairs<char, Color>,
    #[serde(default)]
    pub paint: Pairs<char, Color>,
    pub slots: Option<u8>,
    #[serde(default)]
    pub fog: bool,
    #[serde(default)]
    pub needs: Vec<String>,
    pub windows: Option<u8>,
    pub par: Option<u32>,
    pub solution: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "switch", deny_unknown_fields)]
pub struct StoredSwitch {
    pub kind: SwitchKind,
    #[serde(alias = "colour")]
    pub color: Color,
    #[serde(default)]
    pub on: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SwitchKind {
    Lever,
    Button,
    Timer(u8),
    Plate,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "windup", deny_unknown_fields)]
pub struct WindupFile {
    pub format: Option<u32>,
    pub title: String,
    #[serde(default)]
    pub note: String,
    #[serde(default)]
    pub author: String,
    #[serde(default)]
    pub hint: String,
    pub map: Vec<String>,
    #[serde(default)]
    pub pieces: Pairs<char, StoredPiece>,
    /// `wind`, `loose_knobs`, `rests` and `holes` list what the map cannot show, because something else has the
    /// cell's glyph.
    pub wind: Option<(u8, u8)>,
    #[serde(default)]
    pub loose_knobs: Vec<(u8, u8)>,
    #[serde(default)]
    pub rests: Vec<(u8, u8)>,
    #[serde(default)]
    pub flags: Flags,
    pub limit: Option<u32>,
    pub par: Option<u32>,
    pub solution: Option<String>,
    /// The holes that are under pieces. This field is last, and is left out when empty, so that a code without it is
    /// a valid `salo2-` code too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub holes: Vec<(u8, u8)>,
}

impl From<SwitchKind> for live::SwitchKind {
    fn from(kind: SwitchKind) -> Self {
        match kind {
            SwitchKind::Lever => Self::Lever,
            SwitchKind::Button => Self::Button,
            SwitchKind::Timer(steps) => Self::Timer(steps),
            SwitchKind::Plate => Self::Plate,
        }
    }
}

impl From<live::SwitchKind> for SwitchKind {
    fn from(kind: live::SwitchKind) -> Self {
        match kind {
            live::SwitchKind::Lever => Self::Lever,
            live::SwitchKind::Button => Self::Button,
            live::SwitchKind::Timer(steps) => Self::Timer(steps),
            live::SwitchKind::Plate => Self::Plate,
        }
    }
}
