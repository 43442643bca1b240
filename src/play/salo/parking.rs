//! Reads windows back from their journals, to continue a parked window or to see where another window is.
//!
//! Whoever locks a window number continues the window that is parked under it. Each journal also has a [`View`],
//! which lists the panes that shared a terminal, so that a split screen comes back whole.

use super::pane::Pane;
use super::panes::Panes;
use super::room::OpenRoom;
use crate::format::parked::salo::{self as entries, ParkedWindow, View};
use crate::games::salo::attempt::{Attempt, Change, PlayedWindow, Resumption, WindowSummary};
use crate::games::salo::level::SaloLevel;
use crate::store::journal::Journal;
use crate::store::parked::JournalContents;
use crate::store::window_locks::WindowLock;

/// The result of [`open_window`].
pub(super) struct OpenedWindow {
    pub(super) pane: Pane,
    /// The split screen in which the window was parked, or `None` if the window is at the start.
    pub(super) view: Option<View>,
    /// The attempt in the room's file, if that had to be read again. The pane then belongs to this attempt, so the
    /// caller must catch up with it before adding the pane.
    pub(super) reread_attempt: Option<Attempt>,
}

/// Creates the pane for a locked number. It continues the window that is parked there, if that fits the attempt.
pub(super) fn open_window(room: &OpenRoom, lock: WindowLock) -> OpenedWindow {
    let visit = room.visit();
    let level = room.level();
    let (mut journal, contents) = Journal::open(&visit.store().parked, lock);
    let mut parked = contents.and_then(|contents| parse_own_journal(room, &contents, &mut journal));

    // This process's copy of the attempt may be out of date, so read the file before throwing anything away.
    let mut reread_attempt = None;
    if parked.as_ref().is_some_and(|parked| room.attempt().resumption(&parked.window) != Resumption::AsParked)
    {
        if room.file().is_readable() {
            let current = room.file().read();
            parked = parked.and_then(|parked| reconcile(parked, &current, level, &mut journal));
            reread_attempt = Some(current);
        } else {
            journal.detach();
            parked = None;
        }
    }

    let attempt = reread_attempt.as_ref().unwrap_or(room.attempt()).id;
    let (pane, view) = match parked {
        None => (Pane::new(level, attempt, journal, visit), None),
        Some(parked) if visit.context.is_from_before_script(parked.window.id) => {
            (Pane::restarted_for_script(level, parked.window, journal, visit), None)
        }
        Some(parked) => {
            let view = parked.view.clone();
            (Pane::from_parked(level, parked, journal, visit), Some(view))
        }
    };
    OpenedWindow { pane, view, reread_attempt }
}

/// Rebuilds the window in a journal that this process has locked. If it is damaged, sets it aside and returns `None`.
fn parse_own_journal(
    room: &OpenRoom,
    contents: &JournalContents,
    journal: &mut Journal,
) -> Option<ParkedWindow> {
    let parked = match entries::read(&contents.header, &contents.entries, room.level()) {
        Ok(parked) => parked,
        Err(error) => {
            journal.set_aside(&error);
            return None;
        }
    };
    if room.visit().should_rewrite_journal(&contents.header, parked.entry_count, parked.window.depth()) {
        journal.mark_outdated();
    }
    Some(parked)
}

/// Makes a parked window agree with `attempt`, or returns `None` if it cannot.
fn reconcile(
    mut parked: ParkedWindow,
    attempt: &Attempt,
    level: &SaloLevel,
    journal: &mut Journal,
) -> Option<ParkedWindow> {
    match attempt.resumption(&parked.window) {
        Resumption::AsParked => Some(parked),
        Resumption::WithoutLastSave => {
            parked.window.apply(level, Change::Undone);
            journal.mark_outdated();
            Some(parked)
        }
        Resumption::Ended => None,
        Resumption::OutOfStep => {
            journal.set_aside(&entries::last_save_mismatch());
            None
        }
    }
}

/// Returns the windows of the room's attempt that have moved, and that nobody has open.
pub(super) fn read_parked_summaries(room: &OpenRoom) -> Vec<WindowSummary> {
    let visit = room.visit();
    let journals = &visit.store().parked;
    journals
        .in_room(visit.room_copy)
        .into_iter()
        .filter_map(|address| journals.peek(address))
        .filter(|contents| !visit.context.is_from_before_script(contents.header.window))
        .filter_map(|contents| parse_window(&contents, room.level()))
        .map(|window| window.summary())
        .filter(|summary| summary.has_moved && room.attempt().includes(summary))
        .collect()
}

/// Returns the room's parked windows and other terminals' live ones, as their journals have them.
pub(super) fn read_windows_elsewhere(room: &OpenRoom, panes: &Panes) -> Vec<PlayedWindow> {
    let journals = &room.visit().store().parked;
    journals
        .with_journals()
        .into_iter()
        .filter(|address| address.room_copy == room.visit().room_copy && !panes.contains(address.number))
        .filter_map(|address| journals.peek(address))
        .filter_map(|contents| parse_window(&contents, room.level()))
        .collect()
}

/// Rebuilds a window from a journal that this process has not locked. Returns `None` if it is damaged.
fn parse_window(contents: &JournalContents, level: &SaloLevel) -> Option<PlayedWindow> {
    let parked = entries::read(&contents.header, &contents.entries, level).ok()?;
    Some(parked.window)
}
