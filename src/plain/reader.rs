//! The game, as one reader of lines has it.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use super::typed::{self, Typed, Words};
use crate::error::{Error, Result};
use crate::format::{self, code};
use crate::output::print_line;
use crate::play::context::Context;
use crate::play::demo::Demo;
use crate::play::journey::{Journey, Place};
use crate::play::map::MapPlay;
use crate::play::request::Request;
use crate::play::resume::room_to_follow;
use crate::play::session::{Next, Question, Reply, Sequel, Session};
use crate::play::{self, guest};
use crate::settings::action::Action;
use crate::store::claims::Neighbor;
use crate::store::entry::{Entry, Pack, Source};
use crate::store::{built_in, lookup, typed_path};
use crate::text::{capitalize, quote};
use crate::words::ending::Page;
use crate::words::log::Log;
use crate::words::voice::Voice;
use crate::words::{Narrated, levels, moves, notices, wins};

pub enum Input {
    Line(String),
    Wake,
    End,
}

#[derive(PartialEq, Eq)]
pub enum Flow {
    Go,
    Quit,
}

pub struct Reader {
    context: Context,
    session: Session<dyn Narrated>,
    neighbors: Vec<Neighbor>,
    inputs: Receiver<Input>,
}

/// `from` is the level that the player is leaving.
fn open(entry: Entry, sequel: Sequel, from: Option<&Entry>, context: &Context) -> Session<dyn Narrated> {
    let game = match (entry.source == Source::Map).then(|| MapPlay::open(context, from)).flatten() {
        Some(map) => Box::new(map),
        None => play::open!(entry, context => dyn Narrated),
    };
    Session::new(game, sequel)
}

impl Reader {
    pub fn open(entry: Entry, pack: Option<Pack>, context: Context, inputs: Receiver<Input>) -> Self {
        let sequel = pack.map_or(Sequel::Campaign, |pack| Sequel::Pack(pack.into()));
        let session = open(entry, sequel, None, &context);
        let reader = Self { context, session, neighbors: Vec::new(), inputs };
        reader.introduce();
        reader
    }

    pub fn next_input(&mut self, timeout: Option<Duration>) -> Input {
        let input = match timeout {
            Some(timeout) => self.inputs.recv_timeout(timeout).ok(),
            None => self.inputs.recv().ok(),
        };
        input.unwrap_or(Input::Wake)
    }

    /// Waits for a search, so that a script's lines are answered in order. Only a wake can come,
    /// since the next line is not read until this one is done.
    fn wait(&self) {
        let _ = self.inputs.recv();
    }

    pub fn repair(&mut self) {
        self.session.game.repair();
    }

    pub fn catch_up(&mut self) {
        self.neighbors = self.context.store.claims.updated_neighbors(&self.neighbors);
        self.session.game.catch_up(&self.neighbors);
        self.tell();
    }

    /// Keeps the window first, since a closed pipe ends the process at the next line.
    fn tell(&mut self) {
        self.session.game.write_files();
        notices::take(&self.context.store).into_iter().for_each(print_line);
        let mut log = Log::default();
        self.session.game.log_events(&Voice::Words, &mut log);
        log.lines().for_each(|line| print_line(&line.text));
    }

    fn introduce(&self) {
        let entry = &self.session.game.visit().entry;
        let par = entry.level.par().map_or(String::new(), |par| format!(" Par {}.", par.acts));
        print_line(
            format!("{}: {}.{par} {}", entry.level.game().title(), entry.name(), entry.level.about().note)
                .trim_end(),
        );
        self.session.game.describe_level().into_iter().for_each(print_line);
    }

    fn go_to(&mut self, entry: Result<Entry>) {
        let here = self.session.game.visit().room;
        let is_here = |entry: &Entry| guest::room_for(&entry.level, &self.context.store) == here;
        let admit = |entry: Entry| {
            if format::fingerprint(&entry.level) == here.level {
                Ok(entry)
            } else {
                guest::check_may_open(&entry, &self.context.store).map(|()| entry)
            }
        };
        match entry.map(|entry| self.context.store.library.reload(entry)).and_then(admit) {
            Ok(entry) if is_here(&entry) => self.session.game.play_again(),
            Ok(entry) => {
                let sequel = match std::mem::take(&mut self.session.sequel) {
                    Sequel::Pack(pack) if pack.holds(&entry) => Sequel::Pack(pack),
                    _ => Sequel::Campaign,
                };
                self.session = open(entry, sequel, Some(&self.session.game.visit().entry), &self.context);
            }
            Err(error) => return print_line(capitalize(&error.to_string())),
        }
        self.introduce();
    }

    fn next(&mut self) {
        match self.session.next() {
            Next::WithTheHost => {
                let waiting =
                    || Error::new("the host has not opened another room yet. Type next when they have.");
                self.go_to(
                    guest::hosts_level(&self.neighbors).ok_or_else(waiting).and_then(lookup::from_bookmark),
                );
            }
            Next::Place(place) => self.go_to_place(place),
            Next::InPack(entry) if let Some(entry) = self.past_copies(&entry) => self.go_to(Ok(entry)),
            _ => print_line("No level follows this one. Type levels to list them."),
        }
    }

    /// Going to a copy of the level in play only plays this one again, so `next` would never get past it.
    fn past_copies(&self, next: &Entry) -> Option<Entry> {
        let Sequel::Pack(pack) = &self.session.sequel else { return None };
        let mut rest = pack.entries().skip_while(|other| *other != next);
        rest.find(|other| format::fingerprint(&other.level) != self.session.game.visit().fingerprint).cloned()
    }

    fn go_to_place(&mut self, place: Place) {
        match place {
            Place::Level(entry) => self.go_to(Ok(entry.clone())),
            Place::Ending => self.end(),
        }
    }

    /// Tells the ending, and leaves the player on the map beside the door that follows it.
    fn end(&mut self) {
        let journey = Journey::read(&self.context.store);
        for page in Page::ALL {
            print_line(format!("{}. {}", page.title(), page.paragraphs(&journey).join(" ")));
        }
        if !self.context.store.policy.may_open_any_level {
            return;
        }
        if self.session.game.visit().entry.source != Source::Map
            && let Some(map) = MapPlay::open(&self.context, built_in::final_room())
        {
            self.session = Session::new(Box::new(map), Sequel::Campaign);
        }
        print_line("Type next to go to it.");
    }

    pub fn obey(&mut self, line: &str) -> Flow {
        if let Some(level) = typed::level_to_play(line) {
            self.answer(false);
            self.go_to(self.context.store.library.resolve_to_play(&typed_path::from_prompt(level)));
            return Flow::Go;
        }
        let mut words = Words::of(line);
        while !words.is_empty() {
            self.catch_up();
            if self.session.question().is_some() {
                self.answer(words.answer());
                continue;
            }
            match words.take(&*self.session.game) {
                Some(Typed::Request(Request::Action(Action::Quit))) => return Flow::Quit,
                Some(Typed::Request(request)) => self.request(request),
                Some(Typed::Look) => self.session.game.describe_level().into_iter().for_each(print_line),
                Some(Typed::Rules) => self.session.game.lesson().rules.iter().for_each(print_line),
                Some(Typed::Legend) => self.session.game.lesson().legend.into_iter().for_each(print_line),
                Some(Typed::Next) => self.next(),
                Some(Typed::Levels) => {
                    let store = &self.context.store;
                    levels::list(&store.progress.read(), &store.library.packs())
                        .into_iter()
                        .for_each(print_line);
                }
                Some(Typed::Impossible(why)) => {
                    print_line(why);
                    break;
                }
                Some(Typed::Unknown { word, likely }) => {
                    let fix = likely.map_or("Type help for the words.".to_owned(), |word| {
                        format!("Did you mean {word}?")
                    });
                    print_line(format!("I do not know {}. {fix}", quote(&word)));
                    break;
                }
                None => {}
            }
        }
        Flow::Go
    }

    /// The only question here is whether to start over.
    fn answer(&mut self, is_yes: bool) {
        if is_yes {
            self.session.say_yes();
        } else if self.session.question().is_some() {
            self.session.say_no();
            print_line("Not started over.");
        }
    }

    fn request(&mut self, request: Request) {
        let visit = self.session.game.visit();
        match request {
            Request::Action(action) if !visit.store().policy.allows(action) => {
                print_line("A guest can only play.")
            }
            Request::Action(Action::Help) => print_line(typed::help(self.session.game.lesson().words)),
            Request::Action(Action::Map) => Place::map().into_iter().for_each(|map| self.go_to_place(map)),
            Request::Action(Action::Share | Action::Watch) if visit.entry.source == Source::Map => {
                print_line("The map has no code and no solution. Its rooms have.")
            }
            Request::Action(Action::NextWorld | Action::PreviousWorld)
                if visit.entry.source != Source::Map =>
            {
                print_line("That is for the map. Type map to go there.")
            }
            Request::Action(Action::Edit | Action::Library) => {
                print_line("That has no plain mode. Level files are text, and `salo pack` looks after packs.")
            }
            Request::Action(Action::Keep) if visit.entry.id().is_some() => {
                print_line("This level is built in, so it stays.")
            }
            Request::Action(Action::Keep) => print_line(levels::kept(
                &visit.store().library.lock().and_then(|library| library.add_level(&visit.entry.level)),
            )),
            Request::Action(Action::Share) => print_line(code::encode(&visit.entry.level)),
            Request::Action(Action::Follow) => {
                let room = room_to_follow(&self.neighbors, Some(visit));
                self.go_to(
                    room.ok_or_else(|| Error::new("no other salo is in another room."))
                        .and_then(lookup::from_bookmark),
                );
            }
            Request::Action(Action::Watch) => self.play(request),
            Request::Action(Action::Restart) if self.session.is_won() => self.go_to(Ok(visit.entry.clone())),
            _ if self.session.is_won() => print_line("This level is solved. Type next, restart or quit."),
            _ => self.play(request),
        }
    }

    fn play(&mut self, request: Request) {
        let before = self.session.game.describe_position();
        let mut reply = self.session.request(request);
        // A key can be pressed by accident, but a word is typed on purpose.
        if reply == Reply::Ask(Question::Watch) {
            reply = self.session.say_yes();
        }
        match reply {
            Reply::Ask(_) => {
                print_line("This empties the room's slots and restarts all its windows. Type yes to go on.")
            }
            Reply::GoTo(place) => self.go_to_place(place),
            Reply::ShowSolution => self.show_solution(),
            Reply::Played | Reply::EditCopy => self.tell_of_move(&before),
        }
    }

    fn show_solution(&mut self) {
        let level = self.session.game.visit().entry.level.clone();
        let mut demo = Demo::new(&level, None, &self.context);
        while demo.is_searching() {
            self.wait();
            demo.poll();
        }
        match demo {
            Demo::Moves(solution) => print_line(moves::spoken(&level, solution, &Voice::Words)),
            _ => print_line(moves::NO_SOLUTION),
        }
    }

    /// Tells what a screen would only have shown. `before` is where the player was.
    fn tell_of_move(&mut self, before: &str) {
        while self.session.game.is_thinking() {
            self.wait();
            self.catch_up();
        }
        self.tell();
        let (visit, now) = (self.session.game.visit(), self.session.game.describe_position());
        if let Some(victory) = &visit.victory {
            print_line(format!("{} Type next, restart or quit.", wins::verdict(victory, visit)));
            let journey = Journey::read(visit.store());
            let milestone = journey.after(visit).and_then(|next| wins::milestone(visit, next, &journey));
            wins::daily_result(visit).or(milestone).into_iter().for_each(print_line);
        } else if now != before {
            print_line(now);
        }
    }
}
