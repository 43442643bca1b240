//! The whole game with no disk, no thread and no real clock: two terminals win a room together.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use jiff::Timestamp;

use super::screen_text;
use crate::clock::Clock;
use crate::games::Score;
use crate::games::grid::Dir;
use crate::job::{Jobs, Waker};
use crate::play::context::Context;
use crate::policy::Policy;
use crate::settings::action::Action;
use crate::settings::action::Action::{Hint, Load, Save, ToggleColor, Use, WorldMap};
use crate::store::files::Memory;
use crate::store::recovery::Recovery;
use crate::store::{Paths, Store, built_in};
use crate::ui::StartScreen;
use crate::ui::app::App;
use crate::ui::capabilities::Capabilities;
use crate::ui::input::TerminalEvent;

/// Nothing is ever at this path on the disk.
const DATA_DIR: &str = "/salo-in-memory";

const UP: Action = Action::Go(Dir::Up);
const LEFT: Action = Action::Go(Dir::Left);
const RIGHT: Action = Action::Go(Dir::Right);

/// One running game, with a loop that does what the real event loop does.
struct Terminal {
    app: App,
    is_woken: Arc<AtomicBool>,
    now: Instant,
    _recovery: Recovery,
}

impl Terminal {
    fn open(files: &Memory, start: StartScreen) -> Self {
        let is_woken = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_woken);
        let wake: Waker = Arc::new(move || flag.store(true, Relaxed));

        let paths = Paths::find(Some(Path::new(DATA_DIR)), "default");
        let store = Store::for_play_on(Rc::new(files.clone()), paths, Policy::host());
        let jobs = Jobs::inline(Arc::clone(&wake), store.policy.max_search_states);
        let clock = Clock { read_time: || Timestamp::UNIX_EPOCH, ..Clock::SYSTEM };
        let context = Context::with(&store, jobs, clock);
        let now = Instant::now();
        let app = App::new(context, Capabilities::default(), start, now).unwrap();
        let mut terminal = Self { app, is_woken, now, _recovery: Recovery::start(&store, wake) };
        terminal.screen();
        terminal
    }

    /// Presses the first key of each action, a second apart.
    fn press(&mut self, actions: &[Action]) {
        for action in actions {
            let key = self.app.shell.settings.keys.keys(*action)[0];
            self.app.handle(TerminalEvent::Key(key, None), self.now);
            self.screen();
        }
    }

    /// Lets a second pass, and returns what is then on the screen.
    fn screen(&mut self) -> String {
        if self.is_woken.swap(false, Relaxed) {
            self.app.wake();
        }
        self.now += Duration::from_secs(1);
        self.app.advance(self.now);
        let screen = screen_text(&mut self.app, 120, 40);
        self.app.after_frame();
        screen
    }

    #[track_caller]
    fn expect(&mut self, text: &str) {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in:\n{screen}");
    }
}

#[test]
fn two_terminals_win_a_two_window_room_in_memory_on_one_thread() {
    let files = Memory::default();
    let room = built_in::find("two-buttons").unwrap();
    let fingerprint = crate::format::fingerprint(&room.level);
    let mut first = Terminal::open(&files, StartScreen::Play(room.clone()));

    // The second terminal finds the first, and joins it from the title screen.
    let mut second = Terminal::open(&files, StartScreen::Title);
    second.expect("> Join");
    second.press(&[Use]);
    first.expect("Another terminal has this room open");

    // The first saves by one button, presses the other, and loads a blue save of it.
    first.press(&[RIGHT, RIGHT, RIGHT, Save]);
    first.press(&[LEFT; 6]);
    first.press(&[Use, ToggleColor, Save, Load]);
    // The second saves its place by the door, and the file watcher reports that to the first.
    second.press(&[UP, Save]);
    first.expect("Window 2 saved");
    first.press(&[RIGHT, Use, Save, Load, UP]);

    // The solver runs on this thread too. The first press gives the room's own hint.
    first.press(&[Hint, Hint]);
    first.expect("1 act to go");
    first.press(&[Use]);
    first.expect("Solved in");
    second.expect("Solved in");
    second.expect("Your other terminal opened the door");

    // Either terminal can lead on, and the other comes too.
    second.press(&[Use]);
    second.expect("2-1 Moonlighting");
    first.expect("2-1 Moonlighting");

    drop((first, second));
    let later = Terminal::open(&files, StartScreen::Title);
    let best =
        later.app.shell.context.store.progress.read_and_repair().best(fingerprint).map(|best| best.score);
    assert_eq!(best, Some(Score { windows: 2, acts: room.level.par().unwrap().acts }));
    assert!(!Path::new(DATA_DIR).exists());
}

#[test]
fn a_terminal_that_is_left_in_a_pocket_room_follows_the_saves_of_another() {
    let files = Memory::default();
    let mut target = Terminal::open(&files, StartScreen::Play(built_in::find("hard-boiled").unwrap()));
    let mut donor = Terminal::open(&files, StartScreen::Play(built_in::find("egg-timer").unwrap()));

    donor.press(&[Action::Pocket, Action::Save]);
    target.expect("After a load");
    let before = target.screen();
    donor.press(&[RIGHT, Save]);
    target.expect("from 4-1 Egg Timer: you (2, 1)");

    let board = |screen: &str| screen.lines().skip(2).collect::<String>();
    assert_ne!(board(&target.screen()), board(&before));
}

#[test]
fn a_draft_that_was_left_by_a_hop_comes_back() {
    let room = built_in::find("the-last-letter").unwrap();
    let mut terminal = Terminal::open(&Memory::default(), StartScreen::Play(room));
    terminal.press(&[Action::Edit, Action::Use, Action::TryDraft, Action::Hop, Action::Edit]);
    terminal.expect("An unsaved draft is back.");
}

#[test]
fn a_terminal_stays_in_an_unfinished_room_but_goes_along_from_the_map() {
    let files = Memory::default();
    let open_room = || Terminal::open(&files, StartScreen::Play(built_in::find("out-of-step").unwrap()));
    let mut first = open_room();
    let mut second = open_room();

    first.press(&[WorldMap]);
    first.expect("World 1");
    second.expect("1-5 Out of Step");
    assert!(!second.screen().contains("World 1"));

    second.press(&[WorldMap]);
    first.press(&[LEFT, LEFT, Use]);
    first.expect("0 acts");
    second.expect("0 acts");
    second.expect("1-4 ");
}
