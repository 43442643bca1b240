//! The game, as one reader of lines has it.

use std::path::Path;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use super::typed::{self, Typed, Words};
use crate::error::{Error, Result};
use crate::format::{self, code};
use crate::output::say;
use crate::play::demo::Demo;
use crate::play::journey::{Journey, Place};
use crate::play::map::MapPlay;
use crate::play::request::{Meaning, Request};
use crate::play::resume::room_to_follow;
use crate::play::visit::Context;
use crate::play::{self, guest};
use crate::settings::action::Action;
use crate::store::claims::Neighbor;
use crate::store::entry::{Entry, Pack, Source};
use crate::store::{built_in, lookup};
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
    game: Box<dyn Narrated>,
    /// A folder that was named on the command line.
    pack: Option<Pack>,
    neighbors: Vec<Neighbor>,
    inputs: Receiver<Input>,
    /// What is waiting for a yes.
    asking: Option<Request>,
}

/// `from` is the level that the player is leaving.
fn open(entry: Entry, from: Option<&Entry>, context: &Context) -> Box<dyn Narrated> {
    match (entry.source == Source::Map).then(|| MapPlay::open(context, from)).flatten() {
        Some(map) => Box::new(map),
        None => play::open!(entry, context => dyn Narrated),
    }
}

impl Reader {
    pub fn open(entry: Entry, pack: Option<Pack>, context: Context, inputs: Receiver<Input>) -> Self {
        let game = open(entry, None, &context);
        let reader = Self { context, game, pack, neighbors: Vec::new(), inputs, asking: None };
        reader.introduce();
        reader
    }

    pub fn next_input(&mut self, deadline: Option<Instant>) -> Input {
        let input = match deadline {
            Some(deadline) => {
                self.inputs.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            }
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
        self.game.repair();
    }

    pub fn catch_up(&mut self) {
        self.neighbors = self.context.store.neighbors(&self.neighbors);
        self.game.catch_up(&self.neighbors);
        self.tell();
    }

    /// Keeps the window first, since a closed pipe ends the process at the next line.
    fn tell(&mut self) {
        self.game.keep();
        notices::take(&self.context.store).into_iter().for_each(say);
        let mut log = Log::default();
        self.game.tell(&Voice::Words, &mut log);
        log.lines().for_each(|line| say(&line.text));
    }

    fn introduce(&self) {
        let entry = &self.game.visit().entry;
        let par = entry.level.par().map_or(String::new(), |par| format!(" Par {}.", par.acts));
        say(format!("{}: {}.{par} {}", entry.level.game().title(), entry.name(), entry.level.about().note)
            .trim_end());
        self.game.survey().into_iter().for_each(say);
    }

    fn go_to(&mut self, entry: Result<Entry>) {
        let is_here = |entry: &Entry| format::fingerprint(&entry.level) == self.game.visit().fingerprint;
        let admit = |entry| {
            if is_here(&entry) {
                Ok(entry)
            } else {
                guest::admit(&entry, &self.context.store).map(|()| entry)
            }
        };
        match entry.and_then(admit) {
            Ok(entry) if is_here(&entry) => self.game.play_again(),
            Ok(entry) => self.game = open(entry, Some(&self.game.visit().entry), &self.context),
            Err(error) => return say(capitalize(&error.to_string())),
        }
        self.introduce();
    }

    fn next(&mut self) {
        let (store, visit) = (&self.context.store, self.game.visit());
        if visit.follows_the_host() {
            let waiting =
                || Error::new("the host has not opened another room yet. Type next when they have.");
            return self.go_to(
                guest::hosts_level(&self.neighbors).ok_or_else(waiting).and_then(lookup::from_bookmark),
            );
        }
        // A copy of this level would only be this level again.
        let following = |pack: &Pack, entry: &Entry| {
            let mut rest = pack.entries().skip_while(|other| *other != entry);
            rest.find(|other| format::fingerprint(&other.level) != visit.fingerprint).cloned()
        };
        let in_own_pack = || store.pack_with(&visit.entry).and_then(|(pack, entry)| following(&pack, &entry));
        match self.pack.as_ref().and_then(|pack| following(pack, &visit.entry)).or_else(in_own_pack) {
            Some(entry) => self.go_to(Ok(entry)),
            None => self.go_on(Journey::read(store).after(visit)),
        }
    }

    fn go_on(&mut self, place: Option<Place>) {
        match place {
            Some(Place::Level(entry)) => self.go_to(Ok(entry.clone())),
            Some(Place::Ending) => self.end(),
            None => say("No level follows this one. Type levels to list them."),
        }
    }

    /// Tells the ending, and leaves the player on the map beside the door that follows it.
    fn end(&mut self) {
        let journey = Journey::read(&self.context.store);
        for page in Page::ALL {
            say(format!("{}. {}", page.title(), page.paragraphs(&journey).join(" ")));
        }
        if self.context.store.is_guest() {
            return;
        }
        if self.game.visit().entry.source != Source::Map
            && let Some(map) = MapPlay::open(&self.context, built_in::last_room())
        {
            self.game = Box::new(map);
        }
        say("Type next to go to it.");
    }

    pub fn obey(&mut self, line: &str) -> Flow {
        if let Some(level) = typed::level_to_play(line) {
            self.go_to(self.context.store.resolve_to_play(Path::new(level)));
            return Flow::Go;
        }
        let mut words = Words::of(line);
        while !words.is_empty() {
            self.catch_up();
            if let Some(request) = self.asking.take() {
                if words.answer() {
                    self.game.act(request)
                } else {
                    say("Not started over.")
                }
                continue;
            }
            match words.take(&*self.game) {
                Some(Typed::Request(Request::Action(Action::Quit))) => return Flow::Quit,
                Some(Typed::Request(request)) => self.request(request),
                Some(Typed::Look) => self.game.survey().into_iter().for_each(say),
                Some(Typed::Rules) => self.game.lesson().rules.iter().for_each(say),
                Some(Typed::Legend) => self.game.lesson().legend.into_iter().for_each(say),
                Some(Typed::Next) => self.next(),
                Some(Typed::Levels) => {
                    let store = &self.context.store;
                    levels::list(&store.progress(), &store.packs()).into_iter().for_each(say);
                }
                Some(Typed::Unknown { word, likely }) => {
                    let fix = likely.map_or("Type help for the words.".to_owned(), |word| {
                        format!("Did you mean {word}?")
                    });
                    say(format!("I do not know {}. {fix}", quote(&word)));
                    break;
                }
                None => {}
            }
        }
        Flow::Go
    }

    fn request(&mut self, request: Request) {
        let visit = self.game.visit();
        let is_won = visit.victory.is_some();
        match request {
            Request::Action(action) if visit.store().is_guest() && !action.is_for_guests() => {
                say("A guest can only play.")
            }
            Request::Action(Action::Help) => say(typed::help(self.game.lesson().words)),
            Request::Action(Action::Map) => self.go_on(Place::map()),
            Request::Action(Action::Share | Action::Watch) if visit.entry.source == Source::Map => {
                say("The map has no code and no solution. Its rooms have.")
            }
            Request::Action(Action::NextWorld | Action::PreviousWorld)
                if visit.entry.source != Source::Map =>
            {
                say("That is for the map. Type map to go there.")
            }
            Request::Action(Action::Edit | Action::Library) => {
                say("That has no plain mode. Level files are text, and `salo pack` looks after packs.")
            }
            Request::Action(Action::Keep) if visit.entry.id().is_some() => {
                say("This level is built in, so it stays.")
            }
            Request::Action(Action::Keep) => say(levels::kept(
                &visit.store().library().and_then(|library| library.keep(&visit.entry.level)),
            )),
            Request::Action(Action::Share) => say(code::encode(&visit.entry.level)),
            Request::Action(Action::Follow) => {
                let room = room_to_follow(&self.neighbors, Some(visit.fingerprint));
                self.go_to(
                    room.ok_or_else(|| Error::new("no other salo is in another room."))
                        .and_then(lookup::from_bookmark),
                );
            }
            Request::Action(Action::Watch) => self.watch(),
            Request::Action(Action::Restart) if is_won => self.go_to(Ok(visit.entry.clone())),
            _ if is_won => say("This level is solved. Type next, restart or quit."),
            _ => match self.game.meaning(request) {
                Meaning::Final => {
                    self.asking = Some(request);
                    say("This empties the room's slots and restarts all its windows. Type yes to go on.");
                }
                Meaning::Leads(place) => self.go_on(Some(place)),
                Meaning::Something | Meaning::Nothing => self.act(request),
            },
        }
    }

    fn watch(&mut self) {
        self.game.add_help();
        let level = self.game.visit().entry.level.clone();
        let mut demo = Demo::new(&level, None, &self.context);
        while demo.is_searching() {
            self.wait();
            demo.poll();
        }
        match demo {
            Demo::Moves(solution) => say(moves::spoken(&level, solution, &Voice::Words)),
            _ => say(moves::NO_SOLUTION),
        }
    }

    /// Makes a move, and tells what a screen would only have shown.
    fn act(&mut self, request: Request) {
        let before = self.game.whereabouts();
        self.game.act(request);
        while self.game.is_thinking() {
            self.wait();
            self.catch_up();
        }
        self.tell();
        let (visit, now) = (self.game.visit(), self.game.whereabouts());
        if let Some(victory) = &visit.victory {
            say(format!("{} Type next, restart or quit.", wins::verdict(victory, visit)));
            let journey = Journey::read(visit.store());
            let milestone = journey.after(visit).and_then(|next| wins::milestone(visit, next, &journey));
            wins::daily_result(visit).or(milestone).into_iter().for_each(say);
        } else if now != before {
            say(now);
        }
    }
}
