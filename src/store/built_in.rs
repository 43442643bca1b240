//! The levels that are compiled into the binary.

use std::path::Path;
use std::sync::OnceLock;

use include_dir::{Dir, File, include_dir};

use super::entry::{Entry, FINAL_ROOM_ID, Pack, Source, World, title_of};
use super::files::has_extension;
use crate::format;
use crate::games::Game;
use crate::games::path_kind::PathKind;
use crate::games::salo::map::Map;
use crate::order::sorted_by_key;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// A built-in level that has not been parsed yet. Starting the game parses none.
pub struct Listing {
    pub id: &'static str,
    world: &'static Path,
    source: Source,
    pub text: &'static str,
}

impl Listing {
    /// Tests prove that every built-in level parses.
    fn entry(&self) -> Option<Entry> {
        Some(Entry::new(format::level::parse(self.text).ok()?, self.source))
    }
}

/// In playing order. `levels/GAME/NN-WORLD/NN-ID.ron` has the id `ID`, so that reordering changes no id.
/// A world's `side` and `secret` folders are numbered after its main path.
pub fn listings(game: Game) -> Vec<Listing> {
    let folders = BUILT_IN.get_dir(game.id()).into_iter().flat_map(Dir::dirs);
    let worlds = sorted_by_key(folders.filter(|world| is_numbered(world.path())), |world| world.path());
    let mut listings = Vec::new();
    for (world, world_number) in worlds.into_iter().zip(1..) {
        let levels =
            PathKind::ALL.into_iter().flat_map(|path| files(world, path).map(move |file| (path, file)));
        listings.extend(levels.zip(1..).filter_map(|((path, file), number)| {
            let (_, id) = file.path().file_stem()?.to_str()?.split_once('-')?;
            Some(Listing {
                id,
                world: world.path(),
                source: Source::BuiltIn { id, world: world_number, number, path },
                text: file.contents_utf8()?,
            })
        }));
    }
    listings
}

fn files(world: &'static Dir, path: PathKind) -> impl Iterator<Item = &'static File<'static>> {
    let folder = match path {
        PathKind::Main => Some(world),
        _ => world.dirs().find(|folder| folder.path().ends_with(path.name())),
    };
    let is_level = |file: &&File| is_numbered(file.path()) && has_extension(file.path(), "ron");
    sorted_by_key(folder.into_iter().flat_map(Dir::files).filter(is_level), |file| file.path()).into_iter()
}

/// What an editor or a file manager leaves beside a level is not.
fn is_numbered(path: &Path) -> bool {
    path.file_name().and_then(|name| name.as_encoded_bytes().first()).is_some_and(u8::is_ascii_digit)
}

pub fn campaign(game: Game) -> &'static Pack {
    static CAMPAIGNS: [OnceLock<Pack>; Game::ALL.len()] = [const { OnceLock::new() }; _];
    CAMPAIGNS[game as usize].get_or_init(|| {
        let world = |levels: &[Listing]| World {
            title: title_of(levels[0].world),
            entries: levels.iter().filter_map(Listing::entry).collect(),
        };
        let worlds = listings(game).chunk_by(|one, other| one.world == other.world).map(world).collect();
        Pack { title: game.title().to_owned(), worlds, ..Pack::default() }
    })
}

/// A share code for each day of some whole weeks. `scripts/dailies.py` makes them with the generator, ahead of time,
/// since only then can a puzzle be held against all the days before it.
pub fn daily_codes(game: Game) -> Vec<&'static str> {
    let codes = match game {
        Game::Salo => include_str!("../../assets/daily-salo.txt"),
        Game::Windup => include_str!("../../assets/daily-windup.txt"),
    };
    codes.lines().collect()
}

/// The map, and the entry under which it is played.
pub fn map() -> Option<&'static (Map, Entry)> {
    static MAP: OnceLock<Option<(Map, Entry)>> = OnceLock::new();
    let parse = || {
        let map = format::map::parse(include_str!("../../assets/map.ron")).ok()?;
        let entry = Entry::new(map.level.clone().into(), Source::Map);
        Some((map, entry))
    };
    MAP.get_or_init(parse).as_ref()
}

pub fn final_room() -> Option<&'static Entry> {
    static ROOM: OnceLock<Option<Entry>> = OnceLock::new();
    let parse = || format::level::parse(include_str!("../../assets/last-room.ron")).ok();
    ROOM.get_or_init(|| Some(Entry::new(parse()?, Source::FinalRoom))).as_ref()
}

pub fn find(id: &str) -> Option<Entry> {
    if id.eq_ignore_ascii_case(FINAL_ROOM_ID) {
        return final_room().cloned();
    }
    Game::ALL.into_iter().flat_map(listings).find(|listing| listing.id.eq_ignore_ascii_case(id))?.entry()
}

#[cfg(test)]
mod tests {
    use include_dir::DirEntry;

    use super::*;

    #[test]
    fn a_stray_file_is_no_level() {
        const fn file(name: &'static str) -> DirEntry<'static> {
            DirEntry::File(File::new(name, b""))
        }
        static FILES: [DirEntry; 5] = [
            file("01-x.ron~"),
            file("._01-x.ron"),
            file("#01-x.ron#"),
            file("01-x.ron"),
            file("01-x.ron.orig"),
        ];
        static WORLD: Dir = Dir::new("", &FILES);
        assert_eq!(Vec::from_iter(files(&WORLD, PathKind::Main).map(File::path)), [Path::new("01-x.ron")]);
    }
}
