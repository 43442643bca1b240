//! The types of format 1 levels, which are frozen. `salo1-` codes hold their fields and variants in this order.
//!
//! Format 2 only adds to these, so a file of either is read with the types of `v2`.

use serde::{Deserialize, Serialize};

use crate::format::pairs::Pairs;
use crate::games::{grid, salo, windup};

#[derive(Serialize, Deserialize)]
#[serde(rename = "salo", deny_unknown_fields)]
pub struct SaloFile {
    pub format: Option<u32>,
    pub title: String,
    #[serde(default)]
    pub note: String,
    #[serde(default)]
    pub author: String,
    pub map: Vec<String>,
    #[serde(default)]
    pub switches: Pairs<char, SwitchEntry>,
    #[serde(default)]
    pub walls: Pairs<char, WallEntry>,
    pub slots: Option<u8>,
    #[serde(default)]
    pub fog: bool,
    pub windows: Option<u8>,
    pub par: Option<u32>,
    pub solution: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "switch", deny_unknown_fields)]
pub struct SwitchEntry {
    pub kind: SwitchKind,
    #[serde(alias = "colour")]
    pub color: Color,
    #[serde(default)]
    pub on: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "wall", deny_unknown_fields)]
pub struct WallEntry {
    pub switch: char,
    #[serde(alias = "colour")]
    pub color: Color,
    #[serde(default)]
    pub on: bool,
}

frozen_enum!(Color for salo::level::Color { Red = Red, Blue = Blue });

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SwitchKind {
    Lever,
    Button,
    Timer(u8),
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
    pub map: Vec<String>,
    #[serde(default)]
    pub pieces: Pairs<char, PieceEntry>,
    /// These three are for what the map cannot show, because the cell's glyph is taken.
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
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "piece", deny_unknown_fields)]
pub struct PieceEntry {
    pub team: Team,
    pub kind: PieceKind,
    #[serde(default)]
    pub facing: Dir,
    #[serde(default)]
    pub charge: i32,
    #[serde(default)]
    pub knobs: Vec<Dir>,
    #[serde(default)]
    pub support: bool,
    #[serde(default)]
    pub auto: bool,
}

frozen_enum!(Team for windup::level::Team { Wizard = Wizard, Bunny = Bunny });

frozen_enum! {
    /// The aliases are the names in the original game's files.
    PieceKind for windup::level::Kind {
        #[serde(alias = "move")] Mover = Mover,
        #[serde(alias = "attract")] Attractor = Attractor,
        #[serde(alias = "repel")] Repeller = Repeller,
        #[serde(alias = "jump")] Jumper = Jumper,
        #[serde(alias = "rotate")] Rotator = Rotator,
        #[serde(alias = "convert")] Converter = Converter,
        #[serde(alias = "destruct")] Bomb = Bomb,
        Battery = Battery,
        #[serde(alias = "passthrough")] Ghost = Ghost,
    }
}

frozen_enum! {
    #[derive(Default)]
    Dir for grid::Dir {
        #[default] #[serde(alias = "east")] Right = Right,
        #[serde(alias = "south")] Down = Down,
        #[serde(alias = "west")] Left = Left,
        #[serde(alias = "north")] Up = Up,
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename = "flags", default, deny_unknown_fields)]
pub struct Flags {
    rev_wind: bool,
    man_act: bool,
    act_repeat: bool,
    p_drag: bool,
    team_stack: bool,
    stop_after_enc: bool,
}

impl Default for Flags {
    fn default() -> Self {
        Self {
            rev_wind: true,
            man_act: true,
            act_repeat: true,
            p_drag: true,
            team_stack: false,
            stop_after_enc: true,
        }
    }
}

impl Flags {
    pub fn named(self) -> [(&'static str, bool); 6] {
        [
            ("rev_wind", self.rev_wind),
            ("man_act", self.man_act),
            ("act_repeat", self.act_repeat),
            ("p_drag", self.p_drag),
            ("team_stack", self.team_stack),
            ("stop_after_enc", self.stop_after_enc),
        ]
    }
}

impl From<Flags> for windup::level::Flags {
    fn from(flags: Flags) -> Self {
        let Flags { rev_wind, man_act, act_repeat, p_drag, team_stack, stop_after_enc } = flags;
        Self { rev_wind, man_act, act_repeat, p_drag, team_stack, stop_after_enc }
    }
}

impl From<windup::level::Flags> for Flags {
    fn from(flags: windup::level::Flags) -> Self {
        let windup::level::Flags { rev_wind, man_act, act_repeat, p_drag, team_stack, stop_after_enc } =
            flags;
        Self { rev_wind, man_act, act_repeat, p_drag, team_stack, stop_after_enc }
    }
}
