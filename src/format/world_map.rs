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

/// Returns where a glyph leads, or `None` if it is not a doorway. Side doorways all have the same glyph, and so do secret
/// ones, so they are numbered by how many `earlier` ones their area has.
fn doorway_target(glyph: char, area: WorldMapArea, earlier: &[Doorway]) -> Option<DoorwayTarget> {
    let next_on = |path: PathKind| {
        let in_area = earlier.iter().filter(|doorway| WorldMapArea::containing(doorway.at) == area);
        let on_path =
            in_area.filter(|doorway| matches!(doorway.target, DoorwayTarget::Room(kind, _) if kind == path));
        DoorwayTarget::Room(path, on_path.count())
    };
    Some(match glyph {
        '1'..='9' => DoorwayTarget::Room(PathKind::Main, glyph as usize - '1' as usize),
        's' => next_on(PathKind::Side),
        '?' => next_on(PathKind::Secret),
        '+' => DoorwayTarget::Ending,
        '!' => DoorwayTarget::FinalRoom,
        '$' => DoorwayTarget::PocketWorld,
        _ => return None,
    })
}
