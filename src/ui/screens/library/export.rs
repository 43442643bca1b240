//! Exports the selected pack to one file, which a friend can install.
//!
//! First the solver checks every level in the background. Then the player is asked for the pack's name, its author
//! and the file to write, in that order.

use std::path::Path;

use super::tasks::Prompt;
use super::{LibraryScreen, Mode};
use crate::error::{Error, display_path};
use crate::format::pack::normalize_name;
use crate::games::audit::AuditSummary;
use crate::games::pack::PackContents;
use crate::job::Job;
use crate::store::library::export::{AuditPack, Export, MayReplace, default_export_path, remember_author};
use crate::store::typed_path;
use crate::text::pluralize;
use crate::ui::page_request::PageRequest;
use crate::ui::screens::{Screen, ScreenInput};
use crate::ui::shell::Shell;
use crate::words::log::Tone;

const MAX_QUEUED_INPUTS: usize = 10_000;

/// The solver's check of a pack that is about to be exported. Dropping it stops the solver.
pub struct ExportCheck {
    pack: PackContents,
    job: Job<AuditSummary>,
    /// What the player has typed during the check. It is replayed into the prompts that follow.
    queued_inputs: Vec<ScreenInput>,
}

impl ExportCheck {
    /// Queues an input until the check has finished. If the queue is full, the input is dropped.
    pub fn queue_input(&mut self, input: ScreenInput) {
        if self.queued_inputs.len() < MAX_QUEUED_INPUTS {
            self.queued_inputs.push(input);
        }
    }
}

impl LibraryScreen {
    /// Starts the check of the selected pack.
    pub(super) fn start_export(&mut self, shell: &Shell) {
        match self.selected_pack().to_contents() {
            Ok(pack) => {
                let job = shell.context.jobs.start(AuditPack(pack.clone()));
                self.mode = Mode::CheckingExport(ExportCheck { pack, job, queued_inputs: Vec::new() });
            }
            Err(error) => self.show_error(&error),
        }
    }

    /// If the check has finished, opens the first prompt, or shows the problem that stops the export.
    pub(super) fn poll_export_check(&mut self, shell: &mut Shell) {
        let Mode::CheckingExport(check) = &mut self.mode else { return };
        let Some(summary) = check.job.poll() else { return };
        let pack = check.pack.clone();
        let queued_inputs = std::mem::take(&mut check.queued_inputs);
        self.mode = Mode::Browsing;

        if let Some(problem) = summary.problems.first() {
            self.show_error(&Error::new(format!("not exported. {problem}")));
            return;
        }
        let name = pack.name.clone();
        self.open_prompt(Prompt::ExportName(pack), &name);
        self.message = summary
            .unproved_titles
            .first()
            .map(|title| (Tone::Warning, format!("{title} is too big for the solver, so it goes unproved.")));

        for input in queued_inputs {
            // Drop the inputs that are left once the prompts have closed, since they would run tasks on the list.
            if !matches!(self.mode, Mode::Typing(..)) {
                break;
            }
            self.handle_input(input, shell);
        }
    }

    /// Renames the exported pack, unless `text` is empty or not a valid name, and asks for the author.
    pub(super) fn submit_export_name(&mut self, mut pack: PackContents, text: &str) {
        if let Ok(name) = normalize_name(text)
            && !name.is_empty()
        {
            pack.rename(&name);
        }
        let author = pack.author.clone();
        self.open_prompt(Prompt::ExportAuthor(pack), &author);
    }

    /// Sets the author, remembers that for the next export, and asks for the file. The page downloads it instead.
    pub(super) fn submit_export_author(&mut self, pack: PackContents, text: &str, shell: &mut Shell) {
        let author = normalize_name(text).unwrap_or_default();
        let files = shell.context.store.library.files();
        if author != pack.author
            && let Err(error) = remember_author(files, &self.selected_row().path, &author)
        {
            self.show_error(&Error::new(format!("the author cannot be remembered: {error}")));
        }
        self.reload(shell);

        let pack = PackContents { author, ..pack };
        if shell.policy().is_on_page() {
            self.download_export(&pack, shell);
        } else {
            let suggested_file = default_export_path(&std::env::current_dir().unwrap_or_default(), &pack);
            self.open_prompt(Prompt::ExportFile(pack), &suggested_file.to_string_lossy());
        }
    }

    fn download_export(&mut self, pack: &PackContents, shell: &mut Shell) {
        match self.export(pack, shell).to_text() {
            Ok(text) => {
                let name = display_path(&default_export_path(Path::new(""), pack));
                let message = format!("Downloaded {name}. A friend drops it on their Salo.");
                self.message = Some((Tone::Good, message));
                shell.page_request = Some(PageRequest::Download { name, text });
            }
            Err(error) => self.show_error(&error),
        }
    }

    fn export<'a>(&'a self, pack: &'a PackContents, shell: &'a Shell) -> Export<'a> {
        Export {
            files: shell.context.store.library.files(),
            folder: &self.selected_row().path,
            pack,
            now: shell.context.clock.now(),
        }
    }

    /// Writes the pack to the path in `text`. If that fails, it shows the error and asks again.
    pub(super) fn submit_export_file(&mut self, pack: PackContents, text: &str, shell: &Shell) {
        match self.export(&pack, shell).write_to(&typed_path::from_prompt(text), MayReplace::NoOtherPack) {
            Ok(file) => {
                let levels = pluralize(pack.levels().count(), "level");
                let file = display_path(&file);
                let message =
                    format!("Wrote {levels} to {file}. A friend adds them with: salo pack install FILE");
                self.message = Some((Tone::Good, message));
            }
            Err(error) => {
                self.show_error(&error);
                self.open_prompt(Prompt::ExportFile(pack), text);
            }
        }
    }
}
