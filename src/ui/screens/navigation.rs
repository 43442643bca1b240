//! How one screen leads to another: the [`Nav`] that a screen returns, and the routes that several screens share.

use std::path::PathBuf;

use super::code_choice::CodeChoice;
use super::editor::EditorScreen;
use super::ending::EndingScreen;
use super::help::HelpScreen;
use super::library::LibraryScreen;
use super::lobby::LobbyScreen;
use super::picker::PickerScreen;
use super::play::PlayScreen;
use super::waiting::WaitingScreen;
use super::world_end::WorldEndScreen;
use super::world_map::WorldMapScreen;
use super::{Screen, ScreenInput, code_prompt};
use crate::editor::EditSubject;
use crate::error::Result;
use crate::games::Level;
use crate::play::endless::Endless;
use crate::play::journey::{Ending, Place, WorldEnd};
use crate::play::resume::level_to_follow;
use crate::play::session::Playlist;
use crate::play::visit::Visit;
use crate::play::{guest, travel};
use crate::settings::action::Action;
use crate::store::entry::{LevelEntry, LevelSource};
use crate::store::lookup;
use crate::ui::shell::Shell;
use crate::words::NO_ROOM_TO_HOP_TO;

/// A change to the stack of screens, which the front screen asks the app to make.
pub enum Nav {
    Stay,
    /// Puts a screen in front of this one.
    Open(Box<dyn Screen>),
    /// Closes this screen, and opens another in its place.
    Replace(Destination),
    /// Closes every screen but the title screen, and opens another. The map and the list of rooms open each other
    /// this way, so that switching between them does not grow the stack.
    Jump(Destination),
    /// Closes this screen. If it is the only one, the game ends.
    Back,
    /// Closes this screen, and gives the editor behind it the written moves that have just won its draft.
    BackWithSolution(String),
}

impl Nav {
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }
}

/// A screen that has not been opened yet.
///
/// A level locks a window number when it opens. A screen that replaces another must therefore open only after
/// the old one has closed and freed its numbers.
pub enum Destination {
    /// A level to play, or the map.
    Level {
        entry: Box<LevelEntry>,
        /// Decides which level follows a win.
        playlist: Playlist,
        /// What the player pressed while waiting for the level. It is replayed as soon as the level opens.
        early_inputs: Vec<ScreenInput>,
    },
    /// The next puzzle of an endless run, which may still be being generated.
    Endless(Endless),
    /// The list of Salo's rooms, with the given room selected.
    RoomList(Option<Box<LevelEntry>>),
    /// A list of the levels whose share codes were pasted together.
    CodeChoice(Vec<LevelEntry>),
    /// The list of levels in the player's pack that is in this folder.
    Pack(PathBuf),
    Editor(EditSubject),
    Lobby,
    /// The page between two worlds, and the playlist to go on with.
    WorldEnd(WorldEnd, Playlist),
    Ending(Ending),
}

impl Destination {
    pub fn level(entry: LevelEntry, playlist: Playlist) -> Self {
        Self::Level { entry: Box::new(entry), playlist, early_inputs: Vec::new() }
    }

    pub fn from_place(place: Place, playlist: Playlist) -> Self {
        match place {
            Place::Level(entry) => Self::level(entry.clone(), playlist),
            Place::Ending(ending) => Self::Ending(ending),
        }
    }

    /// Returns the editor on a copy of `level`, and marks the level's next win as helped. That is because the
    /// editor shows the solution, and an unchanged copy shares its score with the level.
    pub fn edit_copy(level: &Level, shell: &Shell) -> Self {
        crate::play::mark_helped(level, &shell.context.store);
        Self::Editor(EditSubject::Copy(Box::new(level.clone())))
    }

    /// Opens the screen. If that fails, shows the reason as a notice and returns `None`.
    pub fn open(self, shell: &mut Shell) -> Option<Box<dyn Screen>> {
        match self.try_open(shell) {
            Ok(screen) => Some(screen),
            Err(error) => {
                shell.report_error(&error);
                None
            }
        }
    }

    /// Opens the screen in front of the current one. If that fails, shows the reason as a notice.
    pub fn open_on_top(self, shell: &mut Shell) -> Nav {
        self.open(shell).map_or(Nav::Stay, Nav::Open)
    }

    /// Opens the screen, and leaves a failure for the caller to report.
    pub fn try_open(self, shell: &mut Shell) -> Result<Box<dyn Screen>> {
        Ok(match self {
            Self::Level { entry, playlist, early_inputs } => {
                open_level(*entry, playlist, early_inputs, shell)?
            }
            Self::Endless(endless) => Box::new(WaitingScreen::new(endless)),
            Self::RoomList(selected) => Box::new(PickerScreen::at_room(selected.as_deref(), shell)),
            Self::CodeChoice(levels) => Box::new(CodeChoice::new(levels)),
            Self::Pack(folder) => Box::new(PickerScreen::at_pack(&folder, shell)),
            Self::Editor(subject) => Box::new(EditorScreen::new(subject, shell)?),
            Self::Lobby => Box::new(LobbyScreen),
            Self::WorldEnd(end, playlist) => Box::new(WorldEndScreen::new(end, playlist, shell)),
            Self::Ending(ending) => Box::new(EndingScreen::new(ending, shell)),
        })
    }
}

/// Opens the screen on which `entry` is played. Fails if the player is a guest who may not go there.
fn open_level(
    entry: LevelEntry,
    playlist: Playlist,
    early_inputs: Vec<ScreenInput>,
    shell: &mut Shell,
) -> Result<Box<dyn Screen>> {
    let is_map = entry.source == LevelSource::WorldMap;
    if let Err(error) = guest::check_may_open(&entry, &shell.context.store) {
        if is_map {
            // A guest who may not walk the map gets the list of rooms instead.
            return Destination::RoomList(shell.last_opened.clone().map(Box::new)).try_open(shell);
        }
        return Err(error);
    }
    if is_map && let Some(map) = WorldMapScreen::new(shell) {
        return Ok(Box::new(map));
    }

    let entry = shell.context.store.library.reload(entry);
    let mut screen = PlayScreen::new(entry, playlist, shell);
    for input in early_inputs {
        // Ignore the `Nav`, so that a queued key cannot close the level before the player has seen it.
        let _ = screen.handle_input(input, shell);
    }
    Ok(Box::new(screen))
}

/// Returns the destination for a level that has been looked up. For an endless puzzle, it resumes that run.
/// If the lookup has failed, shows the reason as a notice and returns `None`.
pub fn level_destination(entry: Result<LevelEntry>, shell: &mut Shell) -> Option<Destination> {
    let entry = match entry {
        Ok(entry) => entry,
        Err(error) => {
            shell.report_error(&error);
            return None;
        }
    };
    if shell.policy().may_open_any_level
        && let Some(endless) = Endless::resume(&entry, &shell.context.jobs)
    {
        return Some(Destination::level(entry, Playlist::Endless(endless)));
    }
    Some(Destination::level(entry, Playlist::Campaign))
}

/// Returns the level that another process is in, for [`Action::Follow`]. A process that is in the `current`
/// level is ignored. If there is nowhere to go, shows a notice and returns `None`.
pub fn follow_destination(current: Option<&Visit>, shell: &mut Shell) -> Option<Destination> {
    let Some(bookmark) = level_to_follow(&shell.neighbors, current) else {
        shell.warn("No other salo is in another room.".to_owned());
        return None;
    };
    level_destination(lookup::from_bookmark(bookmark), shell)
}

/// Goes along with another terminal, if one has gone on from the level of `visit`.
pub fn travel_with_neighbor(visit: &Visit, shell: &mut Shell) -> Nav {
    let Some(bookmark) = travel::level_to_go_on_to(&shell.neighbors, visit) else { return Nav::Stay };
    // The player pressed no key, so a level that cannot be opened is not worth a warning.
    let Ok(entry) = lookup::from_bookmark(bookmark) else { return Nav::Stay };
    if guest::check_may_open(&entry, &shell.context.store).is_err() {
        return Nav::Stay;
    }
    level_destination(Ok(entry), shell).map_or(Nav::Stay, Nav::Replace)
}

/// Goes to the room that was open before `current`, or says that there is none.
pub fn hop(current: &LevelEntry, shell: &mut Shell) -> Nav {
    let Some(room) = shell.recent_rooms.hop_from(current).cloned() else {
        shell.warn(NO_ROOM_TO_HOP_TO.to_owned());
        return Nav::Stay;
    };
    // Check first, so that a guest is not put out of the room that they are in.
    if let Err(error) = guest::check_may_open(&room, &shell.context.store) {
        shell.report_error(&error);
        return Nav::Stay;
    }
    match current.source {
        LevelSource::WorldMap => Nav::Replace(Destination::level(room, Playlist::WorldMap)),
        // The editor is open behind a draft. It must close, or editing the same room again would not find its draft.
        LevelSource::Draft => Nav::Jump(Destination::level(room, Playlist::Campaign)),
        _ => Nav::Replace(Destination::level(room, Playlist::Campaign)),
    }
}

/// Jumps to the campaign's map, or stays on this screen if there is no map.
pub fn go_to_world_map() -> Nav {
    Place::world_map().map_or(Nav::Stay, |map| Nav::Jump(Destination::from_place(map, Playlist::WorldMap)))
}

/// Handles Back on the map or the list of rooms. If the player came there from an unfinished room, this reopens that
/// room. Otherwise it closes the screen.
pub fn return_to_previous_room(shell: &mut Shell) -> Nav {
    match shell.left_room.take() {
        Some((entry, playlist)) => Nav::Replace(Destination::level(entry, playlist)),
        None => Nav::Back,
    }
}

/// Handles the keys that work in every menu. A menu calls this for any input that it does not handle itself.
pub fn handle_menu_input(input: &ScreenInput, shell: &mut Shell) -> Nav {
    match input.action() {
        Some(Action::Follow) => {
            follow_destination(None, shell).map_or(Nav::Stay, |destination| destination.open_on_top(shell))
        }
        Some(Action::Share) => code_prompt::open_empty(shell),
        Some(Action::Help) => Nav::open(HelpScreen::for_menu(&[], shell)),
        Some(Action::WorldMap) => go_to_world_map(),
        Some(Action::Library) => Nav::open(LibraryScreen::new(None, shell)),
        _ if input.is_back() => Nav::Back,
        _ => Nav::Stay,
    }
}
