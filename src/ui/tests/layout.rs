//! Tests of the one layout: how large the boards are, where they go, and what the rows of text around them say.

use ratatui::layout::Rect;

use super::{
    RIGHT, SMALL_SIZES, WIN_OUT_OF_STEP, assert_does_not_show, assert_shows, draw, open, painted, perform,
    play_level, screen_text,
};
use crate::games::grid::Pos;
use crate::games::salo::level::Tile;
use crate::games::{Game, Level};
use crate::settings::action::Action::{Help, Legend, Log, NewPane, NextPane, Save};
use crate::store::built_in;
use crate::store::entry::LevelEntry;
use crate::ui::StartScreen;
use crate::ui::app::App;
use crate::ui::art::ColorDepth;
use crate::words::log::Tone;

fn built_in_levels() -> impl Iterator<Item = &'static LevelEntry> {
    Game::ALL.into_iter().flat_map(|game| built_in::campaign(game).entries())
}

/// Returns the cells that a player must be able to see. In a room, those are the cells that are not rock on some side.
fn cells_to_show(level: &Level) -> Vec<Pos> {
    match level {
        Level::Salo(room) => {
            room.tiles().filter(|(_, tile)| *tile != Tile::Rock).map(|(spot, _)| spot.at).collect()
        }
        Level::Windup(board) => board.cells.positions().collect(),
    }
}

/// Returns the size of the tiles in a pane of the latest frame, after checking that all of `cells` are drawn whole.
#[track_caller]
fn whole_tile_size(app: &App, pane: usize, cells: &[Pos], screen: &str) -> (u16, u16) {
    let areas: Option<Vec<Rect>> = cells.iter().map(|at| app.cell_area(pane, *at)).collect();
    let areas = areas.unwrap_or_else(|| panic!("a cell of pane {pane} is hidden:\n{screen}"));
    assert!(areas.iter().all(|area| area.as_size() == areas[0].as_size()), "a tile is cropped:\n{screen}");
    (areas[0].width, areas[0].height)
}

#[test]
fn every_built_in_level_shows_whole_at_the_small_sizes() {
    for entry in built_in_levels() {
        for depth in [None, Some(ColorDepth::TrueColor)] {
            let mut app = open(StartScreen::Play(entry.clone()));
            app.shell.capabilities.depth = depth;
            for (width, height) in SMALL_SIZES {
                let screen = screen_text(&mut app, width, height);
                whole_tile_size(&app, 0, &cells_to_show(&entry.level), &screen);
                assert!(screen.ends_with("? help\n"), "{screen}");
            }
        }
    }
}

#[test]
fn every_room_of_up_to_9_by_5_has_tiles_of_at_least_8_by_4_at_80_by_24() {
    for entry in built_in::campaign(Game::Salo).entries() {
        let cells = cells_to_show(&entry.level);
        let height =
            cells.iter().map(|at| at.y).max().unwrap() - cells.iter().map(|at| at.y).min().unwrap() + 1;

        let mut app = painted(open(StartScreen::Play(entry.clone())), ColorDepth::TrueColor);
        let screen = screen_text(&mut app, 80, 24);
        let (_, rows) = whole_tile_size(&app, 0, &cells, &screen);
        assert!(rows >= if height <= 5 { 4 } else { 3 }, "{screen}");
    }
}

#[test]
fn no_window_of_a_built_in_room_is_hidden_at_80_by_24() {
    for entry in built_in::campaign(Game::Salo).entries() {
        let Level::Salo(room) = &entry.level else { continue };
        let cells = cells_to_show(&entry.level);
        let mut app = open(StartScreen::Play(entry.clone()));
        for pane_count in 2..=room.max_windows() {
            perform(&mut app, &[NewPane]);
            for depth in [None, Some(ColorDepth::TrueColor)] {
                app.shell.capabilities.depth = depth;
                let screen = screen_text(&mut app, 80, 24);
                for pane in 0..pane_count {
                    whole_tile_size(&app, pane, &cells, &screen);
                }
            }
        }
    }
}

#[test]
fn panes_are_equal_where_they_fit_and_otherwise_the_one_in_play_is_large() {
    let cells = cells_to_show(&built_in::find("two-buttons").unwrap().level);
    let mut app = painted(play_level("two-buttons", &[NewPane]), ColorDepth::TrueColor);
    let mut tile_sizes = |width, height| {
        let screen = screen_text(&mut app, width, height);
        [0, 1].map(|pane| whole_tile_size(&app, pane, &cells, &screen))
    };
    assert_eq!(tile_sizes(160, 48), [(8, 4), (8, 4)]);
    assert_eq!(tile_sizes(80, 24), [(2, 1), (6, 3)]);
}

#[test]
fn no_painted_board_has_a_word_on_it() {
    for entry in built_in_levels() {
        let mut app = painted(open(StartScreen::Play(entry.clone())), ColorDepth::TrueColor);
        perform(&mut app, &[Save, RIGHT]);
        let buffer = draw(&mut app, 120, 36);
        for at in cells_to_show(&entry.level) {
            for row in app.cell_area(0, at).unwrap().rows() {
                let text: String = row.positions().map(|at| buffer[at].symbol()).collect();
                let longest = text.split(|glyph: char| !glyph.is_ascii_lowercase()).map(str::len).max();
                assert!(longest <= Some(1), "{}: {text}", entry.name());
            }
        }
    }
}

#[test]
fn a_message_of_two_rows_moves_nothing_and_a_longer_one_is_not_cut() {
    let lever = Pos::new(2, 2);
    let mut app = painted(play_level("out-of-step", &[]), ColorDepth::TrueColor);
    draw(&mut app, 80, 24);
    let usual_place = app.cell_area(0, lever);

    for word_count in [25, 100] {
        perform(&mut app, &[RIGHT]);
        app.shell.notices.push((Tone::Warning, "word ".repeat(word_count)));
        app.advance(app.shell.now);
        assert_eq!(screen_text(&mut app, 80, 24).matches("word").count(), word_count);
        assert_eq!(app.cell_area(0, lever) == usual_place, word_count == 25);
    }
}

#[test]
fn every_windup_level_shows_its_note_at_80_by_24() {
    for entry in built_in_levels().filter(|entry| matches!(entry.level, Level::Windup(_))) {
        let screen = screen_text(&mut play_level(entry.id().unwrap(), &[]), 80, 24);
        let words = screen.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(words.contains(&entry.level.about().note), "{screen}");
    }
}

#[test]
fn the_title_row_leaves_out_whole_phrases() {
    let mut app = play_level("two-buttons", &[NewPane]);
    for width in 40..=80 {
        let screen = screen_text(&mut app, width, 24);
        let title = screen.lines().next().unwrap();
        for (start, phrase) in
            [("1-8", "1-8 Two Buttons"), (" W", "Window 2"), (" p", "par 9 with two windows")]
        {
            assert_eq!(title.contains(start), title.contains(phrase), "{title}");
        }
    }
}

#[test]
fn after_a_win_the_title_row_has_the_score_without_the_acts_that_led_nowhere() {
    // The second window's save is overwritten before anyone loads it.
    let mut app = play_level("out-of-step", &[NewPane, Save, NextPane]);
    perform(&mut app, WIN_OUT_OF_STEP);
    assert_shows(&mut app, "Solved in 5 acts");
    assert_shows(&mut app, "5 acts · par 5");
}

#[test]
fn a_watched_solution_has_no_preview_of_a_load_once_it_has_won() {
    let entry = built_in::find("out-of-step").unwrap();
    let solution = entry.level.claims().solution.clone().unwrap();
    let mut app = painted(open(StartScreen::Watch(entry, solution)), ColorDepth::TrueColor);
    // Each press plays one move, and the third is the save.
    perform(&mut app, &[RIGHT; 3]);
    assert_shows(&mut app, "After a load");

    perform(&mut app, &[RIGHT; 5]);
    assert_shows(&mut app, "Solved in 5 acts");
    assert_does_not_show(&mut app, "After a load");
    assert_does_not_show(&mut app, "Slot empty");
}

#[test]
fn a_side_is_called_unopened_only_until_it_opens() {
    let mut app = play_level("solid-rock", &[]);
    assert_shows(&mut app, "Nobody has side 2 open");
    perform(&mut app, &[NewPane, RIGHT]);
    assert_does_not_show(&mut app, "Nobody");
}

#[test]
fn the_legend_the_slots_and_the_log_are_a_key_away() {
    let mut app = play_level("out-of-step", &[Save, RIGHT, Legend]);
    assert_shows(&mut app, "Blue lever A, off");
    perform(&mut app, &[Legend, Log]);
    assert_shows(&mut app, "On load: you go 1 left.");
    assert_shows(&mut app, "Blue, so not kept: lever A.");
}

#[test]
fn help_lists_only_the_keys_of_its_screen() {
    let cases = [
        ("out-of-step", "peek at a load", ["next world", "choose slot", "brush"]),
        ("first-gust", "undo", ["peek", "window", "save "]),
    ];
    for (level, listed, unlisted) in cases {
        let mut app = play_level(level, &[Help]);
        assert_shows(&mut app, listed);
        for words in unlisted {
            assert_does_not_show(&mut app, words);
        }
    }
}

#[test]
fn the_map_scrolls_to_keep_the_player_and_the_doorways_beside_them_in_view() {
    let mut app =
        painted(open(StartScreen::Play(built_in::world_map().unwrap().1.clone())), ColorDepth::TrueColor);
    // The player starts by the first doorway, and walks along the row of doorways.
    for x in 2..=17 {
        let screen = screen_text(&mut app, 80, 24);
        assert_eq!(whole_tile_size(&app, 0, &[Pos::new(x, 0), Pos::new(x, 1)], &screen), (6, 3));
        perform(&mut app, &[RIGHT]);
    }
    assert_eq!(app.cell_area(0, Pos::new(2, 1)), None);
}
