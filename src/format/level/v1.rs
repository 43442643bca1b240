//! Format 1 levels, as `salo1-` share codes hold them. The types are frozen, and are only ever read.
//!
//! A code stores fields by position, so it needs these exact types. A file stores them by name, and format 2 only
//! added names, so a format 1 *file* is read with the types of `v2`.

use serde::Deserialize;

use super::stored::{Color, Flags, StoredPiece, StoredWall};
use super::v2;
use crate::format::pairs::Pairs;

#[derive(Deserialize)]
pub struct SaloFile {
    format: Option<u32>,
    title: String,
    note: String,
    author: String,
    map: Vec<String>,
    switches: Pairs<char, StoredSwitch>,
    walls: Pairs<char, StoredWall>,
    slots: Option<u8>,
    fog: bool,
    windows: Option<u8>,
    par: Option<u32>,
    solution: Option<String>,
}

#[derive(Deserialize)]
struct StoredSwitch {
    kind: SwitchKind,
    color: Color,
    on: bool,
}

#[derive(Deserialize)]
enum SwitchKind {
    Lever,
    Button,
    Timer(u8),
}

#[derive(Deserialize)]
pub struct WindupFile {
    format: Option<u32>,
    title: String,
    note: String,
    author: String,
    map: Vec<String>,
    pieces: Pairs<char, StoredPiece>,
    wind: Option<(u8, u8)>,
    loose_knobs: Vec<(u8, u8)>,
    rests: Vec<(u8, u8)>,
    flags: Flags,
    limit: Option<u32>,
    par: Option<u32>,
    solution: Option<String>,
}

impl From<SaloFile> for v2::SaloFile {
    fn from(file: SaloFile) -> Self {
        Self {
            format: file.format,
            title: file.title,
            note: file.note,
            author: file.author,
            hint: String::new(),
            map: file.map,
            other_sides: Vec::new(),
            switches: file.switches.0.into_iter().map(|(key, switch)| (key, switch.into())).collect(),
            walls: file.walls,
            crates: Pairs::default(),
            paint: Pairs::default(),
            slots: file.slots,
            fog: file.fog,
            needs: Vec::new(),
            windows: file.windows,
            par: file.par,
            solution: file.solution,
        }
    }
}

impl From<StoredSwitch> for v2::StoredSwitch {
    fn from(StoredSwitch { kind, color, on }: StoredSwitch) -> Self {
        let kind = match kind {
            SwitchKind::Lever => v2::SwitchKind::Lever,
            SwitchKind::Button => v2::SwitchKind::Button,
            SwitchKind::Timer(steps) => v2::SwitchKind::Timer(steps),
        };
        Self { kind, color, on }
    }
}

impl From<WindupFile> for v2::WindupFile {
    fn from(file: WindupFile) -> Self {
        Self {
            format: file.format,
            title: file.title,
            note: file.note,
            author: file.author,
            hint: String::new(),
            map: file.map,
            pieces: file.pieces,
            wind: file.wind,
            loose_knobs: file.loose_knobs,
            rests: file.rests,
            flags: file.flags,
            limit: file.limit,
            par: file.par,
            solution: file.solution,
            holes: Vec::new(),
        }
    }
}
