//! Effects, frame by frame, and the bytes that they take.

use std::num::NonZeroU16;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use super::{after, draw, gallery, open, painted, playing, screens};
use crate::games::Game;
use crate::games::grid::Pos;
use crate::play::request::{self, Request};
use crate::settings::action::Action;
use crate::settings::keys::Key;
use crate::store::{Paths, Store, built_in};
use crate::ui::abilities::Abilities;
use crate::ui::app::App;
use crate::ui::art::Depth;
use crate::ui::input::Event;
use crate::ui::{Start, escapes};

fn animated(app: App) -> App {
    let mut app = painted(app, Depth::True);
    app.shell.settings.animation = true;
    app
}

fn hit(app: &mut App, key: char) {
    app.handle(Event::Key(Key::Char(key), Some(key)));
}

/// The screen before a key, and each frame from then until nothing moves, with how long that takes after the first.
fn film(app: &mut App, key: char) -> (Vec<Buffer>, Duration) {
    let mut frames = vec![draw(app, 80, 24)];
    hit(app, key);
    frames.push(draw(app, 80, 24));
    let (first, mut last) = (app.deadline(), None);
    while let Some(deadline) = app.deadline() {
        app.advance(deadline);
        frames.push(draw(app, 80, 24));
        last = Some(deadline);
    }
    (frames, last.zip(first).map_or(Duration::ZERO, |(last, first)| last - first))
}

/// One cell of the board in each frame.
fn of_cell(frames: &[Buffer], app: &App, pane: usize, cell: (u8, u8)) -> Vec<String> {
    let area = app.area_of(pane, Pos::from(cell)).unwrap();
    frames.iter().map(|frame| area.positions().map(|at| format!("{:?}", frame[at])).collect()).collect()
}

fn first_change(frames: &[String]) -> Option<usize> {
    frames.iter().position(|frame| *frame != frames[0])
}

#[test]
fn a_pulse_turns_near_walls_before_far_ones() {
    let mut app = animated(playing("out-of-step", "w"));
    let (frames, _) = film(&mut app, 'e');
    let [lever, near, far] =
        [(2, 2), (4, 3), (6, 3)].map(|cell| first_change(&of_cell(&frames, &app, 0, cell)).unwrap());
    assert!(lever == 1 && lever < near && near < far, "{lever}, {near}, {far}");
}

#[test]
fn a_load_dissolves_blue_things_and_leaves_red_ones_standing() {
    let mut app = animated(after(Start::Play(gallery()), "c"));
    let (frames, _) = film(&mut app, 'v');
    for (cell, is_blue) in
        [((0, 1), false), ((2, 2), false), ((4, 3), false), ((8, 3), true), ((6, 2), true), ((4, 2), true)]
    {
        let frames = of_cell(&frames, &app, 0, cell);
        assert_eq!(first_change(&frames).is_some(), is_blue, "{cell:?}");
        assert_eq!(frames.first(), frames.last());
    }
}

#[test]
fn a_save_stamps_red_things_and_ripples_in_other_panes() {
    let mut app = animated(after(Start::Play(gallery()), "c n"));
    let (frames, _) = film(&mut app, 'c');
    let changes_at = |pane, cell| first_change(&of_cell(&frames, &app, pane, cell));
    // Both are too far off for the ripple to have come in the first frame.
    assert_eq!((changes_at(1, (0, 1)), changes_at(1, (0, 3)) == Some(1)), (Some(1), false));
    assert!(changes_at(0, (5, 1)).unwrap() < changes_at(0, (7, 1)).unwrap());
}

#[test]
fn a_save_ripples_in_another_process() {
    let data = tempfile::tempdir().unwrap();
    let [mut saver, mut other] = [(); 2].map(|()| {
        let store = Store::for_play(Paths::find(Some(data.path()), "default"));
        animated(App::new(&store, Arc::new(|| {}), Abilities::default(), Start::Play(gallery())).unwrap())
    });
    hit(&mut saver, 'c');
    other.wake();
    // A moment that is past, so that no frame is skipped however slowly this runs.
    other.advance(Instant::now() - Duration::from_secs(1));
    let mut frames = Vec::new();
    while let Some(deadline) = other.deadline() {
        frames.push(draw(&mut other, 80, 24));
        other.advance(deadline);
    }
    let changes_at = |cell| first_change(&of_cell(&frames, &other, 0, cell)).unwrap();
    assert!(changes_at((5, 1)) < changes_at((7, 1)));
}

#[test]
fn effects_are_short_and_end_on_the_still_picture_that_a_key_or_the_setting_gives_at_once() {
    let keys = "wecvedde";
    let (mut app, mut still) =
        (animated(playing("out-of-step", "")), painted(playing("out-of-step", ""), Depth::True));
    let mut moving = 0;
    for (index, key) in keys.chars().enumerate() {
        let ((frames, length), (stills, _)) = (film(&mut app, key), film(&mut still, key));
        assert_eq!((stills.len(), frames.last()), (2, stills.last()));
        moving += usize::from(frames.len() > 2);
        // `length` leaves out the first frame, and they are all as long.
        let whole = length.mul_f64((frames.len() - 2) as f64 / (frames.len() as f64 - 3.0).max(1.0));
        assert!(
            whole <= Duration::from_millis(if index + 1 == keys.len() { 1000 } else { 250 }),
            "{key}: {whole:?}"
        );
    }
    assert_eq!(moving, 5);

    let mut app = animated(playing("out-of-step", "w"));
    hit(&mut app, 'e');
    assert!(app.deadline().is_some());
    hit(&mut app, 'm');
    assert_eq!(app.deadline(), None);
}

#[test]
fn a_late_frame_does_not_make_an_effect_longer() {
    let mut app = animated(playing("out-of-step", "w"));
    hit(&mut app, 'e');
    app.advance(Instant::now() + Duration::from_millis(250));
    assert_eq!(app.deadline(), None);
}

#[test]
fn no_step_of_a_built_in_solution_sends_over_8_kib_and_no_act_over_16() {
    for entry in Game::ALL.into_iter().flat_map(|game| built_in::campaign(game).entries()) {
        let solution = entry.level.claims().solution.clone().unwrap();
        let mut app = animated(open(Start::Watch(entry.clone(), solution.clone())));
        for request in request::written(&entry.level, &solution) {
            let (frames, _) = film(&mut app, 'd');
            let bytes: usize = frames.windows(2).map(|pair| escapes::between(&pair[0], &pair[1]).len()).sum();
            // A save's ripple and a win cross the whole board.
            let most = if matches!(request, Request::Action(Action::Go(_))) { 8 << 10 } else { 16 << 10 };
            assert!(bytes <= most, "{}: {request:?} sends {bytes}", entry.name());
        }
    }
}

#[test]
fn a_terminal_that_is_sent_only_the_changes_shows_each_frame() {
    let mut terminal = vt100::Parser::new(NonZeroU16::new(24).unwrap(), NonZeroU16::new(80).unwrap(), 0);
    let mut shown = Buffer::empty(Rect::new(0, 0, 80, 24));
    let color = |color| match color {
        Color::Rgb(red, green, blue) => vt100::Color::Rgb(red, green, blue),
        Color::Indexed(index) => vt100::Color::Idx(index),
        Color::Red => vt100::Color::Idx(1),
        Color::Magenta => vt100::Color::Idx(5),
        Color::LightRed => vt100::Color::Idx(9),
        Color::LightBlue => vt100::Color::Idx(12),
        _ => vt100::Color::Default,
    };
    for (name, mut app) in screens() {
        for depth in [None, Some(Depth::True), Some(Depth::Indexed)] {
            app.shell.abilities.depth = depth;
            let frame = draw(&mut app, 80, 24);
            terminal.process(escapes::between(&shown, &frame).as_bytes());
            for (at, cell) in frame.area.positions().zip(&frame.content) {
                let seen = terminal.screen().cell(at.y, at.x).unwrap();
                let has = |modifier| cell.modifier.contains(modifier);
                assert_eq!(
                    (seen.contents().trim(), seen.bgcolor(), seen.inverse(), seen.underline()),
                    (
                        cell.symbol().trim(),
                        color(cell.bg),
                        has(Modifier::REVERSED),
                        has(Modifier::UNDERLINED)
                    ),
                    "{name} at {at}"
                );
                if cell.symbol() != " " {
                    let wanted =
                        (color(cell.fg), has(Modifier::ITALIC), has(Modifier::BOLD) && !has(Modifier::DIM));
                    assert_eq!((seen.fgcolor(), seen.italic(), seen.bold()), wanted, "{name} at {at}");
                }
            }
            shown = frame;
        }
    }
}
