//! Where levels come from: the binary, files, folders and share codes.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use include_dir::{Dir, include_dir};
use jiff::civil::Date;

use super::presence::Bookmark;
use super::{Store, files};
use crate::error::{Error, Result, shown};
use crate::format::{self, MAX_TEXT_BYTES, code, original};
use crate::games::{Game, Level};
use crate::text::{capitalize, closest, quote, tame};

pub const MAX_PACK_FILES: usize = 10_000;
const MAX_PACK_BYTES: u64 = 64 << 20;
const MAX_PACK_DEPTH: usize = 6;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// A level, and where it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub level: Level,
    /// What stands before its title: "2-3", "Daily", or nothing.
    pub label: String,
    /// Only built-in levels have one.
    pub id: Option<&'static str>,
    pub daily: Option<Date>,
}

impl Entry {
    pub fn loose(level: Level, label: &str) -> Self {
        Self { level, label: label.to_owned(), id: None, daily: None }
    }

    pub fn name(&self) -> String {
        format!("{} {}", self.label, self.level.about().title).trim().to_owned()
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark::new(
            self.id.map_or_else(|| code::encode(&self.level), str::to_owned),
            &self.name(),
            self.daily,
        )
    }

    pub fn at(bookmark: &Bookmark) -> Result<Self> {
        let entry = built_in(&bookmark.level).map_or_else(|| from_code(&bookmark.level), Ok)?;
        Ok(if bookmark.daily.is_some() {
            Self { label: "Daily".to_owned(), daily: bookmark.daily, ..entry }
        } else {
            entry
        })
    }
}

/// A campaign, or a pack of the player's.
#[derive(Clone, Debug, Default)]
pub struct Book {
    pub title: String,
    pub worlds: Vec<World>,
    /// The files that were skipped.
    pub faults: Vec<Error>,
}

#[derive(Clone, Debug)]
pub struct World {
    pub title: String,
    pub entries: Vec<Entry>,
}

impl Book {
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.worlds.iter().flat_map(|world| &world.entries)
    }

    /// The level that follows `entry`, if it is in this book and not the last.
    pub fn after(&self, entry: &Entry) -> Option<&Entry> {
        self.entries().skip_while(|other| *other != entry).nth(1)
    }
}

/// A built-in level that has not been parsed yet. Starting the game parses none.
pub struct Listing {
    pub id: &'static str,
    world: &'static Path,
    label: String,
    pub text: &'static str,
}

impl Listing {
    /// Tests prove that every built-in level parses.
    fn entry(&self) -> Option<Entry> {
        Some(Entry { id: Some(self.id), ..Entry::loose(format::level::parse(self.text).ok()?, &self.label) })
    }
}

/// In playing order. `levels/GAME/NN-WORLD/NN-ID.ron` has the id `ID`, so that reordering changes no id.
pub fn listings(game: Game) -> Vec<Listing> {
    let mut worlds: Vec<_> = BUILT_IN.get_dir(game.id()).into_iter().flat_map(Dir::dirs).collect();
    worlds.sort_by_key(|world| world.path());
    let mut listings = Vec::new();
    for (world, world_number) in worlds.into_iter().zip(1..) {
        let mut levels: Vec<_> = world.files().collect();
        levels.sort_by_key(|file| file.path());
        listings.extend(levels.into_iter().zip(1..).filter_map(|(file, number)| {
            let (_, id) = file.path().file_stem()?.to_str()?.split_once('-')?;
            Some(Listing {
                id,
                world: world.path(),
                label: format!("{world_number}-{number}"),
                text: file.contents_utf8()?,
            })
        }));
    }
    listings
}

pub fn campaign(game: Game) -> &'static Book {
    static BOOKS: [OnceLock<Book>; 2] = [OnceLock::new(), OnceLock::new()];
    BOOKS[game as usize].get_or_init(|| {
        let world = |levels: &[Listing]| World {
            title: title_of(levels[0].world),
            entries: levels.iter().filter_map(Listing::entry).collect(),
        };
        let worlds = listings(game).chunk_by(|one, other| one.world == other.world).map(world).collect();
        Book { title: game.title().to_owned(), worlds, faults: Vec::new() }
    })
}

pub fn built_in(id: &str) -> Option<Entry> {
    Game::ALL.into_iter().flat_map(listings).find(|listing| listing.id.eq_ignore_ascii_case(id))?.entry()
}

pub fn from_code(text: &str) -> Result<Entry> {
    code::decode(text).map(|level| Entry::loose(level, "")).map_err(|fault| Error::new(fault.cause))
}

/// Opens a `LEVEL` argument: a built-in id, a file or a share code.
pub fn resolve(name: &Path) -> Result<Entry> {
    let text = name.to_string_lossy();
    if let Some(entry) = built_in(&text) {
        Ok(entry)
    } else if name.exists() {
        read_level(name).map(|level| Entry::loose(level, ""))
    } else if code::is_code(&text) {
        from_code(&text)
    } else {
        let ids = Game::ALL.into_iter().flat_map(listings).map(|listing| listing.id);
        let fix = closest(&text, ids)
            .map_or("`salo levels` lists the ids".to_owned(), |id| format!("did you mean `{id}`?"));
        Err(Error::new(format!("{}: no such file, built-in level or share code; {fix}", tame(&text, 200))))
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|other| other.eq_ignore_ascii_case(extension))
}

pub fn read_level(path: &Path) -> Result<Level> {
    files::read_with(path, MAX_TEXT_BYTES, |text| {
        if has_extension(path, "json") || text.trim_start().starts_with('{') {
            original::level(text, &path.file_stem().unwrap_or_default().to_string_lossy()).map(Level::Windup)
        } else {
            format::level::parse(text)
        }
    })
}

/// A world of the original game: its name, and its levels in order.
pub type OriginalWorld = (String, Vec<PathBuf>);

/// The worlds of the original game's data folder, or of one world's folder.
pub fn original_worlds(folder: &Path) -> Result<Vec<OriginalWorld>> {
    let read = |folder: &Path| {
        let path = folder.join("structure.json");
        let structure = files::read_with(&path, MAX_TEXT_BYTES, original::structure)?;
        let is_plain =
            |name: &&String| !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\\', ':']);
        match structure.worlds.iter().chain(&structure.levels).find(|name| !is_plain(name)) {
            Some(name) => Err(Error::at(&path, format!("{} is not a plain file name", quote(name)))),
            None => Ok(structure),
        }
    };
    let top = read(folder)?;
    let folders = if top.worlds.is_empty() {
        vec![folder.to_owned()]
    } else {
        top.worlds.iter().map(|w| folder.join(w)).collect()
    };
    let (mut worlds, mut total) = (Vec::new(), 0);
    for folder in folders {
        let structure = read(&folder)?;
        total += structure.levels.len() + 1;
        if total > MAX_PACK_FILES {
            return Err(Error::at(&folder, format!("a pack holds at most {MAX_PACK_FILES} files")));
        }
        let levels = structure.levels.iter().map(|name| folder.join(format!("{name}.json"))).collect();
        worlds.push((structure.name.unwrap_or_else(|| title_of(&folder)), levels));
    }
    Ok(worlds)
}

/// The level files in and under `folder`, in playing order. Hidden files are left out.
pub fn level_files(folder: &Path, max_depth: usize) -> Result<Vec<PathBuf>> {
    let (mut found, mut seen, mut bytes) = (Vec::new(), 0, 0);
    let mut folders = vec![(folder.to_owned(), 0)];
    while let Some((here, depth)) = folders.pop() {
        if depth > MAX_PACK_DEPTH {
            return Err(Error::at(
                &here,
                format!("folders nest more than {MAX_PACK_DEPTH} deep; move the levels up"),
            ));
        }
        let mut inner = Vec::new();
        for path in children(&here)? {
            let metadata = fs::metadata(&path).ok();
            let is_level = has_extension(&path, "ron")
                || has_extension(&path, "json") && !path.ends_with("structure.json");
            seen += 1;
            match metadata {
                Some(metadata) if metadata.is_dir() => inner.push((path, depth + 1)),
                // Reading a pipe could block for ever. A broken link is kept, so that it gets named.
                Some(metadata) if !metadata.is_file() => {}
                _ if is_level => {
                    bytes += metadata.map_or(0, |metadata| metadata.len().min(MAX_TEXT_BYTES as u64));
                    found.push(path);
                }
                _ => {}
            }
            if seen > MAX_PACK_FILES || bytes > MAX_PACK_BYTES {
                let limits = format!("{MAX_PACK_FILES} files and {} MiB", MAX_PACK_BYTES >> 20);
                return Err(Error::at(folder, format!("a pack holds at most {limits}; split it")));
            }
        }
        folders.extend(inner.into_iter().rev().filter(|_| depth < max_depth));
    }
    Ok(found)
}

/// Sorted so that `2-x` comes before `10-x`.
fn children(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).map_err(|error| Error::at(folder, error))?;
    let mut names: Vec<_> =
        entries.flatten().take(MAX_PACK_FILES + 1).map(|entry| entry.file_name()).collect();
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.sort_by_cached_key(|name| {
        let text = name.to_string_lossy().to_lowercase();
        let (words, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len()));
        let number: Option<u64> =
            rest.split(|c: char| !c.is_ascii_digit()).next().and_then(|digits| digits.parse().ok());
        (words.to_owned(), number, name.clone())
    });
    Ok(names.into_iter().map(|name| folder.join(name)).collect())
}

/// `02-out-of-step` is "Out of step".
fn title_of(folder: &Path) -> String {
    let name = shown(Path::new(folder.file_name().unwrap_or_default()));
    let numbered =
        name.split_once('-').filter(|(number, _)| number.bytes().all(|byte| byte.is_ascii_digit()));
    capitalize(&numbered.map_or(name.as_str(), |(_, rest)| rest).replace(['-', '_'], " "))
}

impl Store {
    /// Each folder in the player's levels directory, after a book of the files that lie loose there.
    pub fn packs(&self) -> Vec<Book> {
        let Some(root) = self.paths().map(super::Paths::levels) else { return Vec::new() };
        let folders = children(&root).unwrap_or_default().into_iter().filter(|path| path.is_dir());
        let loose = root.is_dir().then(|| pack(&root, "My levels".to_owned(), 0));
        let books =
            loose.into_iter().chain(folders.map(|folder| pack(&folder, title_of(&folder), usize::MAX)));
        books.filter(|book| !book.worlds.is_empty() || !book.faults.is_empty()).collect()
    }
}

fn pack(folder: &Path, title: String, max_depth: usize) -> Book {
    let mut book = Book { title, ..Book::default() };
    let paths = level_files(folder, max_depth).map_err(|error| book.faults.push(error)).unwrap_or_default();
    for paths in paths.chunk_by(|one, other| one.parent() == other.parent()) {
        let world = book.worlds.len() + 1;
        let levels =
            paths.iter().filter_map(|path| read_level(path).map_err(|error| book.faults.push(error)).ok());
        let entries: Vec<Entry> =
            levels.zip(1..).map(|(level, n)| Entry::loose(level, &format!("{world}-{n}"))).collect();
        let title =
            paths[0].parent().filter(|parent| *parent != folder).map_or_else(|| book.title.clone(), title_of);
        if !entries.is_empty() {
            book.worlds.push(World { title, entries });
        }
    }
    book
}
