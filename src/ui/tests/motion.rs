//! Tests of effects, frame by frame, and of the bytes that are sent to the terminal to show them.

use std::num::NonZeroU16;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use super::{draw, gallery, open, open_with_keys, painted, play_with_keys, sample_screens};
use crate::games::Game;
use crate::games::grid::Pos;
use crate::play::context::Context;
use crate::play::request::{self, Request};
use crate::policy::Policy;
use crate::settings::action::Action;
use crate::settings::keys::Key;
use crate::store::{Paths, Store, built_in};
use crate::ui::app::App;
use crate::ui::art::ColorDepth;
use crate::ui::capabilities::Capabilities;
use crate::ui::input::TerminalEvent;
use crate::ui::{StartScreen, escapes};

const WIDTH: u16 = 80;
const HEIGHT: u16 = 24;

const MAX_EFFECT_LENGTH: Duration = Duration::from_millis(250);
const MAX_WIN_EFFECT_LENGTH: Duration = Duration::from_secs(1);

// The default keys. While a solution is being watched, `RIGHT` plays its next move.
const UP: char = 'w';
const RIGHT: char = 'd';
const USE: char = 'e';
const SAVE: char = 'c';
const LOAD: char = 'v';
const NEW_WINDOW: char = 'n';
const MAP: char = 'm';

fn press_key(app: &mut App, key: char) {
    app.handle(TerminalEvent::Key(Key::Char(key), Some(key)), Instant::now());
}

/// Turns on the painted style and animation.
fn animated(app: App) -> App {
    let mut app = painted(app, ColorDepth::TrueColor);
    app.shell.settings.animation = true;
    app
}

// Two floor cells of the gallery, one step and three steps from where the player starts.
const NEAR_FLOOR: (u8, u8) = (5, 1);
const FAR_FLOOR: (u8, u8) = (7, 1);

/// Opens the gallery room, presses `keys`, and only then turns on animation.
fn gallery_after(keys: &[char]) -> App {
    let names: Vec<String> = keys.iter().map(char::to_string).collect();
    animated(open_with_keys(StartScreen::Play(gallery()), &names.join(" ")))
}

/// Opens the room "Out of step" with animation, and with the player facing its lever.
fn facing_the_lever() -> App {
    animated(play_with_keys("out-of-step", &UP.to_string()))
}

/// The index in [`Recording::screens`] of the first frame after the key.
const FIRST_FRAME: usize = 1;

/// What the screen showed around one key press.
struct Recording {
    /// The screen before the key, then each frame of the effect if there is one, and last the still screen.
    screens: Vec<Buffer>,
    /// The time at which each frame of the effect ended.
    frame_ends: Vec<Instant>,
}

impl Recording {
    /// Presses `key`, and records every screen until nothing moves.
    fn from_key_press(app: &mut App, key: char) -> Self {
        Self::at_size(app, key, (WIDTH, HEIGHT))
    }

    fn at_size(app: &mut App, key: char, (width, height): (u16, u16)) -> Self {
        let mut screens = vec![draw(app, width, height)];
        press_key(app, key);
        screens.push(draw(app, width, height));

        let mut frame_ends = Vec::new();
        while let Some(deadline) = app.deadline() {
            app.advance(deadline);
            screens.push(draw(app, width, height));
            frame_ends.push(deadline);
        }
        Self { screens, frame_ends }
    }

    fn has_effect(&self) -> bool {
        !self.frame_ends.is_empty()
    }

    /// Returns how long the effect lasted. Its start is not recorded, but its frames are all equally long.
    fn effect_length(&self) -> Duration {
        let [first_end, second_end, .., last_end] = self.frame_ends[..] else {
            assert!(!self.has_effect(), "an effect has too few frames to be timed");
            return Duration::ZERO;
        };
        let first_frame_length = second_end - first_end;
        first_frame_length + (last_end - first_end)
    }
}

/// Returns the tile of one cell of a pane, as it is in each of `screens`.
fn tile_history(screens: &[Buffer], app: &App, pane: usize, cell: (u8, u8)) -> Vec<Vec<Cell>> {
    let area = app.cell_area(pane, Pos::from(cell)).unwrap();
    screens.iter().map(|screen| area.positions().map(|at| screen[at].clone()).collect()).collect()
}

/// Returns the index of the first screen in which a cell's tile has changed, or `None` if it never does.
fn first_change(screens: &[Buffer], app: &App, pane: usize, cell: (u8, u8)) -> Option<usize> {
    let history = tile_history(screens, app, pane, cell);
    history.iter().position(|tile| *tile != history[0])
}

#[test]
fn a_spark_toggles_near_walls_before_far_ones() {
    let mut app = facing_the_lever();
    let screens = Recording::from_key_press(&mut app, USE).screens;

    let [lever, near_wall, far_wall] =
        [(2, 2), (4, 3), (6, 3)].map(|cell| first_change(&screens, &app, 0, cell).unwrap());
    assert_eq!(lever, FIRST_FRAME);
    assert!(lever < near_wall, "the lever changed in screen {lever}, and the near wall in {near_wall}");
    assert!(
        near_wall < far_wall,
        "the near wall changed in screen {near_wall}, and the far one in {far_wall}"
    );
}

#[test]
fn a_load_dissolves_blue_things_and_leaves_red_ones_standing() {
    let red_cells = [(0, 1), (2, 2), (4, 3)];
    let blue_cells = [(8, 3), (6, 2), (4, 2)];
    let mut app = gallery_after(&[SAVE]);
    let screens = Recording::from_key_press(&mut app, LOAD).screens;

    for cell in red_cells.into_iter().chain(blue_cells) {
        let has_changed = first_change(&screens, &app, 0, cell).is_some();
        assert_eq!(has_changed, blue_cells.contains(&cell), "{cell:?}");
        let history = tile_history(&screens, &app, 0, cell);
        assert_eq!(history.first(), history.last());
    }
}

#[test]
fn a_save_flashes_red_things_and_ripples_in_other_panes() {
    let mut app = gallery_after(&[SAVE, NEW_WINDOW]);
    // This is large enough for equal panes. A miniature shows no effects.
    let screens = Recording::at_size(&mut app, SAVE, (2 * WIDTH, HEIGHT)).screens;
    let changes_at = |pane, cell| first_change(&screens, &app, pane, cell);

    // Both switches are too far from the player for the ripple to reach them in the first frame.
    let saving_pane = 1;
    let red_lever = (0, 1);
    let blue_button = (0, 3);
    assert_eq!(changes_at(saving_pane, red_lever), Some(FIRST_FRAME));
    assert_ne!(changes_at(saving_pane, blue_button), Some(FIRST_FRAME));

    let other_pane = 0;
    assert!(changes_at(other_pane, NEAR_FLOOR).unwrap() < changes_at(other_pane, FAR_FLOOR).unwrap());
}

#[test]
fn a_save_ripples_in_another_process() {
    let data = tempfile::tempdir().unwrap();
    let open_gallery = || {
        let store = Store::for_play(Paths::find(Some(data.path()), "default"), Policy::host());
        let context = Context::new(&store, Arc::new(|| {}));
        animated(
            App::new(context, Capabilities::default(), StartScreen::Play(gallery()), Instant::now()).unwrap(),
        )
    };
    let mut saver = open_gallery();
    let mut watcher = open_gallery();

    press_key(&mut saver, SAVE);
    watcher.wake();
    // The time given is in the past, so that no frame is skipped however slowly this runs.
    watcher.advance(Instant::now() - Duration::from_secs(1));
    let mut screens = Vec::new();
    while let Some(deadline) = watcher.deadline() {
        screens.push(draw(&mut watcher, WIDTH, HEIGHT));
        watcher.advance(deadline);
    }

    let changes_at = |cell| first_change(&screens, &watcher, 0, cell).unwrap();
    assert!(changes_at(NEAR_FLOOR) < changes_at(FAR_FLOOR));
}

#[test]
fn effects_are_short_and_end_on_the_screen_that_shows_without_animation() {
    let solution = [UP, USE, SAVE, LOAD, USE, RIGHT, RIGHT, USE];
    let mut animated_app = animated(play_with_keys("out-of-step", ""));
    let mut still_app = painted(play_with_keys("out-of-step", ""), ColorDepth::TrueColor);

    let mut effect_count = 0;
    for (index, key) in solution.into_iter().enumerate() {
        let recording = Recording::from_key_press(&mut animated_app, key);
        let still_recording = Recording::from_key_press(&mut still_app, key);
        assert_eq!(
            still_recording.screens.len(),
            2,
            "there should be only a screen before {key} and one after"
        );
        assert_eq!(recording.screens.last(), still_recording.screens.last());

        let is_win = index + 1 == solution.len();
        let max_length = if is_win { MAX_WIN_EFFECT_LENGTH } else { MAX_EFFECT_LENGTH };
        assert!(recording.effect_length() <= max_length, "{key}: {:?}", recording.effect_length());
        effect_count += usize::from(recording.has_effect());
    }
    // In this room, every act has an effect and no step does.
    let act_count = solution.iter().filter(|key| [USE, SAVE, LOAD].contains(key)).count();
    assert_eq!(effect_count, act_count);
}

#[test]
fn a_key_ends_an_effect_at_once() {
    let mut app = facing_the_lever();
    press_key(&mut app, USE);
    assert!(app.deadline().is_some());
    press_key(&mut app, MAP);
    assert_eq!(app.deadline(), None);
}

#[test]
fn a_late_frame_does_not_make_an_effect_longer() {
    let mut app = facing_the_lever();
    press_key(&mut app, USE);
    app.advance(Instant::now() + MAX_EFFECT_LENGTH);
    assert_eq!(app.deadline(), None);
}

#[test]
fn no_step_of_a_built_in_solution_sends_over_8_kib_and_no_act_over_16() {
    const KIB: usize = 1024;
    for entry in Game::ALL.into_iter().flat_map(|game| built_in::campaign(game).entries()) {
        let solution = entry.level.claims().solution.clone().unwrap();
        let mut app = animated(open(StartScreen::Watch(entry.clone(), solution.clone())));
        for request in request::parse_moves(&entry.level, &solution) {
            let screens = Recording::from_key_press(&mut app, RIGHT).screens;
            let bytes: usize =
                screens.windows(2).map(|pair| escapes::encode_diff(&pair[0], &pair[1]).len()).sum();

            // The ripples of a save and a win cross the whole board, so acts may send more.
            let is_step = matches!(request, Request::Action(Action::Go(_)));
            let max_bytes = if is_step { 8 * KIB } else { 16 * KIB };
            assert!(bytes <= max_bytes, "{}: {request:?} sends {bytes}", entry.name());
        }
    }
}

#[test]
fn a_terminal_that_is_sent_only_the_changes_shows_each_frame() {
    let mut terminal =
        vt100::Parser::new(NonZeroU16::new(HEIGHT).unwrap(), NonZeroU16::new(WIDTH).unwrap(), 0);
    let mut previous = Buffer::empty(Rect::new(0, 0, WIDTH, HEIGHT));
    for (name, mut app) in sample_screens() {
        for depth in [None, Some(ColorDepth::TrueColor), Some(ColorDepth::Indexed)] {
            app.shell.capabilities.depth = depth;
            let frame = draw(&mut app, WIDTH, HEIGHT);
            terminal.process(escapes::encode_diff(&previous, &frame).as_bytes());
            assert_terminal_shows(terminal.screen(), &frame, name);
            previous = frame;
        }
    }
}

fn assert_terminal_shows(terminal: &vt100::Screen, frame: &Buffer, name: &str) {
    for (at, expected) in frame.area.positions().zip(&frame.content) {
        let actual = terminal.cell(at.y, at.x).unwrap();
        let has = |modifier| expected.modifier.contains(modifier);
        assert_eq!(actual.contents().trim(), expected.symbol().trim(), "{name} at {at}");
        assert_eq!(actual.bgcolor(), to_vt100_color(expected.bg), "{name} at {at}");
        assert_eq!(actual.inverse(), has(Modifier::REVERSED), "{name} at {at}");
        assert_eq!(actual.underline(), has(Modifier::UNDERLINED), "{name} at {at}");

        // A space has no ink to be seen.
        if expected.symbol() != " " {
            assert_eq!(actual.fgcolor(), to_vt100_color(expected.fg), "{name} at {at}");
            assert_eq!(actual.italic(), has(Modifier::ITALIC), "{name} at {at}");
            assert_eq!(actual.bold(), has(Modifier::BOLD) && !has(Modifier::DIM), "{name} at {at}");
        }
    }
}

/// Converts the colors that the standard theme uses.
fn to_vt100_color(color: Color) -> vt100::Color {
    match color {
        Color::Rgb(red, green, blue) => vt100::Color::Rgb(red, green, blue),
        Color::Indexed(index) => vt100::Color::Idx(index),
        Color::Red => vt100::Color::Idx(1),
        Color::Magenta => vt100::Color::Idx(5),
        Color::LightRed => vt100::Color::Idx(9),
        Color::LightBlue => vt100::Color::Idx(12),
        _ => vt100::Color::Default,
    }
}
