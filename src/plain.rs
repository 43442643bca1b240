//! `--plain`: both games by lines of words, for screen readers and scripts.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use crate::cli::levels;
use crate::cli::output::say;
use crate::error::{Error, Result};
use crate::format::{self, code};
use crate::games::Game;
use crate::games::grid::Dir;
use crate::games::salo::moves::Turn;
use crate::games::salo::rules::Move;
use crate::play::demo::Demo;
use crate::play::log::{Log, Voice};
use crate::play::salo::words::slot_name;
use crate::play::upkeep::{self, Upkeep};
use crate::play::{Context, Play, Shelf, Table, daily, room_to_follow, windup};
use crate::settings::action::{ACTIONS, Action};
use crate::store::Store;
use crate::store::built_in;
use crate::store::entry::Entry;
use crate::store::lookup;
use crate::store::presence::Neighbor;
use crate::text::{capitalize, closest, quote};

const HELP: &str = "Type one or more of these on a line. Moves: left, right, up, down, use, use left, color, save, load, \
    save 2, load 2, slot 2, undo, redo, restart, start over. Windows: new window, next window, close window, follow. \
    Others: look, hint, watch, share, next, levels, play LEVEL, help, quit.";

/// The longest line that is read as one. It holds any share code that a person would paste.
const MAX_LINE: u64 = 1 << 20;

enum Event {
    Line(String),
    Wake,
    End,
}

/// The game, as one reader of lines has it.
struct Reader {
    context: Context,
    play: Play,
    shelf: Shelf,
    neighbors: Vec<Neighbor>,
    events: Receiver<Event>,
    /// Lines that came while a search was being waited for.
    held: VecDeque<Event>,
    /// Start over has been asked for, and needs a yes.
    asking: bool,
}

/// Plays `entry`, or else the room that another instance is in, the last room, or the first.
pub fn run(store: &Store, entry: Option<Entry>) -> Result<()> {
    let (sender, events) = mpsc::channel();
    let waker = sender.clone();
    let context = Context {
        store: store.clone(),
        voice: Voice::Words,
        wake: Arc::new(move || drop(waker.send(Event::Wake))),
    };
    let mut upkeep = Upkeep::start(store, context.wake.clone());
    std::thread::spawn(move || {
        let mut line = Vec::new();
        while io::stdin().lock().take(MAX_LINE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
            let _ =
                sender.send(Event::Line(String::from_utf8_lossy(&std::mem::take(&mut line)).into_owned()));
        }
        let _ = sender.send(Event::End);
    });

    let neighbors = store.neighbors(&[]);
    let remembered = || {
        lookup::from_bookmark(&room_to_follow(&neighbors, None).cloned().or_else(|| store.last_room())?).ok()
    };
    let first = || built_in::campaign(Game::Salo).entries().next().cloned();
    let entry =
        entry.or_else(remembered).or_else(first).ok_or_else(|| Error::new("there is no level to play"))?;
    if let Some(why) = store.in_memory() {
        say(format!(
            "Warning: slots and wins are in memory only, since the data directory cannot be used: {why}"
        ));
    }
    let mut shelf = Shelf::default();
    let play = shelf.enter(entry, &context);
    let mut game =
        Reader { context, play, shelf, neighbors, events, held: Default::default(), asking: false };
    game.introduce();
    say("Type help for the words.");
    loop {
        if upkeep.is_due() {
            upkeep.run(game.plays());
        }
        game.catch_up();
        let wait =
            upkeep.deadline(game.plays()).map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let event = game.held.pop_front().or_else(|| match wait {
            Some(wait) => game.events.recv_timeout(wait).ok(),
            None => game.events.recv().ok(),
        });
        match event {
            Some(Event::Line(line)) if game.obey(&line) => {}
            Some(Event::Wake) | None => {}
            Some(Event::Line(_) | Event::End) => return upkeep::finish(store, game.plays()),
        }
    }
}

fn tell(log: &mut Log) {
    log.drain().for_each(say);
}

impl Reader {
    fn plays(&mut self) -> impl Iterator<Item = &mut Play> {
        [&mut self.play].into_iter().chain(self.shelf.iter_mut())
    }

    fn catch_up(&mut self) {
        self.play.read_room();
        self.neighbors = self.context.store.neighbors(&self.neighbors);
        self.play.meet(&self.neighbors);
        self.play.publish();
        self.context.store.take_notices().into_iter().for_each(say);
        tell(&mut self.play.stage.log);
    }

    /// Waits for a search, so that a script's lines are answered in order.
    fn wait(&mut self) {
        self.held.extend(self.events.recv().ok().filter(|event| !matches!(event, Event::Wake)));
    }

    fn introduce(&self) {
        let entry = &self.play.stage.entry;
        let par = entry.level.par().map_or(String::new(), |par| format!(" Par {}.", par.acts));
        say(format!("{}: {}.{par} {}", entry.level.game().title(), entry.name(), entry.level.about().note)
            .trim_end());
        self.look();
    }

    fn look(&self) {
        match &self.play.table {
            Table::Salo(table) => {
                let (pane, narrator) = (table.pane(), table.narrator());
                say(format!("Window {}, {} acts so far.", pane.seat.number, table.acts()));
                narrator.survey(&pane.now.window).into_iter().for_each(say);
                for (index, slot) in table.record.slots.iter().enumerate().take(table.level.slots) {
                    let holds = slot.as_ref().map_or("is empty".to_owned(), |saved| {
                        format!(
                            "was saved by window {}. On load: {}",
                            saved.window,
                            narrator.preview(&pane.now.window, &saved.snapshot)
                        )
                    });
                    say(format!("{} {holds}.", capitalize(&slot_name(&table.level, index))));
                }
                table
                    .others
                    .iter()
                    .for_each(|other| say(format!("Window {} is open in another terminal.", other.number)));
            }
            Table::Windup(table) => {
                windup::words::survey(&table.level, &table.now.state).into_iter().for_each(say);
                say(format!("{}.", table.clock()));
            }
        }
    }

    fn go_to(&mut self, entry: Result<Entry>) {
        match entry {
            Ok(entry) if format::fingerprint(&entry.level) == self.play.stage.fingerprint => {
                self.play.resume()
            }
            Ok(entry) => {
                let play = self.shelf.enter(entry, &self.context);
                self.shelf.put(std::mem::replace(&mut self.play, play));
            }
            Err(error) => return say(capitalize(&error.to_string())),
        }
        self.introduce();
    }

    /// Carries out a line, and says whether to go on.
    fn obey(&mut self, line: &str) -> bool {
        if let Some((_, level)) =
            line.trim().split_once(' ').filter(|(word, _)| word.eq_ignore_ascii_case("play"))
        {
            self.go_to(lookup::resolve(Path::new(level.trim())));
            return true;
        }
        let line = line.to_lowercase().replace("colour", "color").replace([',', '_', '-', '\u{feff}'], " ");
        let mut words = line.split_whitespace().peekable();
        while let Some(word) = words.next() {
            self.catch_up();
            let pair = words.peek().map(|next| format!("{word} {next}")).unwrap_or_default();
            let named =
                |name: &str| ACTIONS.iter().map(|spec| spec.action).find(|action| action.word() == name);
            let action =
                words.next_if(|_| named(&pair).is_some()).map_or_else(|| named(word), |_| named(&pair));
            if std::mem::take(&mut self.asking) {
                if matches!(word, "yes" | "y" | "confirm") {
                    self.play.act(Action::StartOver);
                    continue;
                }
                say("Not started over.");
                if matches!(word, "no" | "n") {
                    continue;
                }
            }
            // A word after `use` names a side only if something is there, so that "use left" can be two moves.
            let side = words.peek().and_then(|next| Dir::ALL.into_iter().find(|dir| dir.name() == *next));
            match (action, word, &mut self.play.table) {
                (Some(Action::Quit), ..) | (_, "exit", _) => return false,
                (Some(Action::Use), _, Table::Salo(table))
                    if let Some(dir) = side.filter(|dir| table.can_use(*dir)) =>
                {
                    words.next();
                    self.act(|play| play.take_turn(Turn::Move(Move::Use(dir))));
                }
                (Some(action @ (Action::Save | Action::Load)), _, Table::Salo(table)) => {
                    match words
                        .next_if(|next| next.parse::<usize>().is_ok())
                        .and_then(|number| number.parse::<usize>().ok())
                    {
                        Some(number) if !(1..=table.level.slots).contains(&number) => {
                            say(format!("There is no slot {number}."))
                        }
                        number => {
                            table.slot = number.map_or(table.slot, |number| number - 1);
                            self.act(|play| play.act(action));
                        }
                    }
                }
                (Some(action), ..) => self.perform(action),
                (_, "look", _) => self.look(),
                (_, "next", _) => {
                    let entry = &self.play.stage.entry;
                    let next = built_in::campaign(entry.level.game()).after(entry).cloned();
                    self.go_to(
                        next.ok_or_else(|| {
                            Error::new("no level follows this one. Type levels to list them.")
                        }),
                    );
                }
                (_, "levels", _) => levels::print(&self.context.store.progress()),
                _ => {
                    let known = ACTIONS.iter().map(|spec| spec.id).chain(["look", "next", "levels", "play"]);
                    let fix = closest(word, known).map_or("Type help for the words.".to_owned(), |word| {
                        format!("Did you mean {word}?")
                    });
                    say(format!("I do not know {}. {fix}", quote(word)));
                    break;
                }
            }
        }
        self.catch_up();
        true
    }

    fn perform(&mut self, action: Action) {
        let (is_won, entry) = (self.play.stage.victory.is_some(), &self.play.stage.entry);
        match action {
            Action::Help => say(HELP),
            Action::Share => say(code::encode(&entry.level)),
            Action::Follow => {
                let room = room_to_follow(&self.neighbors, Some(self.play.stage.fingerprint));
                self.go_to(
                    room.ok_or_else(|| Error::new("no other salo is in another room."))
                        .and_then(lookup::from_bookmark),
                );
            }
            Action::Watch => {
                let mut demo = Demo::new(entry, None, &self.context);
                self.play.stage.helped = true;
                while demo.is_searching() {
                    self.wait();
                    demo.poll();
                }
                say(demo.script(&Voice::Words));
            }
            Action::Restart if is_won => self.go_to(Ok(entry.clone())),
            Action::StartOver if !is_won && entry.level.game() == Game::Salo => {
                self.asking = true;
                say("This empties the room's slots and restarts all its windows. Type yes to go on.");
            }
            _ => self.act(|play| play.act(action)),
        }
    }

    /// Makes a move, and tells what a screen would only have shown.
    fn act(&mut self, act: impl FnOnce(&mut Play)) {
        if self.play.stage.victory.is_some() {
            return say("This level is solved. Type next, restart or quit.");
        }
        let place = |play: &Play| match &play.table {
            Table::Salo(table) => format!(
                "Window {}: {}",
                table.pane().seat.number,
                table.narrator().whereabouts(&table.pane().now.window)
            ),
            Table::Windup(table) => format!(
                "You are at ({}, {}), with {}.",
                table.now.state.wind.x,
                table.now.state.wind.y,
                table.clock()
            ),
        };
        let before = place(&self.play);
        act(&mut self.play);
        while self.play.is_thinking() {
            self.wait();
            self.catch_up();
        }
        tell(&mut self.play.stage.log);
        let stage = &self.play.stage;
        if let Some(victory) = &stage.victory {
            say(format!("{} Type next, restart or quit.", victory.verdict(&stage.entry.level)));
            if let Some(result) = daily::result(stage) {
                say(result);
            }
        } else if place(&self.play) != before {
            say(place(&self.play));
        }
    }
}
