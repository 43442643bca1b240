//! The editor's frame, for both games: a draft with its history, a solver behind it, and its file.
//!
//! A draft is always a legal level, so it can be played, shared or backed up at any moment.

mod canvas;
mod salo;
mod windup;

use std::path::{Path, PathBuf};

use canvas::{Canvas, Edited, all_dials};
pub use canvas::{Refusal, cycled};

use crate::error::{Error, Result};
use crate::format::{self, code};
use crate::games::about::{About, MAX_NOTE, MAX_TITLE};
use crate::games::grid::{Dir, Pos, Spot};
use crate::games::history::{History, Origin};
use crate::games::salo::ban::Ban;
use crate::games::salo::explain::best_without;
use crate::games::salo::level::Level as Room;
use crate::games::search::{Budget, Meter, Proof, Verdict};
use crate::games::{Game, Level};
use crate::job::{Job, Waker};
use crate::store::Store;
use crate::store::built_in;
use crate::store::drafts::DraftFiles;
use crate::store::entry::{Entry, Source};
use crate::store::files::has_extension;
use crate::store::lookup;
use crate::text::is_control;

/// Less than `salo solve` allows itself: a draft that cannot be won may have no end of states.
const SOLVER_STATES: u64 = 4_000_000;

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
    pub kind: FieldKind,
}

#[derive(Clone, Copy)]
pub enum FieldKind {
    /// With its place among the dials of the cursor's cell.
    Dial(usize),
    Text(Text),
}

#[derive(Clone, Copy)]
pub enum Text {
    Title,
    Note,
    Hint,
    Author,
}

pub enum Event {
    /// An edit was tried, so what was said of the last draft may no longer hold.
    Editing,
    Refused(Refusal),
    Recovered,
    NothingToUndo,
    NothingToRedo,
    NotBackedUp(Error),
    Saved {
        path: PathBuf,
        has_claims: bool,
        /// What the draft claimed to need, and was not proved to.
        dropped_needs: Vec<Ban>,
    },
    NotSaved(Error),
}

#[derive(Clone)]
pub struct Analysis {
    pub verdict: Verdict<Proof>,
    /// Those of the room's `needs` that still hold.
    proven_needs: Vec<Ban>,
    /// What makes no difference. It comes after the verdict, and not at all if that search gives up.
    pub idle: Option<Vec<String>>,
}

pub struct Editor {
    /// It carries no claims but `needs`: the rest come from `analysis`.
    pub level: Level,
    pub cursor: Spot,
    pub brush: usize,
    /// Those that have not been taken.
    events: Vec<Event>,
    /// Always of the present draft.
    pub analysis: Option<Analysis>,
    solver: Job<Analysis>,
    history: History<Level, Level>,
    model: Option<Spot>,
    files: DraftFiles,
    saved: Level,
    backed_up: Level,
    wake: Waker,
}

impl Editor {
    /// `source` is a file, which need not exist yet, or a built-in id or share code to start from.
    pub fn open(source: Option<&Path>, game: Game, store: &Store, wake: &Waker) -> Result<Self> {
        let blank =
            || if game == Game::Salo { Level::Salo(salo::blank()) } else { Level::Windup(windup::blank()) };
        let is_copy = |path: &Path| {
            let name = path.to_string_lossy();
            let is_named = built_in::find(&name).is_some() || !path.exists() && code::is_code(&name);
            is_named || has_extension(path, "json")
        };
        let (mut saved, mut files) = match source {
            None => (blank(), DraftFiles::blank(store, game)?),
            Some(path) if is_copy(path) => {
                let level = lookup::resolve(path)?.level;
                let name = format!("copy-{}", format::fingerprint(&level));
                (level, DraftFiles::new(store, None, &name)?)
            }
            Some(path) => {
                let level = if path.exists() { lookup::read_level(path)? } else { blank() };
                (level, DraftFiles::new(store, Some(path), "")?)
            }
        };
        if let Level::Windup(level) = &mut saved {
            // A limit that was only implied by a claim must outlive it.
            level.limit = level.limit.or(level.move_limit().filter(|limit| Some(*limit) != level.claims.par));
        }
        saved.claim(None);
        let recovered = files.recover().filter(|draft| draft.game() == saved.game() && *draft != saved);
        let mut editor = Self {
            cursor: Spot { side: 0, at: Pos::new(1, 1) },
            brush: 1,
            events: Vec::new(),
            analysis: None,
            solver: analyse(&saved, wake),
            history: History::default(),
            model: None,
            files,
            level: saved.clone(),
            backed_up: recovered.clone().unwrap_or_else(|| saved.clone()),
            saved,
            wake: wake.clone(),
        };
        editor.point(editor.cursor);
        if let Some(draft) = recovered {
            editor.commit(draft, Origin::New);
            editor.events.push(Event::Recovered);
        }
        Ok(editor)
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn brush_names(&self) -> Vec<&'static str> {
        fn of<L: Canvas>(_: &L) -> Vec<&'static str> {
            L::BRUSHES.iter().map(|(_, name)| *name).collect()
        }
        on_canvas!(&self.level, canvas => of(canvas))
    }

    pub fn sides(&self) -> u8 {
        match &self.level {
            Level::Salo(room) => room.sides.len() as u8,
            Level::Windup(_) => 1,
        }
    }

    fn size(&self) -> (u8, u8) {
        on_canvas!(&self.level, canvas => Canvas::size(canvas))
    }

    /// Moves the cursor to the nearest cell of the board.
    pub fn point(&mut self, Spot { side, at }: Spot) {
        let (width, height) = self.size();
        self.cursor = Spot {
            side: side.min(self.sides() - 1),
            at: Pos::new(at.x.min(width - 1), at.y.min(height - 1)),
        };
    }

    pub fn nudge(&mut self, dir: Dir) {
        let (at, next) = (self.cursor.at, self.cursor.at.toward(dir));
        self.point(Spot { at: if next.distance(at) == 1 { next } else { at }, ..self.cursor });
    }

    /// The cursor keeps its cell, since that is what corresponds between sides.
    pub fn go_to_side(&mut self, side: usize) {
        self.cursor.side = (side % usize::from(self.sides())) as u8;
    }

    pub fn add_side(&mut self) {
        let (like, before) = (self.cursor.side, self.sides());
        self.edit_room(|room| salo::add_side(room, like));
        if self.sides() > before {
            self.go_to_side(before.into());
        }
    }

    pub fn remove_side(&mut self) {
        let side = self.cursor.side;
        self.edit_room(|room| salo::remove_side(room, side));
    }

    fn edit_room(&mut self, edit: impl FnOnce(&mut Room) -> Edited) {
        self.edit(|level| match level {
            Level::Salo(room) => edit(room),
            Level::Windup(_) => Err(Refusal::SidesAreForSalo),
        });
    }

    pub fn paint(&mut self) {
        self.paint_with(Some(self.brush));
    }

    pub fn erase(&mut self) {
        self.paint_with(None);
    }

    fn paint_with(&mut self, brush: Option<usize>) {
        fn on<L: Canvas>(canvas: &mut L, at: Spot, brush: Option<usize>, model: Option<Spot>) -> Edited {
            canvas.paint(at, brush.map_or(L::ERASER, |index| L::BRUSHES[index].0), model)
        }
        let (at, model) = (self.cursor, self.model);
        self.edit(|level| on_canvas!(level, canvas => on(canvas, at, brush, model)));
    }

    pub fn fields(&self) -> Vec<Field> {
        let mut fields: Vec<Field> = on_canvas!(&self.level, canvas => {
            let dials = all_dials(canvas, self.cursor).into_iter().enumerate();
            dials.map(|(index, dial)| Field { label: dial.label, value: dial.value, kind: FieldKind::Dial(index) }).collect()
        });
        let About { title, note, author, hint } = self.level.about().clone();
        let texts = [
            (Text::Title, "title", title),
            (Text::Note, "note", note),
            (Text::Hint, "hint", hint),
            (Text::Author, "author", author),
        ];
        fields.extend(texts.map(|(text, label, value)| Field { label, value, kind: FieldKind::Text(text) }));
        fields
    }

    pub fn turn(&mut self, dial: usize, by: i32) {
        let at = self.cursor;
        self.edit(|level| {
            on_canvas!(level, canvas => all_dials(canvas, at).get(dial).map_or(Ok(()), |dial| (dial.turn)(canvas, by)))
        });
    }

    pub fn write(&mut self, field: Text, text: &str) {
        self.edit(|level| {
            let about = level.about_mut();
            let (field, limit) = match field {
                Text::Title => (&mut about.title, MAX_TITLE),
                Text::Note => (&mut about.note, MAX_NOTE),
                Text::Hint => (&mut about.hint, MAX_NOTE),
                Text::Author => (&mut about.author, MAX_TITLE),
            };
            *field = text.chars().map(|c| if is_control(c) { ' ' } else { c }).take(limit).collect();
            Ok(())
        });
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Level) -> Edited) {
        self.events.push(Event::Editing);
        let mut draft = self.level.clone();
        match edit(&mut draft) {
            Ok(()) if draft == self.level => {}
            Ok(()) => self.commit(draft, Origin::New),
            Err(why) => return self.events.push(Event::Refused(why)),
        }
        if on_canvas!(&self.level, canvas => canvas.holds_a_thing(self.cursor)) {
            self.model = Some(self.cursor);
        }
    }

    fn commit(&mut self, draft: Level, origin: Origin) {
        let before = self.show(draft);
        self.history.record(before, origin);
    }

    fn show(&mut self, draft: Level) -> Level {
        (self.solver, self.analysis) = (analyse(&draft, &self.wake), None);
        let before = std::mem::replace(&mut self.level, draft);
        self.point(self.cursor);
        self.model = self.model.filter(|model| model.side < self.sides());
        before
    }

    pub fn undo(&mut self) {
        match self.history.undo(|_| self.level.clone()) {
            Some(before) => drop(self.show(before)),
            None => self.events.push(Event::NothingToUndo),
        }
    }

    pub fn redo(&mut self) {
        match self.history.next_redo() {
            Some(draft) => self.commit(draft.clone(), Origin::Redo),
            None => self.events.push(Event::NothingToRedo),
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
                self.events.push(Event::NotBackedUp(error));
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
        if let Level::Salo(room) = &mut level {
            room.needs = self.proven_needs().to_vec();
        }
        level
    }

    fn proven_needs(&self) -> &[Ban] {
        self.analysis.as_ref().map_or(&[], |analysis| &analysis.proven_needs)
    }

    pub fn entry(&self) -> Entry {
        Entry { level: self.finished(), source: Source::Draft }
    }

    pub fn save(&mut self) {
        let level = self.finished();
        match self.files.save(&level) {
            Ok(path) => {
                (self.saved, self.backed_up) = (self.level.clone(), self.level.clone());
                let dropped_needs = needs(&self.level)
                    .iter()
                    .copied()
                    .filter(|ban| !self.proven_needs().contains(ban))
                    .collect();
                self.events.push(Event::Saved { path, has_claims: level.par().is_some(), dropped_needs });
            }
            Err(error) => self.events.push(Event::NotSaved(error)),
        }
    }
}

fn needs(level: &Level) -> &[Ban] {
    match level {
        Level::Salo(room) => &room.needs,
        Level::Windup(_) => &[],
    }
}

fn analyse(level: &Level, wake: &Waker) -> Job<Analysis> {
    let level = level.clone();
    Job::start(wake, move |budget, send| {
        let budget = &Budget { states: SOLVER_STATES, ..budget.clone() };
        let verdict = level.solve(&mut Meter::new(budget));
        let holds = |ban: &Ban| match (&level, &verdict) {
            (Level::Salo(room), Verdict::Solved(proof)) => {
                best_without(room, proof.score.windows, *ban, &mut Meter::new(budget)) == Ok(None)
            }
            _ => false,
        };
        let proven_needs: Vec<Ban> = needs(&level).iter().copied().filter(holds).collect();
        send(Analysis { verdict: verdict.clone(), proven_needs: proven_needs.clone(), idle: None });
        if let Verdict::Solved(proof) = &verdict {
            let idle = level.idle_things(proof.score, &mut Meter::new(budget)).ok();
            send(Analysis { verdict, proven_needs, idle });
        }
    })
}
