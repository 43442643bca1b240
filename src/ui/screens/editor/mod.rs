//! The editor's screen.

mod keys;
mod mouse;
mod panels;

use std::path::Path;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::help::Help;
use super::play::PlayScreen;
use super::share::Share;
use super::watch::Watch;
use super::{Input, Nav, Press, Screen, Sequel};
use crate::editor::area::TransferMode;
use crate::editor::fields::{Field, FieldKind};
use crate::editor::painting::Tool;
use crate::editor::{Editor, Subject};
use crate::error::{Result, display_path};
use crate::format::code;
use crate::games::grid::{Dir, Pos, Symmetry};
use crate::play;
use crate::settings::action::{Action, Scope};
use crate::store::entry::Entry;
use crate::text::sanitize;
use crate::ui::board::Cursor;
use crate::ui::framed::{FramedBoard, Tab};
use crate::ui::games::board_to_edit;
use crate::ui::layout::Scene;
use crate::ui::paint::Painter;
use crate::ui::shell::Shell;
use crate::ui::text_field::TextField;
use crate::ui::theme::Theme;
use crate::words;
use crate::words::log::{Log, Tone};

enum Mode {
    Painting,
    /// With the chosen field.
    Fields(usize),
    Typing(usize, TextField),
    /// With the chosen finding.
    Findings(usize),
    /// Waiting to be told which edge to move out by so much.
    Edge(i8),
    /// The file has changed outside, and saving needs a yes.
    Replacing,
    /// Asking whether to bring back a draft of an older text of the file.
    OlderDraft,
}

pub struct EditorScreen {
    editor: Editor,
    log: Log,
    mode: Mode,
    /// A save that is waiting for the solver, so that it can fill in the claims.
    saving: bool,
    in_view: Pos,
}

impl EditorScreen {
    pub fn new(subject: Subject, shell: &Shell) -> Result<Self> {
        let mut screen = Self {
            editor: Editor::open(subject, &shell.context.store, &shell.context.jobs)?,
            log: Log::default(),
            mode: Mode::Painting,
            saving: false,
            in_view: Pos::default(),
        };
        if screen.editor.has_an_older_draft() {
            screen.mode = Mode::OlderDraft;
        }
        screen.tell(shell);
        Ok(screen)
    }

    fn tell(&mut self, shell: &Shell) {
        words::editor::log_events(&mut self.editor, &shell.voice(), &mut self.log);
    }

    fn say(&mut self, text: &str, shell: &Shell) {
        self.tell(shell);
        self.log.push(Tone::Plain, text);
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
            (Action::Claim, _) | (Action::Use, None) => self.editor.apply_finding(&finding),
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
            FieldKind::Text(text) => {
                self.mode = Mode::Typing(index, TextField::new(&field.value, text.max_chars()))
            }
            FieldKind::Dial(dial) => {
                self.mode = Mode::Fields(index);
                self.editor.turn_dial(dial, by);
            }
        }
    }

    /// Nothing else can be done to the draft until it is put down or put back.
    fn carry(&mut self, action: Action) {
        let editor = &mut self.editor;
        match action {
            Action::Use | Action::Move | Action::Copy => editor.put_down(),
            Action::Back | Action::Undo => editor.cancel_carry(),
            _ => self.steer(action),
        }
    }

    /// What works the same whether or not something is carried.
    fn steer(&mut self, action: Action) {
        let editor = &mut self.editor;
        match action {
            Action::Go(dir) => editor.nudge(dir),
            Action::Load => editor.go_to_side(usize::from(editor.cursor.side) + 1),
            Action::Turn => editor.transform(Symmetry::QUARTER_TURN),
            Action::Mirror => editor.transform(Symmetry::MIRROR),
            Action::Flip => editor.transform(Symmetry::FLIP),
            _ => {}
        }
    }

    /// The keys that work on the board. Any but those that steer goes back to it.
    fn draw_with(&mut self, action: Action) {
        let editor = &mut self.editor;
        let (brushes, is_selecting) = (editor.brush_names().len(), editor.selection().is_some());
        match action {
            Action::Use => editor.paint(Tool::Brush),
            Action::Erase => editor.paint(Tool::Eraser),
            Action::Fill if is_selecting => editor.paint(Tool::Brush),
            Action::Fill => editor.flood_fill(),
            Action::Rectangle if is_selecting => editor.paint_outline(),
            Action::Select if is_selecting => editor.end_selection(),
            Action::Select | Action::Rectangle => editor.begin_selection(),
            Action::Move => editor.pick_up(TransferMode::Move),
            Action::Copy => editor.pick_up(TransferMode::Copy),
            Action::NextBrush => editor.brush = (editor.brush + 1) % brushes,
            Action::PreviousBrush => editor.brush = (editor.brush + brushes - 1) % brushes,
            _ => return self.steer(action),
        }
        self.mode = Mode::Painting;
    }

    fn act(&mut self, action: Action, shell: &mut Shell) -> Nav {
        let editor = &mut self.editor;
        editor.end_gesture();
        match (action, &self.mode) {
            _ if editor.transfer_mode().is_some() => self.carry(action),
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
            (Action::AddEdge, _) => self.mode = Mode::Edge(1),
            (Action::CutEdge, _) => self.mode = Mode::Edge(-1),
            (Action::Undo, _) => editor.undo(),
            (Action::Redo, _) => editor.redo(),
            (Action::Save, _) if editor.analysis.is_some() || self.saving => self.save(),
            (Action::Save, _) => {
                self.saving = true;
                self.say("Waiting for the solver. To save without its answer, save again.", shell);
            }
            (Action::Watch, _) => return Nav::open(Watch::new(&self.helped_entry(shell), None, shell)),
            (Action::TryDraft, _) => {
                let mut screen = PlayScreen::new(self.helped_entry(shell), Sequel::Campaign, shell);
                screen.open_panes(self.editor.sides().into(), shell);
                return Nav::open(screen);
            }
            (Action::Share, _) => return Nav::open(Share::code(&editor.finished(), shell)),
            (Action::Help, _) => return Nav::open(Help::for_editor(panels::solver(editor, &shell.voice()))),
            (Action::Back, _) if editor.selection().is_some() => editor.end_selection(),
            (Action::Back, _) => return Nav::Back,
            _ => self.draw_with(action),
        }
        Nav::Stay
    }

    fn pane(&self, side: u8, theme: &Theme) -> FramedBoard<'_> {
        let (editor, name) = (&self.editor, format!("Side {}", side + 1));
        let file = editor
            .path()
            .and_then(Path::file_name)
            .map_or("new level".to_owned(), |name| display_path(Path::new(name)));
        let (at, has_cursor) = (editor.cursor.at, editor.cursor.side == side);
        let footer =
            [format!("({}, {})", at.x, at.y), format!("brush: {}", editor.brush_names()[editor.brush])];
        let selection = editor.selection().filter(|_| has_cursor);
        FramedBoard {
            // Every side shows the cursor's cell, since a save carries that cell across.
            board: board_to_edit(
                editor.level(),
                side,
                Cursor { at, selection, in_view: self.in_view },
                theme,
            ),
            title: if editor.sides() == 1 { sanitize(&file, 30) } else { name.clone() },
            tab: Some(Tab { name, short_name: (side + 1).to_string() }),
            footer: if has_cursor { footer.into() } else { Vec::new() },
        }
    }
}

impl Screen for EditorScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let (editor, voice) = (&self.editor, &shell.voice());
        Scene {
            brand: "EDITOR",
            title: editor.level().about().title.clone(),
            status: match (editor.broken_claims().next(), editor.is_unsaved()) {
                (Some(_), _) => "a claim is broken".to_owned(),
                (None, true) => "unsaved".to_owned(),
                (None, false) => String::new(),
            },
            panes: (0..editor.sides()).map(|side| self.pane(side, painter.theme)).collect(),
            focus: editor.cursor.side.into(),
            panels: match self.mode {
                Mode::Findings(chosen) => vec![panels::findings(editor, chosen, voice)],
                Mode::Fields(chosen) | Mode::Typing(chosen, _) => {
                    vec![panels::fields(editor, chosen), panels::solver(editor, voice)]
                }
                _ => vec![panels::brushes(editor), panels::solver(editor, voice)],
            },
            keys: keys::listed(editor, &self.mode),
            note: match self.mode {
                Mode::Fields(chosen) => editor.fields().get(chosen).map_or("", |field| field.help),
                _ => &editor.level().about().note,
            },
            log: &self.log,
        }
        .draw(painter, area);
        match &self.mode {
            Mode::Typing(index, text) => {
                let advice = "Enter keeps it, Ctrl+U clears it, Esc leaves it as it was.";
                text.draw(painter, area, editor.fields().get(*index).map_or("", |field| field.label), advice);
            }
            Mode::Replacing => {
                let text = [(
                    "The file has changed outside the editor since this draft was begun.".to_owned(),
                    Style::new(),
                )];
                painter.draw_dialog(
                    area,
                    "Replace it?",
                    &text,
                    &[(Action::Confirm, "replace"), (Action::Back, "keep it")],
                );
            }
            Mode::OlderDraft => {
                let text =
                    "You left an unsaved draft, but the file has changed since. The board shows the file.";
                let keys = [(Action::Confirm, "bring the draft back"), (Action::Back, "keep to the file")];
                painter.draw_dialog(
                    area,
                    "Bring back an older draft?",
                    &[(text.to_owned(), Style::new())],
                    &keys,
                );
            }
            Mode::Edge(by) => {
                let title = if *by > 0 { "Add a row or a column" } else { "Cut a row or a column" };
                painter.draw_dialog(
                    area,
                    title,
                    &[],
                    &[(Action::Go(Dir::Up), "which edge"), (Action::Back, "done")],
                );
            }
            Mode::Painting | Mode::Fields(_) | Mode::Findings(_) => {}
        }
    }

    fn handle_input(&mut self, input: Input, shell: &mut Shell) -> Nav {
        let (fields, mut nav) = (self.editor.fields(), Nav::Stay);
        match (&mut self.mode, &input) {
            (Mode::Typing(index, text), _) => {
                let keep = input.type_into(text);
                if let Some(Field { kind: FieldKind::Text(field), .. }) = fields.get(*index) {
                    self.editor.set_text(*field, text.text());
                }
                if let Some(keep) = keep {
                    if keep {
                        self.editor.end_gesture()
                    } else {
                        self.editor.cancel_gesture()
                    }
                    self.mode = Mode::Fields(*index);
                }
            }
            (Mode::OlderDraft, _) => {
                self.mode = Mode::Painting;
                self.editor.decide_on_older_draft(input.confirms(shell));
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
            (Mode::Edge(by), _) => match input.action() {
                Some(Action::Go(edge)) => self.editor.move_edge(edge, *by),
                Some(action @ (Action::AddEdge | Action::CutEdge | Action::Undo)) => {
                    return self.act(action, shell);
                }
                _ => self.mode = Mode::Painting,
            },
            (_, Input::Click(hit, button)) => return self.click(*hit, *button, shell),
            (_, Input::Scroll(dir)) => self.editor.nudge(*dir),
            _ => nav = input.action().map_or(Nav::Stay, |action| self.act(action, shell)),
        }
        self.in_view = self.editor.cursor.at;
        nav
    }

    fn on_mouse_up(&mut self) {
        if !self.is_typing() {
            self.editor.end_gesture();
        }
    }

    fn on_drag_off_board(&mut self) {
        self.editor.lift_brush();
    }

    fn scope(&self) -> Scope {
        Scope::Editor
    }

    fn is_typing(&self) -> bool {
        matches!(self.mode, Mode::Typing(..))
    }

    fn allows_in_burst(&self, _: Press) -> bool {
        true
    }

    fn advance(&mut self, shell: &mut Shell) -> Nav {
        self.editor.poll();
        if self.saving && self.editor.analysis.is_some() {
            self.save();
        }
        self.tell(shell);
        Nav::Stay
    }

    fn on_uncovered(&mut self, shell: &mut Shell) {
        if let Some(route) = shell.route_to_record.take() {
            self.editor.set_solution(&route);
        }
    }

    fn after_frame(&mut self) {
        self.editor.back_up();
    }

    fn close(mut self: Box<Self>, shell: &mut Shell) {
        self.editor.cancel_carry();
        if !self.editor.is_backed_up() {
            shell.warn("The draft could not be stored. Its share code is printed when you quit.".to_owned());
            let code = code::encode(&self.editor.finished());
            shell
                .parting_words
                .push(format!("a draft could not be stored; to go on with it: salo edit {code}"));
        } else if self.editor.is_unsaved() {
            shell.warn("The draft is not saved. It comes back when you edit that level again.".to_owned());
        }
    }
}
