//! The editor's screen.

use std::path::Path;
use std::time::Instant;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::help::Help;
use super::play::PlayScreen;
use super::share::Share;
use super::watch::Watch;
use super::{Input, Nav, Screen, Sequel};
use crate::editor::{Analysis, Editor, Field, FieldKind};
use crate::error::{Result, shown};
use crate::games::grid::{Dir, Spot};
use crate::games::search::Verdict;
use crate::games::{Game, Level};
use crate::play;
use crate::play::request::written;
use crate::settings::action::{Action, Scope};
use crate::text::{count, list, tail, tame};
use crate::ui::framed::{FramedBoard, Tab};
use crate::ui::games::board_to_edit;
use crate::ui::input::Button;
use crate::ui::layout::Scene;
use crate::ui::paint::{Hit, Painter};
use crate::ui::panel::{Panel, PanelLine};
use crate::ui::shell::Shell;
use crate::ui::theme::Theme;
use crate::words;
use crate::words::log::{Log, Tone};
use crate::words::moves::spoken;
use crate::words::voice::Voice;

enum Mode {
    Painting,
    /// With the chosen field.
    Fields(usize),
    Typing(usize, String),
    /// The file has changed outside, and saving needs a yes.
    Replacing,
}

pub struct EditorScreen {
    editor: Editor,
    log: Log,
    mode: Mode,
    /// A save that is waiting for the solver, so that it can fill in the claims.
    saving: bool,
}

impl EditorScreen {
    pub fn new(source: Option<&Path>, game: Game, shell: &Shell) -> Result<Self> {
        let mut screen = Self {
            editor: Editor::open(source, game, &shell.context.store, &shell.context.wake)?,
            log: Log::default(),
            mode: Mode::Painting,
            saving: false,
        };
        screen.tell();
        Ok(screen)
    }

    fn tell(&mut self) {
        words::editor::tell(&mut self.editor, &mut self.log);
    }

    fn say(&mut self, text: &str) {
        self.tell();
        self.log.say(Tone::Plain, text);
    }

    fn save(&mut self) {
        self.saving = false;
        if self.editor.changed_outside() {
            self.mode = Mode::Replacing;
        } else {
            self.editor.save();
        }
    }

    fn change_field(&mut self, index: usize, by: i32) {
        let Some(field) = self.editor.fields().into_iter().nth(index) else { return };
        match field.kind {
            FieldKind::Text(_) => self.mode = Mode::Typing(index, field.value),
            FieldKind::Dial(dial) => {
                self.mode = Mode::Fields(index);
                self.editor.turn(dial, by);
            }
        }
    }

    fn act(&mut self, action: Action, shell: &mut Shell) -> Nav {
        let editor = &mut self.editor;
        let brushes = editor.brush_names().len();
        match (action, &self.mode) {
            (Action::Go(Dir::Left), Mode::Fields(index)) => self.change_field(*index, -1),
            (Action::Go(Dir::Right) | Action::Use, Mode::Fields(index)) => self.change_field(*index, 1),
            (Action::Go(_), Mode::Fields(_)) => {}
            (Action::NextPane | Action::Back, Mode::Fields(_)) => self.mode = Mode::Painting,
            (Action::NextPane, _) => self.mode = Mode::Fields(0),
            (Action::NewPane, _) => editor.add_side(),
            (Action::ClosePane, _) => editor.remove_side(),
            (Action::Load, _) => editor.go_to_side(usize::from(editor.cursor.side) + 1),
            (Action::Go(dir), _) => editor.nudge(dir),
            (Action::Use, _) => editor.paint(),
            (Action::Erase, _) => editor.erase(),
            (Action::NextBrush, _) => editor.brush = (editor.brush + 1) % brushes,
            (Action::PreviousBrush, _) => editor.brush = (editor.brush + brushes - 1) % brushes,
            (Action::Undo, _) => editor.undo(),
            (Action::Redo, _) => editor.redo(),
            (Action::Save, _) if editor.analysis.is_some() || self.saving => self.save(),
            (Action::Save, _) => {
                self.saving = true;
                self.say("Waiting for the solver. Save again to go without a par.");
            }
            (Action::TryDraft | Action::Watch, _) => {
                // The solver's panel shows the solution, and a draft shares its score with any level like it.
                let draft = editor.entry();
                play::add_help(&draft.level, &shell.context.store);
                return match action {
                    Action::Watch => Nav::open(Watch::new(&draft, None, shell)),
                    _ => {
                        let mut screen = PlayScreen::new(draft, Sequel::Campaign, shell);
                        screen.open_panes(editor.sides().into(), shell);
                        Nav::open(screen)
                    }
                };
            }
            (Action::Share, _) => return Nav::open(Share::code(&editor.finished(), shell)),
            (Action::Help, _) => return Nav::open(Help::for_editor(self.solver_panel(&shell.voice()))),
            (Action::Back, _) => return Nav::Back,
            _ => {}
        }
        Nav::Stay
    }

    fn solver_panel(&self, voice: &Voice) -> Panel {
        let level = &self.editor.level;
        let (title, lines) = match &self.editor.analysis {
            None => ("Solving...".to_owned(), Vec::new()),
            Some(Analysis { verdict: Verdict::Unsolvable, .. }) => ("Unsolvable".to_owned(), Vec::new()),
            Some(Analysis { verdict: Verdict::GaveUp, .. }) => ("The solver gave up".to_owned(), Vec::new()),
            Some(Analysis { verdict: Verdict::Solved(proof), idle, .. }) => {
                let (windows, over_limit) = match level {
                    Level::Salo(_) => (format!("{}, ", count(proof.score.windows, "window")), false),
                    Level::Windup(level) => {
                        (String::new(), level.limit.is_some_and(|limit| limit < proof.score.acts))
                    }
                };
                let idle = idle
                    .as_ref()
                    .filter(|idle| !idle.is_empty())
                    .map(|idle| format!("Makes no difference: {}.", list(idle, "and")));
                let lines = [
                    over_limit.then(|| "That is over the move limit.".to_owned()),
                    Some(spoken(level, written(level, &proof.solution), voice)),
                    idle,
                ];
                (
                    format!("Solvable: {windows}par {}", proof.score.acts),
                    lines.into_iter().flatten().collect(),
                )
            }
        };
        Panel {
            title,
            entries: lines.into_iter().map(|line| PanelLine::marked(Span::raw(""), line)).collect(),
            least: 3,
        }
    }

    fn pane(&self, side: u8, theme: &Theme) -> FramedBoard<'_> {
        let (editor, name) = (&self.editor, format!("Side {}", side + 1));
        let file = editor
            .path()
            .and_then(Path::file_name)
            .map_or("new level".to_owned(), |name| shown(Path::new(name)));
        let (at, has_cursor) = (editor.cursor.at, editor.cursor.side == side);
        let footer =
            [format!("({}, {})", at.x, at.y), format!("brush: {}", editor.brush_names()[editor.brush])];
        FramedBoard {
            // Every side shows the cursor's cell, since a save carries that cell across.
            board: board_to_edit(&editor.level, side, at, theme),
            title: if editor.sides() == 1 { file } else { format!("{name} · {file}") },
            tab: Some(Tab { name, short_name: (side + 1).to_string() }),
            footer: if has_cursor { footer.into() } else { Vec::new() },
        }
    }

    fn tool_panel(&self) -> Panel {
        let entry = |text: String, hit, is_chosen: bool| {
            let mut entry = PanelLine::marked(Span::raw(if is_chosen { ">" } else { " " }), text);
            (entry.hit, entry.is_chosen) = (Some(hit), is_chosen);
            entry
        };
        let chosen =
            if let Mode::Fields(index) | Mode::Typing(index, _) = self.mode { Some(index) } else { None };
        let field = |(index, field): (usize, Field)| {
            entry(
                format!("{}: {}", field.label, tame(&field.value, 14)),
                Hit::Item(index),
                chosen == Some(index),
            )
        };
        let brush = |(index, name): (usize, &&str)| {
            entry((*name).to_owned(), Hit::Item(index), index == self.editor.brush)
        };
        let (title, entries) = match chosen {
            Some(_) => ("Fields", self.editor.fields().into_iter().enumerate().map(field).collect()),
            None => ("Brush", self.editor.brush_names().iter().enumerate().map(brush).collect()),
        };
        Panel { title: title.to_owned(), entries, least: 9 }
    }
}

impl Screen for EditorScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let editor = &self.editor;
        let mut keys = match self.mode {
            Mode::Painting => {
                vec![(Action::Use, "paint"), (Action::NextBrush, "brush"), (Action::NextPane, "fields")]
            }
            _ => vec![(Action::Go(Dir::Up), "change"), (Action::NextPane, "board")],
        };
        match (editor.level.game(), editor.sides()) {
            _ if !matches!(self.mode, Mode::Painting) => {}
            (Game::Windup, _) => {}
            (Game::Salo, 1) => keys.push((Action::NewPane, "add side")),
            (Game::Salo, _) => {
                keys.extend([(Action::Load, "side"), (Action::NewPane, "add"), (Action::ClosePane, "remove")])
            }
        }
        keys.extend([
            (Action::Undo, "undo"),
            (Action::TryDraft, "play"),
            (Action::Save, "save"),
            (Action::Share, "share"),
        ]);
        keys.extend([(Action::Help, "help"), (Action::Back, "back")]);
        Scene {
            brand: "EDITOR",
            name: editor.level.about().title.clone(),
            status: if editor.is_unsaved() { "unsaved" } else { "" }.to_owned(),
            panes: (0..editor.sides()).map(|side| self.pane(side, painter.theme)).collect(),
            focus: editor.cursor.side.into(),
            panels: vec![self.tool_panel(), self.solver_panel(&shell.voice())],
            keys,
            note: &editor.level.about().note,
            log: &self.log,
        }
        .draw(painter, area);
        match &self.mode {
            Mode::Typing(index, text) => {
                let advice = "Enter keeps it, Ctrl+U clears it, Esc leaves it as it was.".to_owned();
                let text =
                    [(format!("{}_", tame(tail(text, 200), 200)), Style::new()), (advice, Style::new())];
                painter.dialog(area, editor.fields().get(*index).map_or("", |field| field.label), &text, &[]);
            }
            Mode::Replacing => {
                let text =
                    [("The file has changed outside the editor since it was read.".to_owned(), Style::new())];
                painter.dialog(
                    area,
                    "Replace it?",
                    &text,
                    &[(Action::Confirm, "replace"), (Action::Back, "keep it")],
                );
            }
            Mode::Painting | Mode::Fields(_) => {}
        }
    }

    fn input(&mut self, input: Input, shell: &mut Shell) -> Nav {
        let fields = self.editor.fields();
        match (&mut self.mode, &input) {
            (Mode::Typing(index, text), _) => {
                if let Some(keep) = input.edit(text) {
                    if let Some(Field { kind: FieldKind::Text(field), .. }) =
                        fields.get(*index).filter(|_| keep)
                    {
                        self.editor.write(*field, text);
                    }
                    self.mode = Mode::Fields(*index);
                }
            }
            (Mode::Replacing, _) => {
                self.mode = Mode::Painting;
                if input.confirms(shell) {
                    self.editor.save();
                } else {
                    self.say("Not saved. The file is as it was.");
                }
            }
            (Mode::Fields(index), _) if input.rows() != 0 => drop(input.choose(index, fields.len())),
            // With the fields open, a click picks the thing to set up.
            (Mode::Fields(index), Input::Click(Hit::Cell { pane, at }, _)) => {
                *index = 0;
                self.editor.point(Spot { side: *pane as u8, at: *at });
            }
            (_, Input::Click(Hit::Cell { pane, at }, button)) => {
                self.editor.point(Spot { side: *pane as u8, at: *at });
                if *button == Button::Right { self.editor.erase() } else { self.editor.paint() }
            }
            (_, Input::Click(Hit::Tab(side), Button::Left)) => self.editor.go_to_side(*side),
            (Mode::Painting, Input::Click(Hit::Item(brush), _)) => {
                self.editor.brush = (*brush).min(self.editor.brush_names().len() - 1)
            }
            (_, Input::Click(Hit::Item(index), Button::Left)) => self.change_field(*index, 1),
            (_, Input::Click(Hit::Item(index), Button::Right)) => self.change_field(*index, -1),
            _ => return input.action().map_or(Nav::Stay, |action| self.act(action, shell)),
        }
        Nav::Stay
    }

    fn scope(&self) -> Scope {
        Scope::Editor
    }

    fn is_typing(&self) -> bool {
        matches!(self.mode, Mode::Typing(..))
    }

    fn advance(&mut self, _: Instant, _: &mut Shell) -> Nav {
        self.editor.poll();
        if self.saving && self.editor.analysis.is_some() {
            self.save();
        }
        self.tell();
        Nav::Stay
    }

    fn settle(&mut self) {
        self.editor.back_up();
    }

    fn close(mut self: Box<Self>, shell: &mut Shell) {
        self.editor.back_up();
        if self.editor.is_unsaved() {
            shell
                .notices
                .push("The draft is not saved. It comes back when you edit that level again.".to_owned());
        }
    }
}
