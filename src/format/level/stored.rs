//! The small types that level files of both formats are built from. They are frozen, and share codes hold their
//! fields and variants in this order.

use serde::{Deserialize, Serialize};

use crate::games::{grid, salo, windup};

#[derive(Serialize, Deserialize)]
#[serde(rename = "wall", deny_unknown_fields)]
pub struct StoredWall {
    /// The key of the switch that the wall is wired to.
    pub switch: char,
    #[serde(alias = "colour")]
    pub color: Color,
    #[serde(default)]
    pub on: bool,
}

frozen_enum!(Color for salo::level::Color { Red = Red, Blue = Blue });

#[derive(Serialize, Deserialize)]
#[serde(rename = "piece", deny_unknown_fields)]
pub struct StoredPiece {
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
    PieceKind for windup::level::PieceKind {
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

/// The variations of the Windup rules that a level can choose. They have the original game's names.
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
    /// Returns each flag with its name in the file.
    pub fn with_names(self) -> [(&'static str, bool); 6] {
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
        Self {
            left_knobs_unwind: rev_wind,
            fires_on_contact: man_act,
            charges_past_one: act_repeat,
            wind_rides: p_drag,
            team_mates_merge: team_stack,
            stops_on_contact: stop_after_enc,
        }
    }
}

impl From<windup::level::Flags> for Flags {
    fn from(flags: windup::level::Flags) -> Self {
        let windup::level::Flags {
            left_knobs_unwind: rev_wind,
            fires_on_contact: man_act,
            charges_past_one: act_repeat,
            wind_rides: p_drag,
            team_mates_merge: team_stack,
            stops_on_contact: stop_after_enc,
        } = flags;
        Self { rev_wind, man_act, act_repeat, p_drag, team_stack, stop_after_enc }
    }
}
