//! Nothing needs color to be told from anything else, in either style and at any size.

use std::borrow::Cow;
use std::collections::HashSet;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::games::grid::{Dir, Pos};
use crate::games::salo::level::Color;
use crate::games::salo::rules::Window;
use crate::games::salo::sight;
use crate::games::windup::level::{Kind, Piece, Team};
use crate::games::{Level, salo};
use crate::settings::Settings;
use crate::store::built_in;
use crate::testing::room;
use crate::ui::abilities::{Abilities, Charset, Platform};
use crate::ui::art::{Depth, Palette, Scenery, Size};
use crate::ui::board::{Board, TilePlace};
use crate::ui::games;
use crate::ui::games::salo::painted::PaintedRoom;
use crate::ui::games::salo::view::RoomView;
use crate::ui::games::windup::view::BoardView;
use crate::ui::paint::Painter;
use crate::ui::theme::{Theme, to_ascii};

fn theme(depth: Option<Depth>) -> Theme {
    let charset = if depth.is_none() { Charset::Ascii } else { Charset::Unicode };
    let abilities = Abilities { no_color: depth.is_none(), charset, depth, ..Abilities::default() };
    Theme::new(&Settings::default(), abilities)
}

/// A tile of the top row. Of one in brackets it is only the ASCII.
fn tile(board: &dyn Board, x: u8, size: Size, theme: &Theme) -> Buffer {
    let area = Rect::new(0, 0, size.0, size.1);
    let mut buffer = Buffer::empty(area);
    let mut painter = Painter { buffer: &mut buffer, theme, keys: &Default::default(), hits: Vec::new() };
    board.draw_tile(&mut painter, TilePlace { size, area, hidden: (0, 0) }, Pos::new(x, 0));
    if theme.ascii {
        to_ascii(&mut buffer, false);
        buffer.set_style(area, ratatui::style::Style::reset());
    }
    buffer
}

/// A painted one has the same hue for red and blue, and no light, so that only shapes can differ.
fn salo_board<'a>(view: RoomView<'a>, theme: &Theme) -> Box<dyn Board + 'a> {
    match theme.palette(Scenery::default()) {
        Some(usual) => {
            Box::new(PaintedRoom::new(view, Palette { blue: usual.red, lit_floor: usual.floor, ..usual }))
        }
        None => games::salo::board(view, 0, theme),
    }
}

fn room_with(kind: &str, color: &str, on: bool) -> salo::level::Level {
    let switch = format!("{{'A': (kind: {kind}, color: {color}, on: {on})}}");
    let wall = format!("{{'a': (switch: 'A', color: {color}, on: {on})}}");
    room(&format!("(title: \"\", map: [\"Aa@+.#\", \"......\"], switches: {switch}, walls: {wall})"))
}

#[test]
fn everything_in_a_room_has_a_shape_of_its_own() {
    let with_crates = room(
        r#"(title: "", map: ["@+.A=~a"], switches: {'A': (kind: Plate, color: Red)},
            walls: {'a': (switch: 'A', color: Red)}, paint: {'=': Red, '~': Blue})"#,
    );
    for theme in [None, Some(Depth::Indexed), Some(Depth::True)].map(theme) {
        for size in salo_board(RoomView::at_start(&with_crates, 0), &theme).tile_sizes() {
            let look = |view: RoomView, x| tile(&*salo_board(view, &theme), x, *size, &theme);
            let mut looks = Vec::new();
            for (color, on) in [("Red", true), ("Red", false), ("Blue", true), ("Blue", false)] {
                for kind in ["Lever", "Button", "Timer(3)", "Plate"] {
                    looks.push(look(RoomView::at_start(&room_with(kind, color, on), 0), 0));
                }
                let level = room_with("Lever", color, on);
                let start = RoomView::at_start(&level, 0);
                looks.push(look(start.clone(), 1));
                if color == "Red" {
                    looks.push(look(start.clone(), 3));
                }
                if on {
                    let window = Window { color: level.switches[0].color, ..start.window };
                    looks
                        .extend(Dir::ALL.map(|facing| look(RoomView { window, facing, ..start.clone() }, 2)));
                } else if color == "Red" {
                    looks.extend([4, 5].map(|x| look(start.clone(), x)));
                }
            }
            looks.extend([4, 5].map(|x| look(RoomView::at_start(&with_crates, 0), x)));
            for (colors, x) in [&[Color::Red][..], &[Color::Blue], &Color::ALL]
                .into_iter()
                .flat_map(|colors| [2, 3, 4, 6].map(|x| (colors, x)))
            {
                let mut view = RoomView::at_start(&with_crates, 0);
                colors.iter().for_each(|color| _ = view.window.things.crates.add(*color, Pos::new(x, 0)));
                view.sight = Cow::Owned(sight::everything(&with_crates, &view.window));
                looks.push(look(view, x));
            }
            // Switches, walls, the player, the door shut and ready, floor and rock, paint, and three piles on four grounds.
            assert_eq!(looks.len(), 16 + 4 + 8 + 2 + 2 + 2 + 12);
            for (index, look) in looks.iter().enumerate() {
                assert!(!looks[..index].contains(look), "{:?} at {size:?}: {look:?}", theme.painting);
            }
        }
    }
}

#[test]
fn every_windup_piece_looks_different_with_the_wind_and_without() {
    let Level::Windup(level) = built_in::find("first-gust").unwrap().level else { panic!() };
    let plain = Piece::default();
    let mut pieces = vec![
        Piece { team: Team::Bunny, ..plain },
        Piece { support: true, ..plain },
        Piece { auto: true, ..plain },
    ];
    pieces.extend(Kind::ALL.map(|kind| Piece { kind, ..plain }));
    pieces.extend([Dir::Left, Dir::Up, Dir::Down].map(|facing| Piece { facing, ..plain }));
    pieces.extend([-4, -1, 1, 4].map(|charge| Piece { charge, ..plain }));
    pieces.extend(Dir::ALL.map(|side| Piece { knobs: [side].into_iter().collect(), ..plain }));
    for theme in [None, Some(Depth::Indexed)].map(theme) {
        for size in games::windup::board(BoardView::of(&level, &level.start), 0, &theme).tile_sizes() {
            let look = |(piece, wind): (&Piece, u8)| {
                let mut state = level.start.clone();
                state.put(Pos::default(), Some(*piece));
                state.wind = Pos::new(wind, 0);
                tile(&*games::windup::board(BoardView::of(&level, &state), 0, &theme), 0, *size, &theme)
            };
            let looks: HashSet<Buffer> =
                pieces.iter().flat_map(|piece| [(piece, 0), (piece, 3)]).map(look).collect();
            assert_eq!(looks.len(), 2 * pieces.len(), "{:?} at {size:?}", theme.painting);
        }
    }
}

#[test]
fn a_slots_mark_leaves_the_brackets_and_the_state() {
    let (level, theme) = (room_with("Lever", "Blue", false), theme(None));
    let mut view = RoomView::at_start(&level, 0);
    view.slots[0] = Some(Window { at: Pos::new(1, 0), ..view.window }.snapshot());
    for (size, shown) in [((4, 1), "(1.)"), ((3, 1), "(1.")] {
        let tile = tile(&*salo_board(view.clone(), &theme), 1, size, &theme);
        assert_eq!(tile.content.iter().map(|cell| cell.symbol()).collect::<String>(), shown);
    }
}

#[test]
fn each_world_and_each_side_has_its_own_rock() {
    for theme in [Some(Depth::Indexed), Some(Depth::True)].map(theme) {
        let rock = |world, side| {
            theme.palette(Scenery { world, side }).map(|palette| palette.depth.color(palette.rock))
        };
        assert_eq!((0..8).map(|world| rock(world, 0)).collect::<HashSet<_>>().len(), 8);
        for world in 0..8 {
            assert_eq!((0..4).map(|side| rock(world, side)).collect::<HashSet<_>>().len(), 4);
        }
    }
}

#[test]
fn the_style_follows_the_terminal_unless_it_is_set() {
    use crate::settings::BoardStyle::{Auto, Brackets, Painted};
    let cases = [
        ("TERM=xterm-256color", Auto, Some(Depth::Indexed)),
        ("TERM=xterm-256color COLORTERM=truecolor", Auto, Some(Depth::True)),
        ("TERM=screen-256color COLORTERM=truecolor STY=1", Auto, Some(Depth::Indexed)),
        ("TERM=xterm-kitty", Auto, Some(Depth::True)),
        ("TERM=xterm", Auto, Some(Depth::Indexed)),
        ("TERM=putty", Auto, Some(Depth::Indexed)),
        ("TERM=xterm-color", Auto, None),
        ("TERM=linux COLORTERM=truecolor", Auto, None),
        ("TERM=xterm-256color LANG=C", Auto, None),
        ("TERM=xterm-256color NO_COLOR=1", Auto, None),
        ("TERM=xterm-256color", Brackets, None),
        ("TERM=xterm-color", Painted, Some(Depth::Indexed)),
    ];
    for (variables, board, depth) in cases {
        let var = |name: &str| {
            let mut pairs = variables.split(' ').chain(["LANG=C.UTF-8"]);
            pairs.find_map(|pair| Some(pair.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
        };
        let theme = Theme::new(
            &Settings { board, ..Settings::default() },
            Abilities::from_variables(Platform::Unix, var),
        );
        assert_eq!(theme.painting.map(|painting| painting.depth), depth, "{variables}, {board:?}");
    }
}

/// The model is a console, or Windows Terminal as the default terminal: neither sets any variable.
#[test]
fn a_windows_terminal_that_sets_no_variable_is_painted_in() {
    let theme = Theme::new(&Settings::default(), Abilities::from_variables(Platform::Windows, |_| None));
    assert_eq!(theme.painting.map(|painting| painting.depth), Some(Depth::True));
}

#[test]
fn a_hints_mark_shows_whatever_stands_in_its_cell() {
    let level = room(
        r#"(title: "", map: ["@.o=aA+"], switches: {'A': (kind: Plate, color: Red)},
            walls: {'a': (switch: 'A', color: Red)}, crates: {'o': Blue}, paint: {'=': Red})"#,
    );
    for theme in [theme(None), theme(Some(Depth::Indexed))] {
        let plain = salo_board(RoomView::at_start(&level, 0), &theme);
        for x in 0..7 {
            let view = RoomView { mark: Some(Pos::new(x, 0)), ..RoomView::at_start(&level, 0) };
            let marked = salo_board(view, &theme);
            for &size in plain.tile_sizes().iter().filter(|(_, rows)| *rows > 1) {
                assert_ne!(tile(&*marked, x, size, &theme), tile(&*plain, x, size, &theme), "{x} {size:?}");
            }
        }
    }
}
