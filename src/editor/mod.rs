//! The editor's frame, for both games: a draft with its history, a solver behind it, and its file.
//!
//! A draft is always a legal level, so it can be played, shared or backed up at any moment.

mod salo;
mod windup;

use std::path::Path;

use crate::error::{Result, shown};
use crate::format::{self, code};
use crate::games::about::{About, MAX_NOTE, MAX_TITLE};
use crate::games::grid::{Dir, Pos};
use crate::games::history::{History, Origin};
use crate::games::search::{Budget, Meter, Proof, Verdict};
use crate::games::{Game, Level};
use crate::job::{Job, Waker};
use crate::play::visit::Context;
use crate::store::built_in;
use crate::store::drafts::DraftFiles;
use crate::store::entry::{Entry, Source};
use crate::store::files::has_extension;
use crate::store::lookup;
use crate::text::is_control;
use crate::words::log::{Log, Tone};

/// Less than `salo solve` allows itself: a draft that cannot be won may have no end of states.
const SOLVER_STATES: u64 = 4_000_000;

/// An edit, or why it would leave no legal level.
type Edited = std::result::Result<(), &'static str>;

/// What the frame needs from a game.
trait Canvas: Sized {
    /// The first one erases.
    const BRUSHES: &[&str];
    const MAX_SIDE: u8;

    fn size(&self) -> (u8, u8);
    /// `model` is the thing that was last painted or changed, which a new one takes after.
    fn paint(&mut self, at: Pos, brush: &str, model: Option<Pos>) -> Edited;
    fn resize(&mut self, width: u8, height: u8) -> Edited;
    /// The settings of the thing in a cell, and then those of the whole level.
    fn dials(&self, at: Pos) -> Vec<Dial<Self>>;
}

/// Turns a setting by 1 or -1.
type Turn<L> = Box<dyn Fn(&mut L, i32) -> Edited>;

struct Dial<L> {
    label: &'static str,
    value: String,
    turn: Turn<L>,
}

impl<L> Dial<L> {
    fn new(
        label: &'static str,
        value: impl ToString,
        turn: impl Fn(&mut L, i32) -> Edited + 'static,
    ) -> Self {
        Self { label, value: value.to_string(), turn: Box::new(turn) }
    }
}

fn all_dials<L: Canvas>(level: &L, at: Pos) -> Vec<Dial<L>> {
    let (width, height) = level.size();
    let grown = |side: u8, by: i32| side.saturating_add_signed(by as i8).clamp(1, L::MAX_SIDE);
    let mut dials = level.dials(at);
    dials.push(Dial::new("width", width, move |level: &mut L, by| level.resize(grown(width, by), height)));
    dials.push(Dial::new("height", height, move |level: &mut L, by| level.resize(width, grown(height, by))));
    dials
}

/// The item `by` places on from `current`, going round.
pub fn cycled<T: Copy + PartialEq>(all: &[T], current: T, by: i32) -> T {
    let index = all.iter().position(|item| *item == current).unwrap_or(0) as i32;
    all[(index + by).rem_euclid(all.len() as i32) as usize]
}

/// Runs the same code on a level of either game.
macro_rules! on_canvas {
    ($level:expr, $canvas:ident => $body:expr) => {
        match $level {
            Level::Salo($canvas) => $body,
            Level::Windup($canvas) => $body,
        }
    };
}

pub struct Field {
    pub label: &'static str,
    pub value: String,
    /// It is typed rather than turned.
    pub is_text: bool,
}

#[derive(Clone)]
pub struct Analysis {
    pub verdict: Verdict<Proof>,
    /// What makes no difference. It comes after the verdict, and not at all if that search gives up.
    pub idle: Option<Vec<String>>,
}

pub struct Editor {
    /// It carries no claims: those come from `analysis`.
    pub level: Level,
    pub cursor: Pos,
    pub brush: usize,
    pub log: Log,
    /// Always of the present draft.
    pub analysis: Option<Analysis>,
    solver: Job<Analysis>,
    history: History<Level, Level>,
    model: Option<Pos>,
    files: DraftFiles,
    saved: Level,
    backed_up: Level,
    wake: Waker,
}

impl Editor {
    /// `source` is a file, which need not exist yet, or a built-in id or share code to start from.
    pub fn open(source: Option<&Path>, game: Game, context: &Context) -> Result<Self> {
        let blank =
            || if game == Game::Salo { Level::Salo(salo::blank()) } else { Level::Windup(windup::blank()) };
        let is_copy = |path: &Path| {
            let name = path.to_string_lossy();
            let is_named = built_in::find(&name).is_some() || !path.exists() && code::is_code(&name);
            is_named || has_extension(path, "json")
        };
        let (mut saved, mut files) = match source {
            None => (blank(), DraftFiles::blank(&context.store, game)?),
            Some(path) if is_copy(path) => {
                let level = lookup::resolve(path)?.level;
                let name = format!("copy-{}", format::fingerprint(&level));
                (level, DraftFiles::new(&context.store, None, &name)?)
            }
            Some(path) => {
                let level = if path.exists() { lookup::read_level(path)? } else { blank() };
                (level, DraftFiles::new(&context.store, Some(path), "")?)
            }
        };
        if let Level::Windup(level) = &mut saved {
            // A limit that was only implied by a claim must outlive it.
            level.limit = level.limit.or(level.move_limit().filter(|limit| Some(*limit) != level.claims.par));
        }
        saved.claim(None);
        let recovered = files.recover().filter(|draft| draft.game() == saved.game() && *draft != saved);
        let mut editor = Self {
            cursor: Pos::new(1, 1),
            brush: 1,
            log: Log::default(),
            analysis: None,
            solver: analyse(&saved, &context.wake),
            history: History::default(),
            model: None,
            files,
            level: saved.clone(),
            backed_up: recovered.clone().unwrap_or_else(|| saved.clone()),
            saved,
            wake: context.wake.clone(),
        };
        editor.point(editor.cursor);
        if let Some(draft) = recovered {
            editor.commit(draft, Origin::New);
            editor.log.say(Tone::Good, "An unsaved draft is back. Undo sets it aside.");
        }
        Ok(editor)
    }

    pub fn brushes(&self) -> &'static [&'static str] {
        fn of<L: Canvas>(_: &L) -> &'static [&'static str] {
            L::BRUSHES
        }
        on_canvas!(&self.level, canvas => of(canvas))
    }

    /// Moves the cursor to the nearest cell of the board.
    pub fn point(&mut self, at: Pos) {
        let (width, height) = on_canvas!(&self.level, canvas => canvas.size());
        self.cursor = Pos::new(at.x.min(width - 1), at.y.min(height - 1));
    }

    pub fn nudge(&mut self, dir: Dir) {
        let next = self.cursor.toward(dir);
        self.point(if next.distance(self.cursor) == 1 { next } else { self.cursor });
    }

    pub fn paint(&mut self, brush: usize) {
        let (at, name, model) = (self.cursor, self.brushes()[brush], self.model);
        self.edit(|level| on_canvas!(level, canvas => canvas.paint(at, name, model)));
    }

    pub fn fields(&self) -> Vec<Field> {
        let field = |label, value| Field { label, value, is_text: false };
        let mut fields: Vec<Field> = on_canvas!(&self.level, canvas => {
            all_dials(canvas, self.cursor).into_iter().map(|dial| field(dial.label, dial.value)).collect()
        });
        let About { title, note, author } = self.level.about().clone();
        let texts = [("title", title), ("note", note), ("author", author)];
        fields.extend(texts.map(|(label, value)| Field { label, value, is_text: true }));
        fields
    }

    pub fn turn(&mut self, label: &str, by: i32) {
        let at = self.cursor;
        self.edit(|level| {
            on_canvas!(level, canvas => {
                let dial = all_dials(canvas, at).into_iter().find(|dial| dial.label == label);
                dial.map_or(Ok(()), |dial| (dial.turn)(canvas, by))
            })
        });
    }

    pub fn write(&mut self, label: &str, text: &str) {
        self.edit(|level| {
            let about = level.about_mut();
            let (field, limit) = match label {
                "note" => (&mut about.note, MAX_NOTE),
                "author" => (&mut about.author, MAX_TITLE),
                _ => (&mut about.title, MAX_TITLE),
            };
            *field = text.chars().map(|c| if is_control(c) { ' ' } else { c }).take(limit).collect();
            Ok(())
        });
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Level) -> Edited) {
        // What was said of the last draft may be false of the next.
        self.log = Log::default();
        let mut draft = self.level.clone();
        match edit(&mut draft) {
            Ok(()) if draft == self.level => {}
            Ok(()) => self.commit(draft, Origin::New),
            Err(why) => return self.log.say(Tone::Warning, why),
        }
        let holds_a_thing = match &self.level {
            Level::Salo(level) => level.color_of(level.tiles.get(self.cursor)).is_some(),
            Level::Windup(level) => level.start.piece_at(self.cursor).is_some(),
        };
        self.model = holds_a_thing.then_some(self.cursor).or(self.model);
    }

    fn commit(&mut self, draft: Level, origin: Origin) {
        let before = self.show(draft);
        self.history.record(before, origin);
    }

    fn show(&mut self, draft: Level) -> Level {
        (self.solver, self.analysis) = (analyse(&draft, &self.wake), None);
        let before = std::mem::replace(&mut self.level, draft);
        self.point(self.cursor);
        before
    }

    pub fn undo(&mut self) {
        match self.history.undo(|_| self.level.clone()) {
            Some(before) => drop(self.show(before)),
            None => self.log.say(Tone::Plain, "There is nothing to undo."),
        }
    }

    pub fn redo(&mut self) {
        match self.history.next_redo() {
            Some(draft) => self.commit(draft.clone(), Origin::Redo),
            None => self.log.say(Tone::Plain, "There is nothing to redo."),
        }
    }

    pub fn poll(&mut self) {
        self.analysis = self.solver.poll().or(self.analysis.take());
    }

    /// Keeps a copy of the draft that would survive a crash.
    pub fn back_up(&mut self) {
        if self.backed_up != self.level {
            self.backed_up = self.level.clone();
            if let Err(error) = self.files.back_up(self.is_unsaved().then_some(&self.level)) {
                self.log.say(Tone::Warning, format!("The draft would not survive a crash: {error}"));
            }
        }
    }

    pub fn is_unsaved(&self) -> bool {
        self.level != self.saved
    }

    pub fn path(&self) -> Option<&Path> {
        self.files.path()
    }

    pub fn changed_outside(&self) -> bool {
        self.files.changed_outside()
    }

    /// The draft, with whatever has been proved of it.
    pub fn finished(&self) -> Level {
        let mut level = self.level.clone();
        let proof = self.analysis.clone().and_then(|analysis| analysis.verdict.solved());
        // A solution that the move limit cuts short would be a false claim.
        level.claim(proof.filter(|proof| level.score_of(&proof.solution) == Ok(Some(proof.score))).as_ref());
        level
    }

    pub fn entry(&self) -> Entry {
        Entry { level: self.finished(), source: Source::Draft }
    }

    pub fn save(&mut self) {
        let level = self.finished();
        match self.files.save(&level) {
            Ok(path) => {
                (self.saved, self.backed_up) = (self.level.clone(), self.level.clone());
                let claims = if level.par().is_some() {
                    "with its par and solution"
                } else {
                    "with no par or solution"
                };
                self.log.say(Tone::Good, format!("Saved {claims}: {}", shown(&path)));
            }
            Err(error) => self.log.say(Tone::Warning, format!("Not saved: {error}")),
        }
    }
}

fn analyse(level: &Level, wake: &Waker) -> Job<Analysis> {
    let level = level.clone();
    Job::start(wake, move |budget, send| {
        let budget = &Budget { states: SOLVER_STATES, ..budget.clone() };
        let verdict = level.solve(&mut Meter::new(budget));
        send(Analysis { verdict: verdict.clone(), idle: None });
        if let Verdict::Solved(proof) = &verdict {
            let idle = level.idle_things(proof.score, &mut Meter::new(budget)).ok();
            send(Analysis { verdict, idle });
        }
    })
}
