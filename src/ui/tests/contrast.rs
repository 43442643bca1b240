//! Every ink can be read on its ground, and every glyph is one that terminals have.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::{draw, painted, playing, press, screens};
use crate::settings::ThemeName;
use crate::ui::art::{Depth, Painting, Palette, Rgb, Scenery};

/// The ink and the ground of a dark terminal, and of a light one.
const TERMINALS: [[u32; 2]; 2] = [[0xdcdcdc, 0x101014], [0x141414, 0xffffff]];
const THEMES: [ThemeName; 3] = [ThemeName::Standard, ThemeName::ColorBlind, ThemeName::HighContrast];

/// All but the last ten are in WGL4, the set that fonts have had since 1997. Those ten are box lines.
const GLYPHS: &str = "·«»×•←↑→↓√≈─│┌┐└┘├┤┬┴┼║▄▌░▓■□▲►▼◄○●╭╮╰╯━┃┏┓┗┛";

/// As xterm has it.
fn rgb(color: Color, usual: u32) -> Rgb {
    Rgb::hex(match color {
        Color::Rgb(red, green, blue) => return Rgb(red, green, blue),
        Color::Indexed(gray @ 232..) => 0x010101 * (8 + 10 * u32::from(gray - 232)),
        Color::Indexed(index @ 16..) => {
            let level = |step: u8| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / step % 6)];
            return Rgb(level(36), level(6), level(1));
        }
        Color::Reset => usual,
        Color::Black => 0x000000,
        Color::Red => 0xcd0000,
        Color::Magenta => 0xcd00cd,
        Color::Gray => 0xe5e5e5,
        Color::LightRed => 0xff0000,
        Color::LightGreen => 0x00ff00,
        Color::LightYellow => 0xffff00,
        Color::LightBlue => 0x5c5cff,
        Color::LightCyan => 0x00ffff,
        Color::White => 0xffffff,
        other => panic!("{other:?} is not known to be legible"),
    })
}

fn contrast(cell: &Cell, [ink, ground]: [u32; 2]) -> f32 {
    let (ink, ground) = (rgb(cell.fg, ink), rgb(cell.bg, ground));
    if cell.modifier.contains(Modifier::DIM) { ground.mix(ink, 55) } else { ink }.contrast(ground)
}

#[test]
fn every_ink_has_3_to_1_and_text_4_5_to_1_on_light_and_dark() {
    let more = ["minefield", "workshop", "fitting"].map(|id| (id, playing(id, "w")));
    for (name, mut app) in screens().into_iter().chain(more) {
        for (theme, depth) in THEMES
            .into_iter()
            .flat_map(|theme| [None, Some(Depth::Indexed), Some(Depth::True)].map(|depth| (theme, depth)))
        {
            (app.shell.settings.theme, app.shell.abilities.depth) = (Some(theme), depth);
            if name == "help" {
                // It takes its style when it opens.
                press(&mut app, "esc ?");
            }
            for (width, height) in [(40, 24), (80, 12), (80, 24), (120, 30), (160, 45)] {
                let buffer = draw(&mut app, width, height);
                for (at, cell) in buffer.area.positions().zip(&buffer.content) {
                    // Pixels and stipple are ground. A bracket tile is a picture, even where it is of letters, and
                    // what fog has left of one is as faint as the terminal makes it.
                    let is_bracket_tile =
                        depth.is_none() && (app.is_on_a_board(at) || cell.fg != Color::Reset);
                    let is_faint =
                        is_bracket_tile && cell.modifier.contains(Modifier::DIM) && cell.fg != Color::Reset;
                    if is_faint || [" ", "▄", "░"].contains(&cell.symbol()) {
                        continue;
                    }
                    let is_text = cell.symbol().chars().all(char::is_alphanumeric) && !is_bracket_tile;
                    let worst =
                        TERMINALS.map(|terminal| contrast(cell, terminal)).into_iter().fold(21.0, f32::min);
                    assert!(
                        worst >= if is_text { 4.5 } else { 3.0 },
                        "{worst}: {name}, {theme:?}, {depth:?}, {width}x{height}, {at}: {cell:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_pixels_of_things_have_3_to_1_on_the_floor_of_every_world() {
    for (theme, depth) in THEMES.into_iter().flat_map(|theme| [(theme, Depth::Indexed), (theme, Depth::True)])
    {
        for scenery in (0..8).flat_map(|world| (0..4).map(move |side| Scenery { world, side })) {
            let p = Palette::new(Painting { theme, depth }, scenery);
            let in_rooms =
                [p.red, p.blue, p.gold, p.ghost, p.iron, p.hint].map(|hue| (hue, [p.floor, p.lit_floor]));
            let on_tables = [p.gold, p.wind].map(|hue| (hue, p.table));
            let on_cards = [p.bunny, p.wizard].map(|hue| (hue, [hue.deep; 2]));
            for (hue, grounds) in in_rooms.into_iter().chain(on_tables).chain(on_cards) {
                let has_enough = |ground| depth.shown(hue.main).contrast(depth.shown(ground)) >= 3.0;
                assert!(
                    grounds.into_iter().all(has_enough),
                    "{hue:?} on {grounds:?}: {theme:?}, {scenery:?}"
                );
            }
        }
    }
}

#[test]
fn every_glyph_is_one_cell_wide_and_in_common_fonts() {
    assert!(GLYPHS.chars().all(|glyph| glyph.to_string().width() == 1));
    for (name, app) in screens() {
        let mut app = painted(app, Depth::Indexed);
        for (width, height) in [(40, 24), (80, 12), (80, 24), (120, 30), (160, 45)] {
            for cell in draw(&mut app, width, height).content {
                assert!(cell.symbol().is_ascii() || GLYPHS.contains(cell.symbol()), "{name}: {cell:?}");
            }
        }
    }
}
