//! The hash by which the game tells whether a pack has changed since it was installed or exported.
//!
//! Pack records store this hash, so the bytes that go into it must never change. A level contributes the postcard
//! encoding of its file. If the level uses nothing that format 2 added, the added fields are left out.

use crate::format::frame::encode;
use crate::format::level::v2::{SaloFile, SwitchKind, WindupFile};
use crate::games::Level;
use crate::games::pack::PackContents;
use crate::games::rng::fixed_hash;

/// The byte that precedes a level's fields, and says which game it is for.
const SALO_TAG: u8 = 0;
const WINDUP_TAG: u8 = 1;

/// Returns a hash of everything in `pack` except its edition.
pub fn content_hash(pack: &PackContents) -> u64 {
    let mut bytes = format!("{}\n{}\n", pack.name, pack.author).into_bytes();
    for world in &pack.worlds {
        bytes.extend(world.title.bytes());
        for level in &world.levels {
            let level_bytes = match level {
                Level::Salo(level) => salo_bytes(&SaloFile::from_level(level)),
                Level::Windup(level) => windup_bytes(&WindupFile::from_level(level)),
            };
            bytes.extend(fixed_hash(&level_bytes).to_le_bytes());
        }
    }
    fixed_hash(&bytes)
}

fn salo_bytes(file: &SaloFile) -> Vec<u8> {
    let has_plate = file.switches.0.iter().any(|(_, switch)| matches!(switch.kind, SwitchKind::Plate));
    let uses_format_2 = has_plate
        || !file.hint.is_empty()
        || !file.other_sides.is_empty()
        || !file.crates.0.is_empty()
        || !file.paint.0.is_empty()
        || !file.needs.is_empty();
    if uses_format_2 {
        return encode(&(SALO_TAG, file));
    }
    // Postcard encodes a tuple as it does a struct: one field after another.
    let about = (&file.title, &file.note, &file.author);
    let room = (&file.map, &file.switches, &file.walls, file.slots, file.fog);
    let claims = (file.windows, file.par, &file.solution);
    encode(&(SALO_TAG, file.format, about, room, claims))
}

fn windup_bytes(file: &WindupFile) -> Vec<u8> {
    let uses_format_2 = !file.hint.is_empty() || !file.holes.is_empty();
    if uses_format_2 {
        return encode(&(WINDUP_TAG, file));
    }
    let about = (&file.title, &file.note, &file.author);
    let board = (&file.map, &file.pieces, file.wind, &file.loose_knobs, &file.rests, file.flags, file.limit);
    let claims = (file.par, &file.solution);
    encode(&(WINDUP_TAG, file.format, about, board, claims))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::{code, pack};
    use crate::games::pack::WorldContents;

    #[test]
    fn a_released_pack_has_the_hash_in_its_record() {
        let pack = pack::parse(include_str!("../../../saves/v3/pack.txt")).unwrap();
        let record = include_str!("../../../saves/v3/levels/gift/.pack.ron");
        assert!(record.contains(&format!("contents: \"{:016x}\"", content_hash(&pack))));
    }

    #[test]
    fn levels_of_both_games_and_both_formats_hash_as_their_released_codes_did() {
        let samples =
            [include_str!("../../../saves/v1/codes.txt"), include_str!("../../../saves/v2/codes.txt")];
        let codes = samples.into_iter().flat_map(str::lines).map(|line| line.split_once(' ').unwrap().1);
        let levels = codes.map(|text| code::decode(text).unwrap()).collect();
        let worlds = vec![WorldContents { title: String::new(), levels }];
        let pack = PackContents { name: String::new(), author: String::new(), worlds, edition: None };
        assert_eq!(content_hash(&pack), 0xed18_bf1a_ce79_dcf5);
    }
}
