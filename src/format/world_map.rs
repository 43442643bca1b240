//! The campaign's map, `assets/map.ron`. It is a Salo level file with extra glyphs for *doorways*, which lead to the
//! rooms. The comment at the top of that file lists them.

use super::document::Document;
use super::level::FORMAT;
use super::level::v2::SaloFile;
use super::parse_error::ParseError;
use crate::games::grid::{Pos, Spot};
use crate::games::path_kind::PathKind;
use crate::games::salo::level::Tile;
use crate::games::salo::world_map::{Doorway, DoorwayTarget, WorldMap, WorldMapArea};

pub fn parse(text: &str) -> Result<WorldMap, ParseError> {
    Document::scan(text, FORMAT)?.deserialize_and_check(|mut file: SaloFile| {
        let doorways = extract_doorways(&mut file.map);
        let mut level = file.to_level()?;
        for doorway in &doorways {
            level.set_tile(Spot { side: 0, at: doorway.at }, Tile::Rock);
        }
        Ok(WorldMap { level, doorways })
    })
}

/// Returns the doorways in `rows`, and replaces their glyphs with rock, so that the rows make a valid level.
fn extract_doorways(rows: &mut [String]) -> Vec<Doorway> {
    let mut doorways = Vec::new();
    for (row, y) in rows.iter_mut().zip(0..) {
        let mut level_row = String::new();
        for (glyph, x) in row.chars().zip(0..) {
            let at = Pos::new(x, y);
            let Some(target) = doorway_target(glyph, WorldMapArea::containing(at), &doorways) else {
                level_row.push(glyph);
                continue;
            };
            doorways.push(Doorway { at, target });
            // A level must have a door, so the ending's `+` stays until the level has been checked.
            level_row.push(if target == DoorwayTarget::Ending { glyph } else { '#' });
        }
        *row = level_row;
    }
    doorways
}

/// Returns where a glyph leads, or `None` if it is not a doorway. Secret doorways all have the same glyph, so they
/// are numbered by how many `earlier` ones their area has.
fn doorway_target(glyph: char, area: WorldMapArea, earlier: &[Doorway]) -> Option<DoorwayTarget> {
    let index_from = |first: char| glyph as usize - first as usize;
    let is_secret_in_area = |doorway: &&Doorway| {
        WorldMapArea::containing(doorway.at) == area
            && matches!(doorway.target, DoorwayTarget::Room(PathKind::Secret, _))
    };
    Some(match glyph {
        '1'..='9' => DoorwayTarget::Room(PathKind::Main, index_from('1')),
        's'..='z' => DoorwayTarget::Room(PathKind::Side, index_from('s')),
        '?' => DoorwayTarget::Room(PathKind::Secret, earlier.iter().filter(is_secret_in_area).count()),
        '+' => DoorwayTarget::Ending,
        '!' => DoorwayTarget::FinalRoom,
        '$' => DoorwayTarget::PocketWorld,
        _ => return None,
    })
}
