//! Play against real files. Each `Store` stands for one process.

mod crates;
mod final_room;
mod guests;
mod hints;
mod journey;
mod parking;
mod routes;
mod sharing;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use proptest::prelude::*;

use super::Play;
use super::context::Context;
use super::salo::SaloPlay;
use super::visit::Visit;
use super::windup::WindupPlay;
use crate::games::Level;
use crate::games::salo::moves;
use crate::games::salo::rules::Move;
use crate::policy::Policy;
use crate::settings::action::Action;
use crate::store::entry::Entry;
use crate::store::{Paths, Store, built_in, lookup};
use crate::testing::{any_move, with_valid_slot};
use crate::words::log::Log;
use crate::words::voice::Voice;
use crate::words::{Narrated, notices};

fn paths(data: &Path) -> Paths {
    Paths::find(Some(data), "default").unwrap()
}

fn process(data: &Path) -> Context {
    Context::new(&Store::for_play(Ok(paths(data)), Policy::host()), Arc::new(|| {}))
}

fn in_memory() -> Context {
    Context::new(&Store::scratch(), Arc::new(|| {}))
}

fn enter(context: &Context, entry: Entry) -> SaloPlay {
    let Level::Salo(level) = entry.level.clone() else { panic!("not a Salo room") };
    SaloPlay::open(level, Visit::new(entry, context))
}

fn room(context: &Context, id: &str) -> SaloPlay {
    enter(context, built_in::find(id).unwrap())
}

fn board(context: &Context, id: &str) -> WindupPlay {
    let entry = built_in::find(id).unwrap();
    let Level::Windup(level) = entry.level.clone() else { panic!("not a Windup level") };
    WindupPlay::open(level, Visit::new(entry, context))
}

/// A room of `tests/cases/more`.
fn case(name: &str) -> Entry {
    lookup::resolve(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/more").join(name)).unwrap()
}

/// A room, in a process of its own.
fn open(data: &Path, id: &str) -> SaloPlay {
    room(&process(data), id)
}

fn run(play: &mut SaloPlay, moves: &str) {
    moves::parse(moves, &play.level).unwrap().into_iter().for_each(|turn| play.handle(turn.into()));
}

fn press(play: &mut impl Play, actions: &[Action]) {
    actions.iter().for_each(|action| play.handle((*action).into()));
}

fn said(play: &mut impl Narrated) -> String {
    let mut log = Log::default();
    play.log_events(&Voice::Words, &mut log);
    let lines = log.lines().map(|line| line.text.clone());
    lines.chain(notices::take(play.visit().store())).collect::<Vec<_>>().join("\n")
}

/// As a front end does when it hears of a change.
fn catch_up(play: &mut impl Play) {
    let neighbors = play.visit().store().claims.neighbors();
    play.catch_up(&neighbors);
    play.write_files();
}

/// What `presses` of the hint key say, once they have been answered.
fn hints(play: &mut impl Narrated, presses: usize) -> String {
    said(play);
    press(play, &vec![Action::Hint; presses]);
    while play.is_thinking() {
        std::thread::yield_now();
        play.catch_up(&[]);
    }
    said(play)
}

fn score(play: &impl Play) -> Option<(u8, u32)> {
    play.visit().victory.as_ref().map(|victory| (victory.score.windows, victory.score.acts))
}

fn numbers(play: &SaloPlay) -> Vec<u8> {
    play.panes.iter().map(|pane| pane.number().0).collect()
}

fn room_file(data: &Path, play: &SaloPlay) -> PathBuf {
    paths(data).hosts_slots().join(format!("{}.ron", play.visit().fingerprint))
}

fn solution(play: &impl Play) -> String {
    play.visit().entry.level.claims().solution.clone().unwrap()
}

#[derive(Clone, Copy, Debug)]
enum Key {
    Move(Move),
    Action(Action),
}

fn any_key() -> impl Strategy<Value = Key> {
    let action = |action| Just(Key::Action(action));
    prop_oneof![
        60 => any_move().prop_map(Key::Move),
        15 => action(Action::Undo),
        6 => action(Action::Redo),
        8 => action(Action::NextPane),
        3 => action(Action::NewPane),
        2 => action(Action::ClosePane),
        1 => action(Action::StartOver),
    ]
}

impl Key {
    fn press(self, play: &mut SaloPlay) {
        play.handle(match self {
            Self::Move(mv) => moves::Turn::Move(with_valid_slot(mv, &play.level)).into(),
            Self::Action(action) => action.into(),
        });
    }
}
