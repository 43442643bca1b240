//! The level picker: a tab for each campaign and pack, with worlds, progress and scores.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::library::LibraryScreen;
use super::preview::{self, list_and_side};
use super::questions::ask;
use super::{Destination, Input, Nav, Screen, Sequel, back_to_the_left_room, menu_input};
use crate::format;
use crate::games::grid::Dir;
use crate::games::path_kind::PathKind;
use crate::games::progress::Best;
use crate::games::{Fingerprint, Game, Level, Score};
use crate::play::journey::Journey;
use crate::play::resume::room_to_follow;
use crate::play::session::Question;
use crate::settings::action::Action;
use crate::settings::keys::Key;
use crate::store::built_in;
use crate::store::entry::Entry;
use crate::store::entry::Pack;
use crate::store::entry::World;
use crate::text::{pluralize, sanitize, wrap};
use crate::ui::art::Scenery;
use crate::ui::input::Button;
use crate::ui::medals::Medals;
use crate::ui::paint::{ClickTarget, Painter, columns, padded, rows, wrap_lines};
use crate::ui::shell::Shell;
use crate::ui::theme::Theme;
use crate::words::packs::SOLVED_EARLIER;

const FIND_IT: &str = "A secret room. Its doorway is on the map, in plain view.";

#[derive(Clone, Copy, PartialEq)]
enum Row {
    World(usize),
    Level(usize, usize),
    Skipped(usize),
}

pub struct Picker {
    packs: Vec<Rc<Pack>>,
    /// The folder of each of the player's packs, which come after the games.
    folders: Vec<PathBuf>,
    pack: usize,
    rows: Vec<Row>,
    chosen: usize,
    journey: Journey,
    /// The hash of each level of the open pack, by world.
    fingerprints: Vec<Vec<Fingerprint>>,
    in_front: InFront,
    /// The packs are read again when the store has counted more.
    changes_seen: u64,
}

/// What has been opened from here.
#[derive(Clone, Copy, PartialEq)]
enum InFront {
    /// Or a screen that is none of these.
    Nothing,
    Level,
    QuestionToEdit,
}

impl Picker {
    pub fn new(game: Game, shell: &mut Shell) -> Self {
        let own = shell.context.store.library.packs();
        let campaigns = Game::ALL.map(|game| built_in::campaign(game).clone());
        let packs: Vec<Rc<Pack>> =
            campaigns.into_iter().chain(own.iter().map(|pack| pack.to_play())).map(Rc::new).collect();
        let mut faults = packs.iter().flat_map(|pack| &pack.skipped);
        if let Some(first) = faults.next() {
            let more = Some(faults.count())
                .filter(|more| *more > 0)
                .map(|more| format!(" (and {})", pluralize(more, "other file")));
            shell.warn(format!("Skipped {first}{}", more.unwrap_or_default()));
        }
        let mut picker = Self {
            packs,
            folders: own.into_iter().map(|pack| pack.folder).collect(),
            pack: 0,
            rows: Vec::new(),
            chosen: 0,
            journey: Journey::read(&shell.context.store),
            fingerprints: Vec::new(),
            in_front: InFront::Nothing,
            changes_seen: shell.context.store.library.revision(),
        };
        picker.open_pack(game as usize);
        picker
    }

    /// On Salo's tab, with the cursor on `room` if that is there.
    pub fn of_rooms(room: Option<&Entry>, shell: &mut Shell) -> Self {
        let mut picker = Self::new(Game::Salo, shell);
        picker.chosen = room.and_then(|room| picker.row_of(room)).unwrap_or(picker.chosen);
        picker
    }

    /// On the tab of the player's pack that is in `folder`.
    pub fn of_pack(folder: &Path, shell: &mut Shell) -> Self {
        let mut picker = Self::new(Game::Salo, shell);
        if let Some(index) = picker.folders.iter().position(|other| other == folder) {
            picker.open_pack(Game::ALL.len() + index);
        }
        picker
    }

    /// `None` for a game's own levels.
    fn folder(&self) -> Option<&Path> {
        self.folders.get(self.pack.checked_sub(Game::ALL.len())?).map(PathBuf::as_path)
    }

    fn edit_a_copy(&self, shell: &mut Shell) -> Nav {
        self.entry().map_or(Nav::Stay, |entry| Destination::copy_of(&entry.level, shell).open_on_top(shell))
    }

    fn open_pack(&mut self, index: usize) {
        self.pack = index % self.packs.len();
        let pack = &self.packs[self.pack];
        self.rows = (pack.worlds.iter().enumerate())
            .flat_map(|(w, world)| {
                [Row::World(w)].into_iter().chain((0..world.entries.len()).map(move |l| Row::Level(w, l)))
            })
            .chain((0..pack.skipped.len()).map(Row::Skipped))
            .collect();
        let hashes =
            |world: &World| world.entries.iter().map(|entry| format::fingerprint(&entry.level)).collect();
        self.fingerprints = pack.worlds.iter().map(hashes).collect();
        self.chosen = self.suggested().unwrap_or(1).min(self.rows.len().saturating_sub(1));
    }

    fn best(&self, world: usize, level: usize) -> Option<&Best> {
        self.journey.progress.best(self.fingerprints[world][level])
    }

    fn solved(&self, levels: &[Fingerprint]) -> usize {
        levels.iter().filter(|level| self.journey.progress.best(**level).is_some()).count()
    }

    /// The first unsolved level after the furthest solved one, so that a skipped level is not pressed on the player.
    /// Salo's ending needs the whole main path, so there it is the first that is unsolved.
    fn suggested(&self) -> Option<usize> {
        if self.pack == Game::Salo as usize {
            return self.journey.unsolved().next().and_then(|room| self.row_of(room));
        }
        let solved =
            |row: &Row| if let Row::Level(w, l) = *row { Some(self.best(w, l).is_some()) } else { None };
        let furthest = self.rows.iter().rposition(|row| solved(row) == Some(true)).unwrap_or(0);
        (furthest..self.rows.len()).chain(0..furthest).find(|index| solved(&self.rows[*index]) == Some(false))
    }

    fn row_of(&self, entry: &Entry) -> Option<usize> {
        self.rows.iter().position(|row| match *row {
            Row::Level(world, level) => *entry == self.packs[self.pack].worlds[world].entries[level],
            Row::World(_) | Row::Skipped(_) => false,
        })
    }

    fn entry(&self) -> Option<&Entry> {
        let Row::Level(world, level) = *self.rows.get(self.chosen)? else { return None };
        Some(&self.packs[self.pack].worlds[world].entries[level])
    }

    fn line(&self, index: usize, is_next: bool, width: u16, theme: &Theme) -> Line<'static> {
        let pack = &self.packs[self.pack];
        // A painted list begins each row with its world's stone, or with the lamps of what has been earned.
        let mut lead = Span::raw("   ");
        let (name, style, status) = match self.rows[index] {
            Row::World(w) => {
                let solved = self.solved(&self.fingerprints[w]);
                if let Some(palette) = theme.palette(Scenery { world: w, side: 0 }) {
                    lead = lead.style(palette.text_style(palette.text, palette.rock));
                }
                (
                    format!("{}. {}", w + 1, pack.worlds[w].title),
                    theme.accent,
                    format!("{solved}/{}", self.fingerprints[w].len()),
                )
            }
            Row::Level(w, l) => {
                let entry = &pack.worlds[w].entries[l];
                let (mut mark, mut status) = (' ', Vec::new());
                if let Some(best) = self.best(w, l) {
                    let (solved, score) = standing(best.score, &entry.level);
                    mark = solved;
                    // On the chosen row they take its ink, since their own would be lost on its ground.
                    let ink = if index == self.chosen { Style::new() } else { theme.focus };
                    lead = Medals::new(best.score, !best.ever_unaided, &entry.level).to_dots(ink);
                    status.push(score);
                    status.extend((!best.ever_unaided).then(|| "help".to_owned()));
                }
                if pack.earlier.is_only_solved_earlier(self.fingerprints[w][l], &self.journey.progress) {
                    status.push("solved earlier".to_owned());
                }
                if self.journey.begun.contains(&self.fingerprints[w][l]) {
                    status.push("begun".to_owned());
                } else if is_next && status.is_empty() {
                    status.push("next".to_owned());
                }
                if let Some(path) = entry.path().filter(|path| *path != PathKind::Main && status.is_empty()) {
                    status.push(path.name().to_owned());
                }
                let name =
                    if self.journey.is_hidden(entry) { format!("{} ?", entry.label()) } else { entry.name() };
                let name = if theme.painting.is_some() { name } else { format!("{mark} {name}") };
                (name, Style::new(), status.join(", "))
            }
            Row::Skipped(fault) => {
                (format!("! {}", pack.skipped[fault].short_place()), theme.warning, "skipped".to_owned())
            }
        };
        let mut line =
            if theme.painting.is_some() { Line::from(vec![lead, Span::raw(" ")]) } else { Line::default() };
        let room = usize::from(width).saturating_sub(line.width() + status.len() + 3);
        let name = wrap(&name.replace(' ', "\u{a0}"), room.max(1)).swap_remove(0).replace('\u{a0}', " ");
        let gap = " ".repeat(room.saturating_sub(name.width()) + 1);
        line.push_span(Span::styled(name + &gap + &status, style));
        line
    }

    fn draw_tabs(&self, painter: &mut Painter, mut area: Rect) {
        let label = |index: usize| {
            let title = sanitize(&self.packs[index].title, 24);
            if index == self.pack { format!("[{title}] ") } else { format!(" {title}  ") }
        };
        let fits = |first: &usize| {
            (*first..=self.pack).map(|index| label(index).width()).sum::<usize>() <= area.width.into()
        };
        for index in (0..=self.pack).find(fits).unwrap_or(self.pack)..self.packs.len() {
            let tab = columns(area, 0, label(index).width() as u16);
            painter.draw_line(
                tab,
                Line::styled(
                    label(index),
                    if index == self.pack { painter.theme.accent } else { Style::new() },
                ),
            );
            painter.add_click_target(tab, ClickTarget::Tab(index));
            area = columns(area, tab.width, u16::MAX);
        }
    }

    /// The next row in a direction that can be chosen, or with `by_world` the first level of another world.
    fn step(&self, forward: bool, by_world: bool) -> usize {
        let can_stop = |index: &usize| match self.rows[*index] {
            Row::World(_) => false,
            Row::Level(_, level) => !by_world || level == 0,
            Row::Skipped(_) => !by_world,
        };
        let found = if forward {
            (self.chosen + 1..self.rows.len()).find(can_stop)
        } else {
            (0..self.chosen).rfind(can_stop)
        };
        found.unwrap_or(self.chosen)
    }
}

/// The mark before a solved level's name, and how its best score stands against par.
fn standing(best: Score, level: &Level) -> (char, String) {
    match level.par() {
        _ if level.claims_more_windows_than(best) => ('+', "solved".to_owned()),
        Some(par) if best <= par => ('*', "par".to_owned()),
        Some(par) if best.windows > par.windows => ('+', pluralize(best.windows, "window")),
        Some(par) => ('+', format!("par +{}", best.acts - par.acts)),
        None => ('+', format!("best {}", best.acts)),
    }
}

impl Screen for Picker {
    fn draw(&self, painter: &mut Painter, whole: Rect, shell: &Shell) {
        let mut keys =
            vec![(Action::Go(Dir::Up), "move"), (Action::Use, "play"), (Action::NextPane, "game or pack")];
        keys.extend(room_to_follow(&shell.neighbors, None).map(|_| (Action::Follow, "follow")));
        keys.extend([
            if self.folder().is_some() { (Action::Library, "arrange") } else { (Action::Map, "map") },
            (Action::Edit, "edit a copy"),
            (Action::Share, "code"),
            (Action::Help, "help"),
            (Action::Back, "back"),
        ]);
        keys.retain(|(action, _)| match action {
            Action::Map | Action::Share => shell.policy().may_open_any_level,
            _ => shell.policy().allows(*action),
        });
        let area = painter.draw_footer(whole, &keys);
        let solved = self.fingerprints.iter().map(|world| self.solved(world)).sum::<usize>();
        let status = format!("{solved}/{} solved", self.fingerprints.iter().flatten().count());
        painter.draw_header(rows(area, 0, 1), "", "", &status);
        self.draw_tabs(
            painter,
            columns(padded(rows(area, 0, 1)), 0, area.width.saturating_sub(status.len() as u16 + 3)),
        );

        let body = rows(area, 1, u16::MAX);
        let (list, side) = list_and_side(body);
        let (next, theme) = (self.suggested(), painter.theme);
        painter.draw_list(list, self.rows.len(), self.chosen, |index| {
            self.line(index, next == Some(index), list.width, theme)
        });

        if self.entry().is_some_and(|entry| self.journey.is_hidden(entry)) {
            painter.draw_lines(side, wrap_lines(FIND_IT, side.width, Style::new()));
        } else if let Some(entry) = self.entry() {
            let hash = format::fingerprint(&entry.level);
            let mut side = side;
            if self.packs[self.pack].earlier.is_only_solved_earlier(hash, &self.journey.progress) {
                let last = side.height.saturating_sub(1);
                painter
                    .draw_line(rows(side, last, 1), Line::raw(format!("You {SOLVED_EARLIER}.")).centered());
                side = rows(side, 0, last);
            }
            preview::draw(painter, side, entry, self.journey.best(entry));
        } else if let Some(Row::Skipped(fault)) = self.rows.get(self.chosen) {
            let message = self.packs[self.pack].skipped[*fault].to_string();
            painter.draw_lines(side, wrap_lines(&message, side.width, painter.theme.warning));
        }
        if self.in_front == InFront::QuestionToEdit {
            ask(painter, whole, Question::EditCopy);
        }
    }

    fn handle_input(&mut self, input: Input, shell: &mut Shell) -> Nav {
        if std::mem::replace(&mut self.in_front, InFront::Nothing) == InFront::QuestionToEdit {
            return if input.confirms(shell) { self.edit_a_copy(shell) } else { Nav::Stay };
        }
        let mut picked = input.action() == Some(Action::Use);
        match (&input, input.action()) {
            (Input::Click(ClickTarget::Tab(pack), Button::Left), _) => self.open_pack(*pack),
            (Input::Click(ClickTarget::Item(row), Button::Left), _) if *row < self.rows.len() => {
                (self.chosen, picked) = (*row, true)
            }
            (_, Some(Action::NextPane)) if input.key() == Some(Key::ShiftTab) => {
                self.open_pack(self.pack + self.packs.len() - 1)
            }
            (_, Some(Action::NextPane)) => self.open_pack(self.pack + 1),
            (_, Some(Action::Go(dir @ (Dir::Left | Dir::Right)))) => {
                self.chosen = self.step(dir == Dir::Right, true)
            }
            _ => {
                for _ in 0..input.rows().unsigned_abs().min(self.rows.len()) {
                    self.chosen = self.step(input.rows() > 0, false);
                }
            }
        }
        let wants_to_edit = input.action() == Some(Action::Edit);
        if (picked || wants_to_edit) && self.entry().is_some_and(|entry| self.journey.is_hidden(entry)) {
            shell.warn(FIND_IT.to_owned());
            return Nav::Stay;
        }
        match (self.entry(), self.rows.get(self.chosen)) {
            (Some(entry), _) if picked => {
                let level =
                    Destination::level(entry.clone(), Sequel::Pack(Rc::clone(&self.packs[self.pack])));
                self.in_front = InFront::Level;
                level.open_on_top(shell)
            }
            (Some(entry), _) if wants_to_edit && self.journey.best(entry).is_some() => {
                self.edit_a_copy(shell)
            }
            (Some(_), _) if wants_to_edit => {
                self.in_front = InFront::QuestionToEdit;
                Nav::Stay
            }
            _ if input.action() == Some(Action::Library) => {
                Nav::open(LibraryScreen::new(self.folder(), shell))
            }
            (_, Some(Row::Skipped(fault))) if picked => {
                shell.warn(self.packs[self.pack].skipped[*fault].to_string());
                Nav::Stay
            }
            _ if input.goes_back() => back_to_the_left_room(shell),
            _ => menu_input(&input, shell),
        }
    }

    fn refresh(&mut self, shell: &mut Shell) {
        if self.in_front != InFront::Level {
            self.journey = Journey::read(&shell.context.store);
        }
    }

    fn on_uncovered(&mut self, shell: &mut Shell) {
        let was_in_front = std::mem::replace(&mut self.in_front, InFront::Nothing);
        if self.changes_seen != shell.context.store.library.revision() {
            let (chosen, game) =
                (self.entry().cloned(), Game::ALL.get(self.pack).copied().unwrap_or_default());
            *self = match self.folder().map(Path::to_owned) {
                Some(folder) => Self::of_pack(&folder, shell),
                None => Self::new(game, shell),
            };
            self.chosen = chosen.and_then(|entry| self.row_of(&entry)).unwrap_or(self.chosen);
        }
        self.refresh(shell);
        if was_in_front == InFront::Level {
            // The player may have gone on from level to level.
            self.chosen = shell.last_entry.as_ref().and_then(|last| self.row_of(last)).unwrap_or(self.chosen);
        }
    }
}
