//! Checks that everything on every screen has enough contrast, and uses only glyphs that common fonts have.

use ratatui::buffer::Cell;
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::{WORLD_COLOR_COUNT, draw, painted, play_with_keys, press_keys, sample_screens};
use crate::games::salo::level::MAX_SIDES;
use crate::settings::ThemeName;
use crate::ui::app::App;
use crate::ui::art::{BLACK, ColorDepth, Hue, PaintOptions, Palette, Rgb, Scenery};

/// The colors that a terminal uses for a cell that sets none.
#[derive(Clone, Copy)]
struct DefaultColors {
    foreground: Rgb,
    background: Rgb,
}

const DARK_TERMINAL: DefaultColors =
    DefaultColors { foreground: Rgb::from_hex(0xdcdcdc), background: Rgb::from_hex(0x101014) };
const LIGHT_TERMINAL: DefaultColors =
    DefaultColors { foreground: Rgb::from_hex(0x141414), background: Rgb::from_hex(0xffffff) };

/// The contrast ratios that the WCAG accessibility guidelines require.
const MIN_TEXT_CONTRAST: f32 = 4.5;
const MIN_SHAPE_CONTRAST: f32 = 3.0;

/// How much of its color dim text is assumed to retain, in percent.
const DIM_OPACITY: u8 = 55;

const SCREEN_SIZES: [(u16, u16); 5] = [(40, 24), (80, 12), (80, 24), (120, 30), (160, 45)];
const THEMES: [ThemeName; 3] = [ThemeName::Standard, ThemeName::ColorBlind, ThemeName::HighContrast];

/// The glyphs beyond ASCII that screens may use. The last fifteen draw boxes and wires. The rest are in WGL4, a set of glyphs that
/// fonts have had since 1997.
const ALLOWED_GLYPHS: &str = "·«»×•←↑→↓√≈─│┌┐└┘├┤┬┴┼▄░▓■□▪▲►▼◄○●╭╮╰╯━┃┏┓┗┛┣┫┳┻╋";

/// Returns the color that xterm shows for `color`.
fn xterm_rgb(color: Color, default: Rgb) -> Rgb {
    Rgb::from_hex(match color {
        Color::Rgb(red, green, blue) => return Rgb(red, green, blue),
        Color::Indexed(gray @ 232..) => 0x010101 * (8 + 10 * u32::from(gray - 232)),
        Color::Indexed(index @ 16..) => {
            let level = |step: u8| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / step % 6)];
            return Rgb(level(36), level(6), level(1));
        }
        Color::Reset => return default,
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

fn contrast(cell: &Cell, terminal: DefaultColors) -> f32 {
    let background = xterm_rgb(cell.bg, terminal.background);
    let mut foreground = xterm_rgb(cell.fg, terminal.foreground);
    if cell.modifier.contains(Modifier::DIM) {
        foreground = background.mix(foreground, DIM_OPACITY);
    }
    foreground.contrast(background)
}

/// Returns the contrast that the cell at `at` must have, or `None` if it holds nothing that must be read.
fn required_contrast(app: &App, at: Position, cell: &Cell) -> Option<f32> {
    // Pixels and stipple are part of the background.
    if [" ", "▄", "░"].contains(&cell.symbol()) {
        return None;
    }

    let is_colored = cell.fg != Color::Reset;
    let is_bracket_tile = app.shell.capabilities.depth.is_none() && (app.is_on_a_board(at) || is_colored);
    // Fog dims a bracket tile, and the terminal decides how faint that makes it.
    if is_bracket_tile && is_colored && cell.modifier.contains(Modifier::DIM) {
        return None;
    }

    // A bracket tile is a picture, even where it is made of letters.
    let is_text = !is_bracket_tile && cell.symbol().chars().all(char::is_alphanumeric);
    Some(if is_text { MIN_TEXT_CONTRAST } else { MIN_SHAPE_CONTRAST })
}

fn assert_legible_at_every_size(app: &mut App, case: &str) {
    for (width, height) in SCREEN_SIZES {
        let buffer = draw(app, width, height);
        for (at, cell) in buffer.area.positions().zip(&buffer.content) {
            let Some(required) = required_contrast(app, at, cell) else { continue };
            let worst = contrast(cell, DARK_TERMINAL).min(contrast(cell, LIGHT_TERMINAL));
            assert!(worst >= required, "{worst}: {case}, {width}x{height}, {at}: {cell:?}");
        }
    }
}

#[test]
fn every_glyph_has_enough_contrast_in_light_and_dark_terminals() {
    let more_rooms = ["minefield", "workshop", "fitting"].map(|id| (id, play_with_keys(id, "w")));
    for (name, mut app) in sample_screens().into_iter().chain(more_rooms) {
        for theme in THEMES {
            for depth in [None, Some(ColorDepth::Indexed), Some(ColorDepth::TrueColor)] {
                app.shell.settings.theme = Some(theme);
                app.shell.capabilities.depth = depth;
                // The help picks its styles as it opens, so close it and open it again.
                match name {
                    "help" => press_keys(&mut app, "esc ?"),
                    "legend" => press_keys(&mut app, "esc ;"),
                    _ => {}
                }
                assert_legible_at_every_size(&mut app, &format!("{name}, {theme:?}, {depth:?}"));
            }
        }
    }
}

fn assert_hues_stand_out(options: PaintOptions, scenery: Scenery) {
    let palette = Palette::new(options, scenery);
    let assert_stands_out = |hue: Hue, backgrounds: &[Rgb]| {
        for &background in backgrounds {
            let contrast = options.depth.quantize(hue.main).contrast(options.depth.quantize(background));
            assert!(contrast >= MIN_SHAPE_CONTRAST, "{hue:?} on {background:?}: {options:?}, {scenery:?}");
        }
    };

    for hue in
        [palette.red, palette.blue, palette.gold, palette.ghost, palette.iron, palette.hint, palette.wind]
    {
        assert_stands_out(hue, &palette.floor);
    }
    if options.theme != ThemeName::HighContrast {
        assert!(
            palette.rock.contrast(BLACK) < palette.floor[0].contrast(BLACK),
            "the rock is not darker: {scenery:?}"
        );
    }
    // A Windup piece's letters are drawn on its own darkest shade.
    for hue in [palette.bunny, palette.wizard] {
        assert_stands_out(hue, &[hue.deep]);
    }
}

#[test]
fn painted_things_have_enough_contrast_with_the_floor_of_every_world() {
    for theme in THEMES {
        for depth in [ColorDepth::Indexed, ColorDepth::TrueColor] {
            for world in 0..WORLD_COLOR_COUNT {
                for side in 0..MAX_SIDES as u8 {
                    assert_hues_stand_out(PaintOptions { theme, depth }, Scenery { world, side });
                }
            }
        }
    }
}

#[test]
fn every_glyph_is_one_cell_wide_and_in_common_fonts() {
    for glyph in ALLOWED_GLYPHS.chars() {
        assert_eq!(glyph.to_string().width(), 1, "{glyph}");
    }
    for (name, app) in sample_screens() {
        let mut app = painted(app, ColorDepth::Indexed);
        for (width, height) in SCREEN_SIZES {
            for cell in draw(&mut app, width, height).content {
                assert!(
                    cell.symbol().is_ascii() || ALLOWED_GLYPHS.contains(cell.symbol()),
                    "{name}: {cell:?}"
                );
            }
        }
    }
}
