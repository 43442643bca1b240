//! What a level in play needs from its surroundings.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::clock::Clock;
use crate::games::Fingerprint;
use crate::games::window::WindowId;
use crate::job::{Jobs, Waker};
use crate::store::Store;

/// A level's access to files, background threads and the clock. A front end creates one context at startup.
#[derive(Clone)]
pub struct Context {
    pub store: Store,
    pub jobs: Jobs,
    pub clock: Clock,
    /// This is set if plain mode is reading a script, and not a person's typing.
    pub script: Option<Rc<Script>>,
    /// Whether a win in another of the player's own terminals is shown here as a win. If not, as in plain mode, it is
    /// reported as the end of the attempt, and play goes on.
    pub shows_wins_elsewhere: bool,
    /// The won room or the map that this terminal has just left. See [`travel`](super::travel).
    pub went_on_from: Option<Fingerprint>,
    /// Whether the last room had the pocket chosen. It stays chosen in the next, since that is what it is carried for.
    pub is_pocket_chosen: Rc<Cell<bool>>,
}

/// The windows that a script has opened, each with how many moves it had made before.
///
/// A script must play the same on every run. So a window that was parked before the script began is restarted, and
/// undo cannot go back past that restart.
#[derive(Default)]
pub struct Script(RefCell<BTreeMap<WindowId, usize>>);

impl Context {
    /// Returns a context with real threads and the system's clock. `wake` is called when a job has an answer.
    pub fn new(store: &Store, wake: Waker) -> Self {
        Self::with(store, Jobs::on_threads(wake, store.policy.max_search_states), Clock::SYSTEM)
    }

    /// Returns a context with the caller's own way to run jobs and to tell the time.
    pub fn with(store: &Store, jobs: Jobs, clock: Clock) -> Self {
        Self {
            store: store.clone(),
            jobs,
            clock,
            script: None,
            shows_wins_elsewhere: false,
            went_on_from: None,
            is_pocket_chosen: Rc::default(),
        }
    }

    /// Notes that an ending is being shown. The player now knows of the pocket, and the next room starts with its own slot.
    pub fn note_ending_shown(&self) {
        self.store.pocket.reveal();
        self.is_pocket_chosen.set(false);
    }

    /// Returns a context in which moves touch nothing of the player's, for showing a solution.
    pub fn sandbox(&self) -> Self {
        Self { store: Store::scratch(), script: None, is_pocket_chosen: Rc::default(), ..self.clone() }
    }

    /// Whether a window with `depth` moves in its history has reached the policy's limit.
    pub fn is_full(&self, depth: usize) -> bool {
        depth >= self.store.policy.max_moves
    }

    /// Whether a script is playing, and has not had this window open yet.
    pub fn is_from_before_script(&self, window: WindowId) -> bool {
        self.script.as_ref().is_some_and(|script| !script.0.borrow().contains_key(&window))
    }

    /// Returns how many of a window's `depth` moves are out of undo's reach, and notes that it has been opened.
    pub fn undo_floor(&self, window: WindowId, depth: usize) -> usize {
        self.script.as_ref().map_or(0, |script| *script.0.borrow_mut().entry(window).or_insert(depth))
    }
}
