//! A level's *fingerprint*: the hash that its slots, parked windows and scores are stored under.
//!
//! The level is described in a text that has everything that affects play and nothing else, and that text is hashed.
//! So a new title or hint costs a player nothing, but the text for a given level must never change.
//!
//! Every pattern in this file names all its fields. A new field will therefore not compile until it is either hashed
//! or marked with `_`.

use crate::games::grid::Dir;
use crate::games::rng::fixed_hash;
use crate::games::{Fingerprint, Level, salo, windup};

/// Returns a hash of everything in `level` that affects play.
pub fn fingerprint(level: &Level) -> Fingerprint {
    let text = match level {
        Level::Salo(level) => salo_text(level),
        Level::Windup(level) => windup_text(level),
    };
    Fingerprint(fixed_hash(text.as_bytes()))
}

fn salo_text(level: &salo::level::SaloLevel) -> String {
    use salo::level::{Color, ColoredKey, SaloLevel, Switch, SwitchKind, Wall};

    // `sides` is hashed through `glyphs`, which shows each side's tiles and start.
    let SaloLevel { sides: _, switches, walls, crates, paints, slots, about: _, fog: _, claims: _, needs: _ } =
        level;
    let color_word = |color| match color {
        Color::Red => "red",
        Color::Blue => "blue",
    };
    let mut things = Vec::new();
    for &Switch { key, kind, color, on } in switches {
        let (kind, count) = match kind {
            SwitchKind::Lever => ("lever", 1),
            SwitchKind::Button => ("button", 1),
            SwitchKind::Timer(steps) => ("timer", steps),
            SwitchKind::Plate => ("plate", 1),
        };
        things.push(format!("{key} {kind} {count} {} {on}", color_word(color)));
    }
    for &Wall { key, switch, color, on } in walls {
        things.push(format!("{key} wall {} {} {on}", switches[switch].key, color_word(color)));
    }
    for (word, table) in [("crate", crates), ("paint", paints)] {
        for &ColoredKey { key, color } in table {
            things.push(format!("{key} {word} {}", color_word(color)));
        }
    }
    // The order of a table's entries makes no difference to play.
    things.sort();

    let maps: Vec<String> = level.side_indexes().map(|side| level.glyphs(side).rows().join("\n")).collect();

    format!("salo {slots}\n{}\n{}", maps.join("\n\n"), things.join("\n"))
}

fn windup_text(level: &windup::level::WindupLevel) -> String {
    use windup::level::{Flags, State, WindupLevel};

    // `limit` is hashed through `move_limit`, with the claims that imply one. Only the generator sets `disabled_kind`.
    let WindupLevel { cells, start, flags, limit: _, claims: _, about: _, disabled_kind: _ } = level;
    // The wind starts with nothing carried or stored. `pieces` is hashed through `piece_at`.
    let State { wind, loose_knobs, carried_knobs: _, stored_charge: _, pieces: _ } = start;
    let Flags {
        left_knobs_unwind: rev_wind,
        fires_on_contact: man_act,
        charges_past_one: act_repeat,
        wind_rides: p_drag,
        team_mates_merge: team_stack,
        stops_on_contact: stop_after_enc,
    } = *flags;
    let flags = [rev_wind, man_act, act_repeat, p_drag, team_stack, stop_after_enc];
    let flags: String = flags.into_iter().map(|flag| if flag { '1' } else { '0' }).collect();

    let mut text = format!("windup {} {flags} {}\n", cells.width(), level.move_limit().unwrap_or(0));
    for (at, cell) in cells.iter() {
        text.push(cell.glyph());
        if loose_knobs.has(at) {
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
    use windup::level::{Piece, PieceKind, Team};

    // `at` is implied by the piece's place in the text.
    let Piece { team, kind, facing, charge, knobs, support, auto, at: _ } = piece;
    let team = match team {
        Team::Wizard => "wizard",
        Team::Bunny => "bunny",
    };
    let kind = match kind {
        PieceKind::Mover => "mover",
        PieceKind::Attractor => "attractor",
        PieceKind::Repeller => "repeller",
        PieceKind::Jumper => "jumper",
        PieceKind::Rotator => "rotator",
        PieceKind::Converter => "converter",
        PieceKind::Bomb => "bomb",
        PieceKind::Battery => "battery",
        PieceKind::Ghost => "ghost",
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
