//! Carries out typed lines in the game in play, and prints what happened.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use super::parser::{self, Instruction, Parser};
use crate::format::code;
use crate::games::salo::filter::RoomFilter;
use crate::output::print_line;
use crate::play;
use crate::play::context::Context;
use crate::play::demo::SolutionDemo;
use crate::play::hop::RecentRooms;
use crate::play::journey::Journey;
use crate::play::request::Request;
use crate::play::session::{Playlist, Question, Session, SessionReply};
use crate::play::world_map::WorldMapPlay;
use crate::settings::action::Action;
use crate::store::entry::{LevelEntry, LevelSource, Pack};
use crate::store::typed_path;
use crate::store::window_locks::Neighbor;
use crate::text::quote;
use crate::words::log::Log;
use crate::words::voice::Voice;
use crate::words::{NarratedPlay, levels, moves, notices, wins, world_end};

/// The state of plain mode. Its methods for changing level are in `navigation.rs`.
pub struct Interpreter {
    pub(super) context: Context,
    pub(super) session: Session<dyn NarratedPlay>,
    /// What other processes were playing at the last [`Self::catch_up`].
    pub(super) neighbors: Vec<Neighbor>,
    pub(super) recent_rooms: RecentRooms,
    inputs: Receiver<Input>,
}

/// Something that the main loop waits for.
pub enum Input {
    Line(String),
    /// A search has finished, a file has changed or a timeout has passed, so there may be something to report.
    Wake,
    /// Standard input has ended.
    End,
}

/// Whether the game goes on after a line.
#[derive(PartialEq, Eq)]
pub enum Flow {
    Continue,
    Quit,
}

impl Interpreter {
    /// Opens `entry` and describes it. If there is a `pack`, `next` goes through its levels.
    pub fn start(entry: LevelEntry, pack: Option<Pack>, context: Context, inputs: Receiver<Input>) -> Self {
        let playlist = pack.map_or(Playlist::Campaign, |pack| Playlist::Pack(pack.into()));
        let mut recent_rooms = RecentRooms::default();
        recent_rooms.record(&entry, false);
        let session = open_session(entry, playlist, None, &context);
        let interpreter = Self { context, session, neighbors: Vec::new(), recent_rooms, inputs };
        interpreter.print_introduction();
        interpreter
    }

    /// Waits for the next input. Returns [`Input::Wake`] if `timeout` passes first.
    pub fn next_input(&self, timeout: Option<Duration>) -> Input {
        match timeout {
            Some(timeout) => self.inputs.recv_timeout(timeout).unwrap_or(Input::Wake),
            None => self.inputs.recv().unwrap_or(Input::Wake),
        }
    }

    /// Has the game restore its files, if they have been deleted or replaced.
    pub fn restore_files(&mut self) {
        self.session.game.restore_files();
    }

    /// Updates the game with the changes made by other processes and the results of finished searches, and prints
    /// the resulting events.
    pub fn catch_up(&mut self) {
        self.neighbors = self.context.store.window_locks.updated_neighbors(&self.neighbors);
        self.session.game.catch_up(&self.neighbors);
        self.print_events();
    }

    /// Carries out the instructions on `line` in order, and stops at the first that is unknown or impossible.
    pub fn run_line(&mut self, line: &str) -> Flow {
        if let Some(level) = parser::argument_of("play", line) {
            self.decline_question();
            self.go_to_or_report(self.context.store.library.resolve_to_play(&typed_path::from_prompt(level)));
            return Flow::Continue;
        }

        if let Some(filter) = parser::argument_of("find", line) {
            self.decline_question();
            self.print_matching_rooms(&RoomFilter::parse(filter));
            return Flow::Continue;
        }

        let mut parser = Parser::new(line);
        while !parser.is_at_end() {
            self.catch_up();
            if self.session.question().is_some() {
                if parser.next_is_yes() {
                    self.session.confirm();
                } else {
                    self.decline_question();
                }
                continue;
            }

            let Some(instruction) = parser.next_instruction(&*self.session.game) else { break };
            match instruction {
                Instruction::Request(Request::Action(Action::Quit)) => return Flow::Quit,
                Instruction::Request(Request::Action(action)) => self.handle_action(action),
                Instruction::Request(request) => self.play_unless_won(request),
                Instruction::Look => self.print_level(),
                Instruction::Rules => self.session.game.lesson().rules.iter().for_each(print_line),
                Instruction::Next => self.go_to_next_level(),
                Instruction::Levels => self.print_level_list(),
                Instruction::Impossible(reason) => {
                    print_line(reason);
                    break;
                }
                Instruction::Unknown { word, suggestion } => {
                    print_unknown_word(&word, suggestion);
                    break;
                }
            }
        }
        Flow::Continue
    }

    /// Answers no to the open question, if there is one. Plain mode only ever asks whether to start over.
    fn decline_question(&mut self) {
        if self.session.question().is_some() {
            self.session.cancel();
            print_line("Not started over.");
        }
    }

    /// Carries out an action that is the front end's job, and passes any other to the game.
    fn handle_action(&mut self, action: Action) {
        let visit = self.session.game.visit();
        if !visit.store().policy.allows(action) {
            print_line("A guest can only play.");
            return;
        }

        let is_on_map = visit.entry.source == LevelSource::WorldMap;
        match action {
            Action::Help => print_line(parser::help_text(self.session.game.lesson().input_words)),
            Action::Legend => self.session.game.lesson().legend.into_iter().for_each(print_line),
            // The description of a level says what each load would do.
            Action::Peek => self.print_level(),
            Action::Log => print_line("Every line of the log is printed as it happens."),
            Action::WorldMap => self.go_to_map(),
            Action::Share | Action::Watch if is_on_map => {
                print_line("The map has no code and no solution. Its rooms have.");
            }
            Action::NextWorld | Action::PreviousWorld if !is_on_map => {
                print_line("That is for the map. Type map to go there.");
            }
            Action::Edit | Action::Library => {
                print_line(
                    "That has no plain mode. Level files are text, and `salo pack` looks after packs.",
                );
            }
            Action::AddToLibrary => self.add_to_library(),
            Action::Share => print_line(code::encode(&visit.entry.level)),
            Action::Hop => self.hop(),
            Action::Follow => self.join_other_process(),
            Action::Watch => self.play(action.into()),
            Action::Restart if self.session.is_won() => self.go_to(visit.entry.clone()),
            _ => self.play_unless_won(action.into()),
        }
    }

    /// Adds the level in play to the player's own levels.
    fn add_to_library(&self) {
        let visit = self.session.game.visit();
        if visit.entry.id().is_some() {
            print_line("This level is built in, so it stays.");
            return;
        }
        let added = visit.store().library.lock().and_then(|library| library.add_level(&visit.entry.level));
        print_line(levels::describe_added_level(&added));
    }

    fn play_unless_won(&mut self, request: Request) {
        if self.session.is_won() {
            print_line("This level is solved. Type next, restart or quit.");
        } else {
            self.play(request);
        }
    }

    /// Passes `request` to the session, and acts on its reply.
    fn play(&mut self, request: Request) {
        let old_position = self.session.game.describe_position();
        let mut reply = self.session.handle(request);
        // The session asks before it shows a solution, in case a key was hit by accident. A word is typed on purpose.
        if reply == SessionReply::Ask(Question::Watch) {
            reply = self.session.confirm();
        }

        match reply {
            SessionReply::Ask(_) => {
                print_line("This empties the room's slots and restarts all its windows. Type yes to go on.");
            }
            SessionReply::GoTo(place) => self.go_to_place(place),
            SessionReply::ShowSolution => self.print_solution(),
            SessionReply::Handled | SessionReply::EditCopy => self.print_outcome(&old_position),
        }
    }

    /// Blocks until a background search may have finished, so that a script's lines are answered in order.
    ///
    /// The input that this discards is never a line, because the reader thread waits until the current line is done.
    fn wait_for_wake(&self) {
        let _ = self.inputs.recv();
    }

    fn print_solution(&self) {
        let entry = &self.session.game.visit().entry;
        let mut demo = SolutionDemo::new(entry, None, &self.context);
        while demo.is_searching() {
            self.wait_for_wake();
            demo.poll();
        }
        match demo {
            SolutionDemo::Steps(steps) => moves::describe_demo(entry, steps).into_iter().for_each(print_line),
            _ => print_line(moves::NO_SOLUTION),
        }
    }

    /// Prints the events that a request caused. Then prints the win if there is one, or else the player's position
    /// if it differs from `old_position`.
    fn print_outcome(&mut self, old_position: &str) {
        while self.session.game.is_searching_for_hint() {
            self.wait_for_wake();
            self.catch_up();
        }
        self.print_events();

        let visit = self.session.game.visit();
        let position = self.session.game.describe_position();
        if let Some(victory) = &visit.victory {
            print_line(format!("{} Type next, restart or quit.", wins::compare_with_par(victory, visit)));
            let journey = Journey::read(visit.store());
            let milestone =
                journey.next_place(visit).and_then(|next| wins::describe_milestone(visit, next, &journey));
            if let Some(line) = wins::daily_result(visit).or(milestone) {
                print_line(line);
            }
            if let Some(end) = journey.world_end(visit) {
                print_line(format!(
                    "{}. {}",
                    world_end::title(end),
                    world_end::paragraphs(end, &journey).join(" ")
                ));
            }
        } else if position != old_position {
            print_line(position);
        }
    }

    /// Prints the notices and the game's events that have not been printed yet.
    fn print_events(&mut self) {
        // Write the game's files before printing, because printing to a closed pipe ends the process.
        self.session.game.write_files();
        notices::drain_messages(&self.context.store).into_iter().for_each(print_line);

        let mut log = Log::default();
        self.session.game.log_events(&Voice::Words, &mut log);
        for line in log.lines() {
            print_line(&line.text);
        }
    }

    /// Prints the level's name, par and note, and then describes it.
    pub(super) fn print_introduction(&self) {
        let entry = &self.session.game.visit().entry;
        let level = &entry.level;
        let par = level.par().map_or(String::new(), |par| format!(" Par {}.", par.acts));
        let heading = format!("{}: {}.{par} {}", level.game().title(), entry.name(), level.about().note);
        print_line(heading.trim_end());
        self.print_level();
    }

    fn print_level(&self) {
        self.session.game.describe_level().into_iter().for_each(print_line);
    }

    fn print_matching_rooms(&self, filter: &RoomFilter) {
        let lines = levels::list_matching(filter, &Journey::read(&self.context.store));
        if lines.is_empty() {
            print_line("No room has that.");
        }
        lines.into_iter().for_each(print_line);
    }

    fn print_level_list(&self) {
        let store = &self.context.store;
        levels::list_with_progress(&Journey::read(store), &store.library.packs())
            .into_iter()
            .for_each(print_line);
    }
}

/// Starts a session in `entry`. `previous` is the level that the player is leaving, which decides where they
/// stand if `entry` is the map.
pub(super) fn open_session(
    entry: LevelEntry,
    playlist: Playlist,
    previous: Option<&LevelEntry>,
    context: &Context,
) -> Session<dyn NarratedPlay> {
    if entry.source == LevelSource::WorldMap
        && let Some(map) = WorldMapPlay::open(context, previous)
    {
        return Session::new(Box::new(map), playlist);
    }
    Session::new(play::open!(entry, context => dyn NarratedPlay), playlist)
}

fn print_unknown_word(word: &str, suggestion: Option<&str>) {
    let advice = match suggestion {
        Some(suggestion) => format!("Did you mean {suggestion}?"),
        None => "Type help for the words.".to_owned(),
    };
    print_line(format!("I do not know {}. {advice}", quote(word)));
}
