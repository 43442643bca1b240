//! The types of format 2 levels, which are frozen. `salo2-` codes hold their fields and variants in this order.

use serde::{Deserialize, Serialize};

use super::v1::{self, Color, Flags, PieceEntry, WallEntry};
use crate::format::pairs::Pairs;
use crate::games::salo::level::Kind;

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
    pub switches: Pairs<char, SwitchEntry>,
    #[serde(default)]
    pub walls: Pairs<char, WallEntry>,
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
pub struct SwitchEntry {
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
    /// Those under pieces. It is last, and left out when empty, so that it changes no other level's code.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub holes: Vec<(u8, u8)>,
}

impl From<SwitchKind> for Kind {
    fn from(kind: SwitchKind) -> Self {
        match kind {
            SwitchKind::Lever => Self::Lever,
            SwitchKind::Button => Self::Button,
            SwitchKind::Timer(steps) => Self::Timer(steps),
            SwitchKind::Plate => Self::Plate,
        }
    }
}

impl From<Kind> for SwitchKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Lever => Self::Lever,
            Kind::Button => Self::Button,
            Kind::Timer(steps) => Self::Timer(steps),
            Kind::Plate => Self::Plate,
        }
    }
}

impl From<v1::SaloFile> for SaloFile {
    fn from(file: v1::SaloFile) -> Self {
        let v1::SaloFile {
            format,
            title,
            note,
            author,
            map,
            switches,
            walls,
            slots,
            fog,
            windows,
            par,
            solution,
        } = file;
        let switch = |(key, v1::SwitchEntry { kind, color, on })| {
            let kind = match kind {
                v1::SwitchKind::Lever => SwitchKind::Lever,
                v1::SwitchKind::Button => SwitchKind::Button,
                v1::SwitchKind::Timer(steps) => SwitchKind::Timer(steps),
            };
            (key, SwitchEntry { kind, color, on })
        };
        let switches = Pairs(switches.0.into_iter().map(switch).collect());
        let (hint, other_sides, crates, paint, needs) = Default::default();
        Self {
            format,
            title,
            note,
            author,
            hint,
            map,
            other_sides,
            switches,
            walls,
            crates,
            paint,
            slots,
            fog,
            needs,
            windows,
            par,
            solution,
        }
    }
}

impl SaloFile {
    /// `None` if it uses anything that format 1 lacks.
    pub fn into_v1(self) -> Option<v1::SaloFile> {
        let Self {
            format,
            title,
            note,
            author,
            hint,
            map,
            other_sides,
            switches,
            walls,
            crates,
            paint,
            slots,
            fog,
            needs,
            windows,
            par,
            solution,
        } = self;
        let switch = |(key, SwitchEntry { kind, color, on })| {
            let kind = match kind {
                SwitchKind::Lever => v1::SwitchKind::Lever,
                SwitchKind::Button => v1::SwitchKind::Button,
                SwitchKind::Timer(steps) => v1::SwitchKind::Timer(steps),
                SwitchKind::Plate => return None,
            };
            Some((key, v1::SwitchEntry { kind, color, on }))
        };
        let switches = Pairs(switches.0.into_iter().map(switch).collect::<Option<_>>()?);
        let fits = hint.is_empty()
            && other_sides.is_empty()
            && crates.0.is_empty()
            && paint.0.is_empty()
            && needs.is_empty();
        fits.then_some(v1::SaloFile {
            format,
            title,
            note,
            author,
            map,
            switches,
            walls,
            slots,
            fog,
            windows,
            par,
            solution,
        })
    }
}

impl From<v1::WindupFile> for WindupFile {
    fn from(file: v1::WindupFile) -> Self {
        let v1::WindupFile {
            format,
            title,
            note,
            author,
            map,
            pieces,
            wind,
            loose_knobs,
            rests,
            flags,
            limit,
            par,
            solution,
        } = file;
        let (hint, holes) = Default::default();
        Self {
            holes,
            format,
            title,
            note,
            author,
            hint,
            map,
            pieces,
            wind,
            loose_knobs,
            rests,
            flags,
            limit,
            par,
            solution,
        }
    }
}

impl WindupFile {
    /// `None` if it uses anything that format 1 lacks.
    pub fn into_v1(self) -> Option<v1::WindupFile> {
        let Self {
            format,
            title,
            note,
            author,
            hint,
            map,
            pieces,
            wind,
            loose_knobs,
            rests,
            flags,
            limit,
            par,
            solution,
            holes,
        } = self;
        let file = v1::WindupFile {
            format,
            title,
            note,
            author,
            map,
            pieces,
            wind,
            loose_knobs,
            rests,
            flags,
            limit,
            par,
            solution,
        };
        (hint.is_empty() && holes.is_empty()).then_some(file)
    }
}
