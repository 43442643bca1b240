//! Checks that no sequence of keys, clicks and terminal sizes makes the interface panic, or lets a pasted escape
//! character reach the screen.

use std::time::Instant;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use ratatui::layout::Position;

use super::{SMALL_SIZES, key_event, open, screen_text};
use crate::editor::EditSubject;
use crate::games::Game;
use crate::settings::action::ACTIONS;
use crate::settings::keys::Key;
use crate::store::entry::LevelEntry;
use crate::store::{built_in, lookup};
use crate::testing::check_property;
use crate::ui::StartScreen;
use crate::ui::app::Flow;
use crate::ui::art::ColorDepth;
use crate::ui::input::{Button, TerminalEvent};

/// Generates mostly the default keys, except those with Ctrl, which quit or suspend the game.
fn any_event() -> impl Strategy<Value = TerminalEvent> {
    let keys = ACTIONS.iter().flat_map(|spec| spec.keys.split(' ')).filter_map(Key::parse);
    let keys: Vec<Key> = keys.filter(|key| !matches!(key, Key::Ctrl(_))).collect();
    let buttons = select(vec![Button::Left, Button::LeftDrag, Button::Right, Button::RightDrag]);
    prop_oneof![
        90 => select(keys).prop_map(key_event),
        4 => (buttons, 0..80_u16, 0..24_u16).prop_map(|(button, x, y)| TerminalEvent::Mouse(button, Position::new(x, y))),
        4 => (0..80_u16, 0..24_u16).prop_map(|(x, y)| TerminalEvent::Hover(Position::new(x, y))),
        1 => Just(TerminalEvent::Paste("salo1-\u{1b}x".to_owned())),
    ]
}

#[test]
fn random_keys_clicks_and_sizes_never_panic() {
    let entries: Vec<&LevelEntry> =
        Game::ALL.into_iter().flat_map(|game| built_in::campaign(game).entries()).collect();
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/saves/v2/levels/samples-of-format-2/1-room.ron");
    let with_sides = lookup::resolve(sample.as_ref()).unwrap();
    let entries = prop_oneof![3 => select(entries).prop_map(LevelEntry::clone), 1 => Just(with_sides)];
    let events = vec((any_event(), select(SMALL_SIZES.to_vec())), 0..600);

    check_property(60, (entries, 0..3, any::<bool>(), events), |(mut entry, start, is_painted, events)| {
        // Wide, combining and joined characters, in a title that is too long for any title row.
        entry.level.about_mut().title = "日本語 e\u{301}\u{301} 👩‍👩‍👧".repeat(9);
        let mut app = open(match start {
            0 => StartScreen::Title,
            1 => StartScreen::Edit(EditSubject::Blank(entry.level.game())),
            _ => StartScreen::Play(entry),
        });
        app.shell.capabilities.depth = is_painted.then_some(ColorDepth::Indexed);
        app.shell.settings.animation = is_painted;

        for (event, (width, height)) in events {
            if matches!(app.handle(event, Instant::now()), Flow::Quit) {
                break;
            }
            app.advance(Instant::now());
            assert!(!screen_text(&mut app, width, height).contains('\u{1b}'));
        }
    });
}
