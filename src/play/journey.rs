//! How far the player has come through the built-in levels, and where each one leads.

use crate::format;
use crate::games::path_kind::PathKind;
use crate::games::progress::{Best, Progress};
use crate::games::{Fingerprint, Game};
use crate::play::visit::Visit;
use crate::store::entry::{Entry, Pack, Source};
use crate::store::{Store, built_in};

/// Somewhere that a doorway or a win leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The map is one of these.
    Level(&'static Entry),
    Ending,
}

impl Place {
    pub fn map() -> Option<Self> {
        built_in::map().map(|(_, entry)| Self::Level(entry))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    New,
    Begun,
    Solved,
    AtPar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub solved: usize,
    pub of: usize,
}

pub struct Journey {
    pub progress: Progress,
    /// The levels that have a window to come back to.
    pub begun: Vec<Fingerprint>,
}

pub fn rooms() -> &'static Pack {
    built_in::campaign(Game::Salo)
}

impl Journey {
    pub fn read(store: &Store) -> Self {
        Self {
            progress: store.progress.read(),
            begun: store.parked.own_begun().into_iter().map(|window| window.room.level).collect(),
        }
    }

    pub fn best(&self, entry: &Entry) -> Option<&Best> {
        self.progress.best(format::fingerprint(&entry.level))
    }

    pub fn standing(&self, entry: &Entry) -> Standing {
        match self.best(entry) {
            Some(best) if entry.level.is_at_par(best.score) == Some(true) => Standing::AtPar,
            Some(_) => Standing::Solved,
            None if self.begun.contains(&format::fingerprint(&entry.level)) => Standing::Begun,
            None => Standing::New,
        }
    }

    /// A secret room keeps its name and its looks to itself until it has been played.
    pub fn is_hidden(&self, entry: &Entry) -> bool {
        entry.path() == Some(PathKind::Secret) && self.standing(entry) == Standing::New
    }

    pub fn share<'a>(&self, entries: impl Iterator<Item = &'a Entry>) -> Share {
        let solved: Vec<bool> = entries.map(|entry| self.best(entry).is_some()).collect();
        Share { solved: solved.iter().filter(|solved| **solved).count(), of: solved.len() }
    }

    /// The rooms of Salo's main path that stand between the player and the ending.
    pub fn unsolved(&self) -> impl Iterator<Item = &'static Entry> {
        rooms().on(PathKind::Main).filter(|entry| self.best(entry).is_none())
    }

    /// Where "next" leads from a built-in level, whether or not it has been won.
    pub fn after(&self, visit: &Visit) -> Option<Place> {
        let entry = &visit.entry;
        let is_first_win = visit.victory.as_ref().is_some_and(|victory| victory.previous.is_none());
        let later = |path| {
            built_in::campaign(entry.level.game()).on(path).skip_while(|other| *other != entry).skip(1)
        };
        match entry.source {
            Source::BuiltIn { .. } if entry.level.game() != Game::Salo => {
                later(PathKind::Main).next().map(Place::Level)
            }
            Source::BuiltIn { path: PathKind::Main, .. } => {
                // A player who is making their way skips what they have solved. One who is replaying does not.
                let next = later(PathKind::Main).find(|next| !is_first_win || self.best(next).is_none());
                Some(next.or_else(|| self.unsolved().next()).map_or(Place::Ending, Place::Level))
            }
            Source::BuiltIn { path: PathKind::Side, .. } => {
                let next = later(PathKind::Side).next().filter(|next| next.world() == entry.world());
                next.map(Place::Level).or_else(Place::map)
            }
            Source::BuiltIn { path: PathKind::Secret, .. } | Source::FinalRoom => Place::map(),
            Source::Map => self.unsolved().next().or_else(built_in::final_room).map(Place::Level),
            Source::Pack { .. } | Source::Generated(_) | Source::Draft | Source::Loose => None,
        }
    }
}
