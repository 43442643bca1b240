//! The hash that a level's slots, parked windows and scores are kept under.
//!
//! The text that is hashed must never change. Every pattern here names all its fields, so a new field does not
//! compile until it is either hashed or said not to affect play.

use crate::games::grid::Dir;
use crate::games::rng::fixed_hash;
use crate::games::{Fingerprint, Level, salo, windup};
use crate::order::sorted_by_key;

pub fn fingerprint(level: &Level) -> Fingerprint {
    let text = match level {
        Level::Salo(level) => salo_text(level),
        Level::Windup(level) => windup_text(level),
    };
    Fingerprint(fixed_hash(text.as_bytes()))
}

fn salo_text(level: &salo::level::Level) -> String {
    use salo::level::{Color, Colored, Kind, Level, Switch, Wall};

    // `glyphs` has each side's tiles and start.
    let Level { sides: _, switches, walls, crates, paints, slots, about: _, fog: _, claims: _, needs: _ } =
        level;
    let color_word = |color| match color {
        Color::Red => "red",
        Color::Blue => "blue",
    };
    let mut things = Vec::new();
    for &Switch { key, kind, color, on } in switches {
        let (kind, count) = match kind {
            Kind::Lever => ("lever", 1),
            Kind::Button => ("button", 1),
            Kind::Timer(steps) => ("timer", steps),
            Kind::Plate => ("plate", 1),
        };
        things.push(format!("{key} {kind} {count} {} {on}", color_word(color)));
    }
    for &Wall { key, switch, color, on } in walls {
        things.push(format!("{key} wall {} {} {on}", switches[switch].key, color_word(color)));
    }
    for (word, table) in [("crate", crates), ("paint", paints)] {
        things.extend(
            table.iter().map(|&Colored { key, color }| format!("{key} {word} {}", color_word(color))),
        );
    }
    let maps: Vec<String> = level.each_side().map(|side| level.glyphs(side).rows().join("\n")).collect();
    let things = sorted_by_key(things, String::clone);
    format!("salo {slots}\n{}\n{}", maps.join("\n\n"), things.join("\n"))
}

fn windup_text(level: &windup::level::Level) -> String {
    use windup::level::{Flags, Level, State};

    // `move_limit` has the limit, and the claims that imply one. Only the generator mutes a kind.
    let Level { cells, start, flags, limit: _, claims: _, about: _, muted: _ } = level;
    // The wind starts with nothing. `piece_at` has the pieces.
    let State { wind, loose, carried: _, stored: _, pieces: _ } = start;
    let Flags { rev_wind, man_act, act_repeat, p_drag, team_stack, stop_after_enc } = *flags;
    let flags = [rev_wind, man_act, act_repeat, p_drag, team_stack, stop_after_enc];
    let flags = String::from_iter(flags.map(|flag| if flag { '1' } else { '0' }));
    let mut text = format!("windup {} {flags} {}\n", cells.width(), level.move_limit().unwrap_or(0));
    for (at, cell) in cells.iter() {
        text.push(cell.glyph());
        if loose.has(at) {
            text.push('*');
        }
        if at == *wind {
            text.push('@');
        }
        if let Some((_, piece)) = start.piece_at(at) {
            text += &piece_text(piece);
        }
    }
    text
}

fn piece_text(piece: windup::level::Piece) -> String {
    use windup::level::{Kind, Piece, Team};

    // Its place in the text says where it is.
    let Piece { team, kind, facing, charge, knobs, support, auto, at: _ } = piece;
    let team = match team {
        Team::Wizard => "wizard",
        Team::Bunny => "bunny",
    };
    let kind = match kind {
        Kind::Mover => "mover",
        Kind::Attractor => "attractor",
        Kind::Repeller => "repeller",
        Kind::Jumper => "jumper",
        Kind::Rotator => "rotator",
        Kind::Converter => "converter",
        Kind::Bomb => "bomb",
        Kind::Battery => "battery",
        Kind::Ghost => "ghost",
    };
    let bit = |side| match side {
        Dir::Right => 1,
        Dir::Down => 2,
        Dir::Left => 4,
        Dir::Up => 8,
    };
    let knobs: u8 = knobs.sides().map(bit).sum();
    format!("({team} {kind} {} {charge} {knobs} {support} {auto})", facing.letter())
}
