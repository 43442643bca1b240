//! The map's file: a level file with doorways in it. Its own first lines say which glyph leads where.

use super::document::Document;
use super::level::v2::SaloFile;
use super::parse_error::ParseError;
use crate::games::grid::{Pos, Spot};
use crate::games::path::PathKind;
use crate::games::salo::level::Tile;
use crate::games::salo::map::{Area, Doorway, Leads, Map};

pub fn parse(text: &str) -> Result<Map, ParseError> {
    Document::scan(text, 2)?.read(map)
}

fn map(mut file: SaloFile) -> Result<Map, ParseError> {
    let mut doorways: Vec<Doorway> = Vec::new();
    for (row, y) in file.map.iter_mut().zip(0..) {
        let mut rest = String::new();
        for (glyph, x) in row.chars().zip(0..) {
            let at = Pos::new(x, y);
            let leads = leads(glyph, Area::of(at), &doorways);
            doorways.extend(leads.map(|leads| Doorway { at, leads }));
            // A level file must have a door, so the ending's stays for now.
            rest.push(if leads.is_some_and(|leads| leads != Leads::Ending) { '#' } else { glyph });
        }
        *row = rest;
    }
    let mut level = file.level()?;
    doorways.iter().for_each(|doorway| level.set(Spot { side: 0, at: doorway.at }, Tile::Rock));
    Ok(Map { level, doorways })
}

fn leads(glyph: char, area: Area, earlier: &[Doorway]) -> Option<Leads> {
    let after = |first: char| glyph as usize - first as usize;
    let is_secret_here = |other: &&Doorway| {
        Area::of(other.at) == area && matches!(other.leads, Leads::Room(PathKind::Secret, _))
    };
    Some(match glyph {
        '1'..='9' => Leads::Room(PathKind::Main, after('1')),
        's'..='z' => Leads::Room(PathKind::Side, after('s')),
        '?' => Leads::Room(PathKind::Secret, earlier.iter().filter(is_secret_here).count()),
        '+' => Leads::Ending,
        '!' => Leads::LastRoom,
        _ => return None,
    })
}
