//! Doing what has been chosen for a row.

use std::path::PathBuf;
use std::rc::Rc;

use super::rows::{Kind, Row, Task};
use super::{LibraryScreen, Mode};
use crate::editor::Subject;
use crate::error::{Error, Result, display_path};
use crate::format::pack::normalize_name;
use crate::games::about::MAX_TITLE_CHARS;
use crate::games::audit::{AuditSummary, audit_all};
use crate::games::pack::PackContents;
use crate::games::search::Budget;
use crate::settings::action::Action;
use crate::store::library::LibraryWriter;
use crate::store::library::export::{MayReplace, export, file_in, remember_author};
use crate::store::typed_path;
use crate::text::{capitalize, pluralize};
use crate::ui::screens::{Destination, Nav, Sequel};
use crate::ui::shell::Shell;
use crate::ui::text_field::TextField;
use crate::words::log::Tone;

const MAX_PATH: usize = 4096;

/// What a text is being typed for.
pub enum Question {
    Title,
    Author,
    NewWorld,
    NewPack,
    /// The three steps of an export.
    ExportName(PackContents),
    ExportAuthor(PackContents),
    ExportFile(PackContents),
}

impl Question {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Title => "New name",
            Self::NewWorld => "Name of the world",
            Self::NewPack => "Name of the pack",
            Self::Author => "Author",
            Self::ExportName(_) => "Export: the name that your friend sees",
            Self::ExportAuthor(_) => "Export: the author",
            Self::ExportFile(_) => "Export: the file to write",
        }
    }
}

impl LibraryScreen {
    pub(super) fn begin(&mut self, task: Task, shell: &mut Shell) -> Nav {
        let row = self.row().clone();
        self.mode = Mode::Browsing;
        match (task, &row.kind) {
            _ if !row.tasks().contains(&task) => {}
            (Task::Edit, Kind::Level(entry)) => {
                let subject = Subject::named(&row.path, entry.level.game());
                return subject.map_or(Nav::Stay, |subject| Destination::Editor(subject).open_on_top(shell));
            }
            (Task::Play, Kind::Level(entry)) => {
                let sequel = Sequel::Pack(Rc::new(self.packs[row.pack].to_play()));
                return Destination::level((**entry).clone(), sequel).open_on_top(shell);
            }
            (Task::Edit | Task::Play, _) => {}
            (Task::Export, _) => match self.packs[row.pack].contents() {
                Ok(pack) => {
                    let levels = pack.clone();
                    let check =
                        move |budget: &Budget, send: &dyn Fn(_)| send(audit_all(levels.levels(), budget));
                    self.mode = Mode::Checking(pack, shell.context.jobs.start(check), Vec::new());
                }
                Err(error) => self.warn(&error),
            },
            (Task::Rename, _) => self.ask(&row.title, Question::Title),
            (Task::Author, _) => self.ask(&self.packs[row.pack].author.clone(), Question::Author),
            (Task::NewWorld, _) => self.ask("", Question::NewWorld),
            (Task::NewPack, _) => self.ask("", Question::NewPack),
            (Task::Copy, _) => {
                self.change(shell, |library| Ok((library.copy(&row.path)?, "Copied.".to_owned())))
            }
            (Task::Reorder, _) => self.mode = Mode::Reordering,
            (Task::Move, _) if self.destinations().is_empty() => {
                self.message =
                    Some((Tone::Warning, "There is nowhere else to put it. Make a pack first.".to_owned()));
            }
            (Task::Move, _) => self.mode = Mode::Moving(0),
            (Task::Delete, _) => {
                let said = format!(
                    "Deleted {}. To take that back, {}.",
                    row.title,
                    shell.voice().press(Action::Undo)
                );
                self.change(shell, |library| {
                    library.delete(std::slice::from_ref(&row.path)).map(|()| (row.path, said))
                });
            }
        }
        Nav::Stay
    }

    /// Goes on with an export, if every level has passed.
    pub(super) fn checked(&mut self, pack: PackContents, findings: &AuditSummary) {
        match findings.problems.first() {
            Some(fault) => self.warn(&Error::new(format!("not exported. {fault}"))),
            None => {
                self.ask(&pack.name.clone(), Question::ExportName(pack));
                self.message = findings.unproved_titles.first().map(|title| {
                    (Tone::Warning, format!("{title} is too big for the solver, so it goes unproved."))
                });
            }
        }
    }

    fn ask(&mut self, text: &str, question: Question) {
        let limit = if matches!(question, Question::ExportFile(_)) { MAX_PATH } else { MAX_TITLE_CHARS };
        self.mode = Mode::Asking(question, TextField::new(text, limit));
    }

    pub(super) fn answer(&mut self, question: Question, text: &str, shell: &Shell) {
        let Row { path, .. } = self.row().clone();
        let made = |folder| (folder, "Made. To fill it, choose a level and move it here.".to_owned());
        match question {
            Question::Title => {
                self.change(shell, |library| {
                    library.rename(&path, text).map(|()| (path, "Renamed.".to_owned()))
                });
            }
            Question::Author => {
                self.change(shell, |library| library.set_author(&path, text).map(|()| (path, String::new())));
            }
            Question::NewWorld => {
                self.change(shell, |library| library.new_folder(Some(&path), text).map(made))
            }
            Question::NewPack => self.change(shell, |library| library.new_folder(None, text).map(made)),
            Question::ExportName(mut pack) => {
                normalize_name(text).ok().filter(|name| !name.is_empty()).inspect(|name| pack.rename(name));
                self.ask(&pack.author.clone(), Question::ExportAuthor(pack));
            }
            Question::ExportAuthor(pack) => {
                let file = file_in(&std::env::current_dir().unwrap_or_default(), &pack);
                let author = normalize_name(text).unwrap_or_default();
                if author != pack.author
                    && let Err(error) = remember_author(shell.context.store.library.files(), &path, &author)
                {
                    self.warn(&Error::new(format!("the author cannot be remembered: {error}")));
                }
                self.read(shell);
                self.ask(&file.to_string_lossy(), Question::ExportFile(PackContents { author, ..pack }));
            }
            Question::ExportFile(pack) => {
                match export(
                    shell.context.store.library.files(),
                    &path,
                    &pack,
                    &typed_path::from_prompt(text),
                    MayReplace::NoOtherPack,
                    shell.context.clock.now(),
                ) {
                    Ok(file) => {
                        let (levels, file) = (pluralize(pack.levels().count(), "level"), display_path(&file));
                        let said = format!(
                            "Wrote {levels} to {file}. A friend adds them with: salo pack install FILE"
                        );
                        self.message = Some((Tone::Good, said));
                    }
                    Err(error) => {
                        // It is asked again, with what went wrong.
                        self.warn(&error);
                        self.ask(text, Question::ExportFile(pack));
                    }
                }
            }
        }
    }

    pub(super) fn destinations(&self) -> Vec<&Row> {
        self.rows.iter().filter(|other| other.can_hold(self.row())).collect()
    }

    pub(super) fn move_to(&mut self, destination: usize, shell: &Shell) {
        let Some(to) = self.destinations().get(destination).copied().cloned() else { return };
        let path = self.row().path.clone();
        self.change(shell, |library| {
            Ok((library.move_into(&path, &to.path)?, format!("Moved to {}.", to.title)))
        });
    }

    pub(super) fn shift(&mut self, by: isize, shell: &Shell) {
        let path = self.row().path.clone();
        self.change(shell, |library| library.shift(&path, by).map(|_| (path, String::new())));
    }

    pub(super) fn undelete(&mut self, shell: &Shell) {
        self.change(shell, |library| {
            Ok(match library.undelete()?.pop() {
                Some(path) => (path, "It is back.".to_owned()),
                None => (PathBuf::new(), "There is no delete to take back.".to_owned()),
            })
        });
    }

    /// `change` gives what to choose next, and what to say.
    fn change(&mut self, shell: &Shell, change: impl FnOnce(&LibraryWriter) -> Result<(PathBuf, String)>) {
        let changed = shell.context.store.library.lock().and_then(|library| change(&library));
        self.read(shell);
        match changed {
            Ok((path, said)) => {
                self.choose(&path);
                self.message = (!said.is_empty()).then_some((Tone::Good, said));
            }
            Err(error) => self.warn(&error),
        }
    }

    fn warn(&mut self, error: &Error) {
        self.message = Some((Tone::Warning, capitalize(&error.to_string())));
    }
}
