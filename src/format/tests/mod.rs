//! Tests that span several of the formats, and the samples that they share.

mod errors;
mod fuzzing;
mod levels;
mod released;
mod settings;

use proptest::collection::vec;
use proptest::prelude::*;

use crate::format::{self, ParseError, decode};
use crate::games::Level;
use crate::testing::{any_board, any_room};

/// A room that format 1 could hold. Many tests count its lines and columns.
const ROOM: &str = r########"Salo(
    title: "Room",
    map: [
        "######",
        "A.@.a+",
        "######",
    ],
    switches: {
        'A': (kind: Timer(3), color: Red, on: true),
    },
    walls: {
        'a': (switch: 'A', color: Blue),
    },
)
"########;

/// A room that uses what format 2 added.
const SIDES: &str = r#"Salo(
    title: "Sides",
    map: ["@oA=+"],
    other_sides: [
        ["@a.", ".A."],
    ],
    switches: {'A': (kind: Plate, color: Red)},
    walls: {'a': (switch: 'A', color: Red)},
    crates: {'o': Blue},
    paint: {'=': Red},
    needs: ["push", "A"],
)
"#;

/// A level in the format of the original Windup Wizards, with its trailing commas.
const JSON: &str = r#"{"width": 3, "height": 1, "cells": [0, 0, 1,], "cell_contents": [false, true, false],
  "entities": [[{"kind": "player"}], [{"kind": "move", "bad": true, "rot": 2, "number": -1, "knobs": [false, true, false, false]},], []],
  "solution": [0], "config": {"drag_chain": true, "note": ",]",},}"#;

const SETTINGS: &str =
    r#"Settings(format: 1, theme: Mono, mouse: false, keys: {"save": ["v"], "load": ["c", "ctrl+l"]})"#;

fn parse_bytes(bytes: &[u8]) -> Result<Level, ParseError> {
    format::level::parse(&decode(bytes)?)
}

/// Generates a level of either game, with a note that needs escaping.
fn any_level() -> impl Strategy<Value = Level> {
    let board = (any_board(), vec((0..6_u8, 0..4_u8), 0..5)).prop_map(|(mut level, knobs)| {
        for at in knobs.into_iter().map(Into::into) {
            level.start.loose_knobs.set(at, level.cells.get(at) != Default::default());
        }
        Level::Windup(level)
    });
    prop_oneof![any_room((9, 7)).prop_map(Level::Salo), board].prop_map(|mut level| {
        level.about_mut().note = "say \"hi\" \\ // 日本 e\u{301} r#\"".to_owned();
        level
    })
}
