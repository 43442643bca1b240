//! Tests of the editor without its screen, and the helpers that they share.

mod random_edits;
mod solving;
mod tools;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::analysis::Stage;
use super::editable::Editable;
use super::fields::TextKind;
use super::findings::{Finding, WayOrigin};
use super::geometry::{TransferMode, line};
use super::painting::Tool;
use super::{EditSubject, Editor, EditorEvent, Refusal};
use crate::format;
use crate::games::about::Claims;
use crate::games::grid::{Dir, Pos, Spot, Symmetry};
use crate::games::salo::ban::Ban;
use crate::games::salo::explain::explain;
use crate::games::salo::level::{Color, SaloLevel, Tile};
use crate::games::windup::level::WindupLevel;
use crate::games::{Game, Level, Score};
use crate::job::Jobs;
use crate::policy::Policy;
use crate::store::{Paths, Store};
use crate::testing::{any_board, any_dir, any_room, check_property};
use crate::words::editor::{describe_verdict, remarks};

fn open(subject: EditSubject, store: &Store) -> Editor {
    let jobs = Jobs::on_threads(Arc::new(|| {}), store.policy.max_search_states);
    Editor::open(subject, store, &jobs).unwrap()
}

/// Opens a copy of the level whose file has this text.
fn open_text(text: &str) -> Editor {
    open(EditSubject::Copy(Box::new(format::level::parse(text).unwrap())), &Store::scratch())
}

/// Opens a room with this map. `tables` has any other fields of its file, such as its switches and walls.
fn open_room(rows: &[&str], tables: &str) -> Editor {
    open_text(&format!("Salo(title: \"\", map: {rows:?}, {tables})"))
}

fn open_built_in(id: &str) -> Editor {
    open(EditSubject::from_name(id.as_ref(), Game::Salo).unwrap(), &Store::scratch())
}

fn wait_for_solver(editor: &mut Editor) {
    while editor.analysis().is_none_or(|analysis| analysis.stage == Stage::Working) {
        std::thread::yield_now();
        editor.poll_solver();
    }
}

fn room(editor: &Editor) -> &SaloLevel {
    let Level::Salo(room) = editor.level() else { panic!("not a Salo room") };
    room
}

/// Returns the map of the side that the cursor is on, as a file would have it.
fn map_rows(editor: &Editor) -> Vec<String> {
    room(editor).glyphs(editor.cursor.side).rows()
}

/// Returns a cell of the first side.
fn spot(x: u8, y: u8) -> Spot {
    Spot { side: 0, at: Pos::new(x, y) }
}

fn select_brush(editor: &mut Editor, brush: &str) {
    editor.brush_index = editor.brush_names().iter().position(|name| *name == brush).unwrap();
}

fn paint(editor: &mut Editor, brush: &str, at: Spot) {
    select_brush(editor, brush);
    editor.move_cursor_to(at);
    editor.paint(Tool::Brush);
}

fn select_area(editor: &mut Editor, from: Spot, to: Spot) {
    editor.move_cursor_to(from);
    editor.begin_selection();
    editor.move_cursor_to(to);
}
