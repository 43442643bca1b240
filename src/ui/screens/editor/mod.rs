//! The editor's screen.

mod panels;

use std::path::Path;
use std::time::Instant;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::help::Help;
use super::play::PlayScreen;
use super::share::Share;
use super::watch::Watch;
use super::{Input, Nav, Screen, Sequel};
use crate::editor::fields::{Field, FieldKind};
use crate::editor::findings::Finding;
use crate::editor::{Editor, Subject};
use crate::error::{Result, shown};
use crate::games::Game;
use crate::games::grid::{Dir, Spot};
use crate::play;
use crate::settings::action::{Action, Scope};
use crate::store::entry::Entry;
use crate::text::{tail, tame};
use crate::ui::framed::{FramedBoard, Tab};
use crate::ui::games::board_to_edit;
use crate::ui::input::Button;
use crate::ui::layout::Scene;
use crate::ui::paint::{Hit, Painter};
use crate::ui::shell::Shell;
use crate::ui::theme::Theme;
use crate::words;
use crate::words::log::{Log, Tone};

enum Mode {
    Painting,
    /// With the chosen field.
    Fields(usize),
    Typing(usize, String),
    /// With the chosen finding.
    Findings(usize),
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
    pub fn new(subject: Subject, shell: &Shell) -> Result<Self> {
        let mut screen = Self {
            editor: Editor::open(subject, &shell.context.store, &shell.context.wake)?,
            log: Log::default(),
            mode: Mode::Painting,
            saving: false,
        };
        screen.tell(shell);
        Ok(screen)
    }

    fn tell(&mut self, shell: &Shell) {
        words::editor::tell(&mut self.editor, &shell.voice(), &mut self.log);
    }

    fn say(&mut self, text: &str, shell: &Shell) {
        self.tell(shell);
        self.log.say(Tone::Plain, text);
    }

    /// The solver's panel shows the solution, and a draft shares its score with any level like it.
    fn helped_entry(&self, shell: &Shell) -> Entry {
        let draft = self.editor.entry();
        play::add_help(&draft.level, &shell.context.store);
        draft
    }

    /// `Use` claims a need, and watches anything else.
    fn act_on_finding(&mut self, index: usize, action: Action, shell: &Shell) -> Nav {
        let Some(finding) = self.editor.findings().into_iter().nth(index) else { return Nav::Stay };
        match (action, finding.moves()) {
            (Action::Claim, _) | (Action::Use, None) => self.editor.claim(&finding),
            (_, moves) => return Nav::open(Watch::new(&self.helped_entry(shell), moves, shell)),
        }
        Nav::Stay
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
            (Action::Use | Action::Claim | Action::Watch, Mode::Findings(index)) => {
                return self.act_on_finding(*index, action, shell);
            }
            (Action::Go(_), Mode::Fields(_) | Mode::Findings(_)) => {}
            (Action::Findings | Action::NextPane | Action::Back, Mode::Findings(_)) => {
                self.mode = Mode::Painting
            }
            (Action::Findings, _) => self.mode = Mode::Findings(0),
            (Action::Claim, _) => editor.claim_needs(),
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
                self.say("Waiting for the solver. Save again to go without a par.", shell);
            }
            (Action::Watch, _) => return Nav::open(Watch::new(&self.helped_entry(shell), None, shell)),
            (Action::TryDraft, _) => {
                let mut screen = PlayScreen::new(self.helped_entry(shell), Sequel::Campaign, shell);
                screen.open_panes(self.editor.sides().into(), shell);
                return Nav::open(screen);
            }
            (Action::Share, _) => return Nav::open(Share::code(&editor.finished(), shell)),
            (Action::Help, _) => return Nav::open(Help::for_editor(panels::solver(editor, &shell.voice()))),
            (Action::Back, _) => return Nav::Back,
            _ => {}
        }
        Nav::Stay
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
            board: board_to_edit(editor.level(), side, at, theme),
            title: if editor.sides() == 1 { file } else { format!("{name} · {file}") },
            tab: Some(Tab { name, short_name: (side + 1).to_string() }),
            footer: if has_cursor { footer.into() } else { Vec::new() },
        }
    }
}

impl Screen for EditorScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let (editor, voice) = (&self.editor, &shell.voice());
        let mut keys = match self.mode {
            Mode::Painting => {
                vec![
                    (Action::Use, "paint"),
                    (Action::NextBrush, "brush"),
                    (Action::NextPane, "fields"),
                    (Action::Findings, "findings"),
                ]
            }
            Mode::Findings(index) => {
                let mut keys = vec![(Action::Go(Dir::Up), "choose")];
                keys.extend(match editor.findings().get(index) {
                    Some(Finding::Need { is_claimed: false, .. }) => &[(Action::Use, "claim")][..],
                    Some(Finding::Need { is_claimed: true, .. }) => &[(Action::Use, "withdraw")],
                    Some(Finding::Broken(..)) => &[(Action::Use, "watch"), (Action::Claim, "withdraw")],
                    Some(Finding::Way { .. }) => {
                        &[(Action::Use, "watch"), (Action::Claim, "make it the solution")]
                    }
                    None => &[],
                });
                keys
            }
            _ => vec![(Action::Go(Dir::Up), "change"), (Action::NextPane, "board")],
        };
        match (editor.level().game(), editor.sides()) {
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
            name: editor.level().about().title.clone(),
            status: if editor.is_unsaved() { "unsaved" } else { "" }.to_owned(),
            panes: (0..editor.sides()).map(|side| self.pane(side, painter.theme)).collect(),
            focus: editor.cursor.side.into(),
            panels: match self.mode {
                Mode::Findings(chosen) => vec![panels::findings(editor, chosen, voice)],
                Mode::Fields(chosen) | Mode::Typing(chosen, _) => {
                    vec![panels::fields(editor, chosen), panels::solver(editor, voice)]
                }
                _ => vec![panels::brushes(editor), panels::solver(editor, voice)],
            },
            keys,
            note: &editor.level().about().note,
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
            Mode::Painting | Mode::Fields(_) | Mode::Findings(_) => {}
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
                    self.say("Not saved. The file is as it was.", shell);
                }
            }
            (Mode::Fields(index), _) if input.rows() != 0 => drop(input.choose(index, fields.len())),
            (Mode::Findings(index), _) if input.rows() != 0 => {
                input.choose(index, self.editor.findings().len());
            }
            (Mode::Findings(chosen), Input::Click(Hit::Item(index), Button::Left)) => {
                *chosen = *index;
                return self.act_on_finding(*index, Action::Use, shell);
            }
            (Mode::Findings(_), Input::Click(Hit::Item(_), _)) => {}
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

    fn advance(&mut self, _: Instant, shell: &mut Shell) -> Nav {
        self.editor.poll();
        if self.saving && self.editor.analysis.is_some() {
            self.save();
        }
        self.tell(shell);
        Nav::Stay
    }

    fn uncovered(&mut self, shell: &mut Shell) {
        if let Some(route) = shell.route_to_record.take() {
            self.editor.record(&route);
        }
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
