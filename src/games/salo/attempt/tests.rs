//! Drives an attempt with up to four windows through everything that a player can do to them.

use std::collections::{BTreeMap, BTreeSet};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::games::grid::Pos;
use crate::games::salo::level::{MAX_WINDOWS, Tile};
use crate::games::salo::moves::{Position, Turn};
use crate::games::salo::rules::{Window, shortest_walk};
use crate::games::salo::solve::{solve, solve_from};
use crate::games::search::{Budget, Meter};
use crate::store::built_in;
use crate::testing::{any_move, check_property, parse_room, with_valid_slot};

/// A window's moves that have not been taken back, each with when it was made.
type Timed = Vec<(u64, Move)>;

/// The shared attempt, and what each window number has in memory and in its file.
#[derive(Clone)]
struct World<'a> {
    level: &'a Level,
    attempt: Attempt,
    live: BTreeMap<WindowNumber, PlayedWindow>,
    /// Every state that each number's file has held, the newest last.
    files: BTreeMap<WindowNumber, Vec<(PlayedWindow, Timed)>>,
    /// For every window that this attempt has had, by id.
    moves: BTreeMap<u64, (WindowNumber, Timed)>,
    clock: u64,
    wins: Vec<Score>,
    comebacks: Vec<Resumption>,
    refusals: Vec<Refusal>,
}

#[derive(Clone, Copy, Debug)]
enum Play {
    Move(Move),
    /// Walks up to a switch or the door, and perhaps uses it.
    Visit {
        thing: Index,
        uses: bool,
    },
    Undo(usize),
    Redo,
    StartOver,
    Open,
    Close,
    Park,
    /// Only what the rules say must be written has been.
    Kill,
    /// Between writing its own file and the room's.
    KillWhileSaving(usize),
    /// Between writing the room's file and its own.
    KillWhileUndoing,
    /// Its file goes back to an earlier state, as after a power cut.
    LoseWrites(Index),
}

fn any_play() -> impl Strategy<Value = Play> {
    let slot = || 0..MAX_SLOTS;
    prop_oneof![
        4 => any_move().prop_map(Play::Move),
        4 => Just(Play::Move(Move::ToggleColor)),
        8 => slot().prop_map(|slot| Play::Move(Move::Save(slot))),
        5 => slot().prop_map(|slot| Play::Move(Move::Load(slot))),
        12 => (any::<Index>(), any::<bool>()).prop_map(|(thing, uses)| Play::Visit { thing, uses }),
        4 => (1..8_usize).prop_map(Play::Undo),
        2 => Just(Play::Redo),
        2 => Just(Play::Open),
        3 => prop_oneof![Just(Play::Park), Just(Play::Kill), Just(Play::Close), Just(Play::StartOver)],
        3 => prop_oneof![
            slot().prop_map(Play::KillWhileSaving),
            Just(Play::KillWhileUndoing),
            any::<Index>().prop_map(Play::LoseWrites),
        ],
    ]
}

impl<'a> World<'a> {
    fn new(level: &'a Level) -> Self {
        let (attempt, live, files, moves, wins, comebacks, refusals) = Default::default();
        let mut world = Self { level, attempt, live, files, moves, clock: 0, wins, comebacks, refusals };
        world.open();
        world
    }

    fn tick(&mut self) -> u64 {
        self.clock += 1;
        self.clock
    }

    fn open(&mut self) -> WindowNumber {
        let is_free = |number| (!self.live.contains_key(&number)).then_some(number);
        let number = WindowNumber::claim_lowest(is_free).unwrap();
        let parked = self.files.get_mut(&number).and_then(Vec::pop);
        let comeback = parked.as_ref().map(|(window, _)| self.attempt.resumption(window));
        let (window, moves) = match (comeback, parked) {
            (Some(Resumption::AsParked), Some(parked)) => parked,
            (Some(Resumption::WithoutLastSave), Some((mut window, mut moves))) => {
                window.apply(self.level, Change::Undone).unwrap();
                moves.pop();
                (window, moves)
            }
            _ => {
                self.files.remove(&number);
                (PlayedWindow::new(self.level, self.attempt.id, WindowId(self.tick()), number), Timed::new())
            }
        };
        self.comebacks.extend(comeback);
        self.moves.insert(window.id.0, (number, moves));
        self.live.insert(number, window);
        self.write_file(number);
        number
    }

    /// By way of its changes, which are all that a file holds.
    fn write_file(&mut self, number: WindowNumber) {
        let window = &self.live[&number];
        let mut kept = PlayedWindow::new(self.level, window.attempt, window.id, number);
        window.changes().into_iter().for_each(|change| kept.apply(self.level, change).unwrap());
        assert_eq!(&kept, window);
        self.files.entry(number).or_default().push((kept, self.moves[&window.id.0].1.clone()));
    }

    fn command(&mut self, number: WindowNumber, command: Command) {
        let window = self.live[&number].clone();
        let (before, is_shared) = (self.attempt.clone(), command.is_shared(self.level, &window));
        if is_shared {
            self.write_file(number);
        }
        let outcome = self.attempt.apply(self.level, &window, command);
        assert!(self.attempt == before || is_shared && outcome.is_ok());
        match outcome {
            Ok(Outcome::Changed(change)) => {
                self.take(number, change);
                if is_shared {
                    self.write_file(number);
                }
            }
            Ok(Outcome::Won { door, score, .. }) => {
                self.take(number, door);
                assert_eq!(score, score_of(&self.by_the_rules().0[&window.id.0].1));
                self.wins.push(score);
                self.begin_attempt();
            }
            Ok(Outcome::StartedOver) => self.begin_attempt(),

            Err(refusal) => self.refusals.push(refusal),
        }
    }

    fn take(&mut self, number: WindowNumber, change: Change) {
        let time = self.tick();
        let window = self.live.get_mut(&number).unwrap();
        let (_, moves) = self.moves.get_mut(&window.id.0).unwrap();
        match &change {
            Change::Played(made, _) => moves.push((time, made.mv())),
            _ => _ = moves.pop(),
        }
        window.apply(self.level, change).unwrap();
    }

    /// The files stay, as they do if the winner is killed before it can remove them.
    fn begin_attempt(&mut self) {
        self.moves.clear();
        for (number, ended) in std::mem::take(&mut self.live) {
            assert_eq!(
                self.attempt.clone().apply(self.level, &ended, Command::Move(Move::Save(0))),
                Err(Refusal::Ended)
            );
            let id = self.tick();
            self.moves.insert(id, (number, Timed::new()));
            self.live.insert(number, PlayedWindow::new(self.level, self.attempt.id, WindowId(id), number));
        }
    }

    fn play(&mut self, which: Index, play: Play) {
        let number = *which.get(&Vec::from_iter(self.live.keys().copied()));
        let level = self.level;
        match play {
            Play::Move(mv) => self.command(number, Command::Move(with_valid_slot(mv, level))),
            Play::Visit { thing, uses } => {
                let things = level.sides[0]
                    .tiles
                    .iter()
                    .filter(|(_, tile)| matches!(tile, Tile::Door | Tile::Switch(_)));
                let (target, _) = *thing.get(&Vec::from_iter(things));
                let is_beside = |at: Pos| at.distance(target) == 1;
                for dir in shortest_walk(level, *self.live[&number].position(), |_| true, is_beside)
                    .unwrap_or_default()
                {
                    self.command(number, Command::Move(Move::Step(dir)));
                }
                if let Some(dir) = self.live[&number].position().at.dir_to(target).filter(|_| uses) {
                    self.command(number, Command::Move(Move::Use(dir)));
                }
            }
            Play::Undo(times) => (0..times).for_each(|_| self.command(number, Command::Undo)),
            Play::Redo => self.command(number, Command::Redo),
            Play::StartOver => self.command(number, Command::StartOver),
            Play::Open if self.live.len() < MAX_WINDOWS => _ = self.open(),
            Play::Open => {}
            _ => self.leave(number, play),
        }
    }

    fn leave(&mut self, number: WindowNumber, how: Play) {
        match how {
            Play::Close => _ = self.files.remove(&number),
            Play::Park => self.write_file(number),
            Play::KillWhileSaving(slot) => {
                let mut ahead = self.clone();
                ahead.command(number, Command::Move(with_valid_slot(Move::Save(slot), self.level)));
                (self.files, self.clock) = (ahead.files, ahead.clock);
            }
            Play::KillWhileUndoing if matches!(self.live[&number].last_move(), Some(MoveRecord::Save(_))) => {
                self.write_file(number);
                let files = self.files.clone();
                self.command(number, Command::Undo);
                self.files = files;
            }
            Play::LoseWrites(kept) => {
                let states = self.files.entry(number).or_default();
                states.truncate(kept.index(states.len() + 1));
            }
            _ => {}
        }
        self.live.remove(&number);
        if self.live.is_empty() {
            self.open();
        }
    }

    /// Each window and the slots after the moves that stand, counted in runs just as the rules put it.
    fn by_the_rules(&self) -> (BTreeMap<u64, (Window, Runs)>, Slots) {
        let mut windows = BTreeMap::new();
        let mut run_of = BTreeMap::new();
        let mut moves = Vec::new();
        for (id, (number, timed)) in &self.moves {
            windows.insert(*id, (Window::new(self.level, 0), Runs::new()));
            run_of.insert(*id, *id);
            moves.extend(timed.iter().map(|(time, mv)| (*time, *id, *number, *mv)));
        }
        moves.sort_by_key(|(time, ..)| *time);
        let (mut slots, mut slot_runs) = (Slots::default(), <[Runs; MAX_SLOTS]>::default());
        for (time, id, number, mv) in moves {
            let (window, runs) = windows.get_mut(&id).unwrap();
            let effect =
                step(self.level, window, &mut slots, mv).expect("a move that stands could not have happened");
            if let (Move::Load(slot), _) | (Move::Save(slot), Color::Blue) = (mv, window.color) {
                for (run, counted) in &slot_runs[slot] {
                    runs.insert(*run, runs.get(run).map_or(*counted, |own| *own.max(counted)));
                }
            }
            if effect.is_act() {
                runs.entry(run_of[&id]).or_insert((number, 0)).1 += 1;
            }
            if let Move::Save(slot) = mv {
                slot_runs[slot] = runs.clone();
            } else if mv == Move::Restart {
                runs.clear();
                run_of.insert(id, time);
            }
        }
        (windows, slots)
    }

    /// Plays the solver's best win from here with these windows, if it needs no others.
    fn finish_with(&mut self, numbers: &[WindowNumber]) {
        let windows = numbers.iter().map(|number| *self.live[number].position()).collect();
        let position = Position { windows, slots: self.attempt.snapshots() };
        let solution =
            solve_from(self.level, &position, numbers.len(), &mut Meter::new(&Budget::default())).solved();
        let Some(solution) = solution.filter(|solution| usize::from(solution.score.windows) == numbers.len())
        else {
            return;
        };
        let (mut number, wins) = (numbers[0], self.wins.len());
        for turn in solution.turns {
            match turn {
                Turn::Window(index) => number = numbers[index],
                Turn::Move(mv) => self.command(number, Command::Move(mv)),
            }
        }
        assert_eq!(self.wins.len(), wins + 1);
    }
}

/// For each run, its window's number and its count of acts.
type Runs = BTreeMap<u64, (WindowNumber, u32)>;

fn score_of(runs: &Runs) -> Score {
    let numbers: BTreeSet<WindowNumber> = runs.values().map(|(number, _)| *number).collect();
    Score { windows: numbers.len() as u8, acts: runs.values().map(|(_, acts)| acts).sum() }
}

fn built_in_room(id: &str) -> Level {
    parse_room(&crate::format::level::write(&built_in::find(id).unwrap().level))
}

/// Rooms with one window and with two, with one slot and with several.
fn any_game() -> impl Strategy<Value = (&'static str, Vec<(Index, Play)>)> {
    let ids = [
        "two-buttons",
        "two-buttons",
        "one-button",
        "out-of-step",
        "safe-keeping",
        "pass-it-on",
        "spare-slot",
    ];
    (select(ids.to_vec()), vec((any::<Index>(), any_play()), 0..70))
}

#[test]
fn no_win_scores_fewer_windows_than_the_room_needs_or_less_than_par() {
    let (mut at_par, mut comebacks) = (0, Vec::new());
    let mut pars = BTreeMap::new();
    check_property(200, any_game(), |(id, plays)| {
        let level = built_in_room(id);
        let par = *pars
            .entry(id)
            .or_insert_with(|| solve(&level, &mut Meter::new(&Budget::default())).solved().unwrap().score);
        let mut world = World::new(&level);
        let mut wins = Vec::new();
        for (which, play) in plays {
            world.play(which, play);
            // Random play seldom wins, so the solver makes the most of every position that it comes to.
            let live = Vec::from_iter(world.live.keys().copied());
            for numbers in live.chunks(1).chain(live.windows(2)) {
                let mut finished = world.clone();
                finished.finish_with(numbers);
                wins.extend(finished.wins);
            }
        }
        assert!(wins.iter().all(|score| *score >= par), "{:?} beats {par:?}", wins.iter().min());
        at_par += usize::from(par.windows > 1 && wins.contains(&par));
        comebacks.extend(world.comebacks);
    });
    assert!(at_par > 15, "only {at_par} games in two windows came to par");
    for kind in [Resumption::AsParked, Resumption::WithoutLastSave, Resumption::Ended, Resumption::OutOfStep]
    {
        assert!(comebacks.contains(&kind), "{kind:?} never happened");
    }
}

#[test]
fn every_window_and_slot_is_as_the_moves_that_stand_would_leave_it() {
    let mut stopped_undos = 0;
    check_property(2000, any_game(), |(id, plays)| {
        let level = built_in_room(id);
        let mut world = World::new(&level);
        for (which, play) in plays {
            world.play(which, play);
            let (windows, slots) = world.by_the_rules();
            assert_eq!(world.attempt.snapshots(), slots);
            for window in world.live.values() {
                let (position, runs) = &windows[&window.id.0];
                let acts = window.now().saved.acts() + window.now().unsaved;
                assert_eq!((window.position(), acts), (position, score_of(runs).acts));
            }
        }
        stopped_undos +=
            world.refusals.iter().filter(|why| matches!(why, Refusal::SaveIsTouched { .. })).count();
    });
    assert!(stopped_undos > 100, "{stopped_undos}");
}

#[test]
fn restarts_do_not_make_a_slot_grow() {
    let level = built_in_room("spare-slot");
    let (one, two) = (WindowNumber(1), WindowNumber(2));
    let (restart, load, save) = (Move::Restart, Move::Load(0), Move::Save(0));
    let rounds: [&[(WindowNumber, Move)]; 4] = [
        &[(one, restart), (one, load), (one, save)],
        &[(one, restart), (one, Move::ToggleColor), (one, save)],
        &[(one, restart), (one, Move::Save(1)), (one, load), (one, save)],
        &[(two, restart), (two, Move::Save(1)), (one, Move::Load(1)), (one, save)],
    ];
    for round in rounds {
        let mut world = World::new(&level);
        world.open();
        world.command(one, Command::Move(save));
        for (number, mv) in round.repeat(100) {
            world.command(number, Command::Move(mv));
        }
        let tally = &world.attempt.slots[0].as_ref().unwrap().tally;
        let acts = 1 + 100
            * round.iter().filter(|(_, mv)| matches!(mv, Move::Save(_) | Move::Load(_))).count() as u32;
        assert!(tally.acts() == acts && tally.spans().count() <= 2, "{round:?}: {tally:?}");
    }
}

#[test]
fn help_lasts_through_a_start_over_and_ends_with_the_win() {
    let level = parse_room(r#"(title: "", map: ["@+"])"#);
    let mut attempt = Attempt { helped: true, ..Attempt::default() };
    let window = |attempt: &Attempt| PlayedWindow::new(&level, attempt.id, WindowId(1), WindowNumber(1));
    attempt.apply(&level, &window(&attempt), Command::StartOver).unwrap();
    for expected in [true, false] {
        let won = attempt.apply(
            &level,
            &window(&attempt),
            Command::Move(Move::Use(crate::games::grid::Dir::Right)),
        );
        assert!(matches!(won, Ok(Outcome::Won { helped, .. }) if helped == expected));
    }
}
