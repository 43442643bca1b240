//! `salo check`: validates level and settings files, and has the solver prove what each level claims.
//!
//! One bad file does not end the run. Errors go to standard error as soon as they are found, since the next
//! level may take long to solve. A summary goes to standard output at the end.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};

use super::json::print_json;
use super::search::SearchLimit;
use super::{ExitStatus, GlobalOptions, path_argument};
use crate::clock::Clock;
use crate::error::{Error, Result, display_path};
use crate::format::{self, MAX_TEXT_BYTES};
use crate::games::Score;
use crate::games::audit::{Audit, audit};
use crate::games::salo::ban::Ban;
use crate::output::{print_error, print_line};
use crate::store::entry::{LevelEntry, Pack};
use crate::store::incoming::{self, IncomingLevels};
use crate::store::library::folders::{self, Listing, Subfolders};
use crate::store::{Store, built_in, donors, files::DISK, lookup};
use crate::text::{join_list, pluralize};

#[derive(Args)]
#[command(
    after_help = "Exit codes: 0 all is well, 1 a claim is false or a level cannot be won, 2 a file is bad, 3 gave up."
)]
pub struct CheckArgs {
    /// Level files, folders of them, packs by file or by name, or a settings file
    #[arg(required = true, value_name = "PATH", value_parser = path_argument::input())]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    limit: SearchLimit,
}

impl CheckArgs {
    pub(super) fn run(self, options: &GlobalOptions) -> ExitStatus {
        let store = options.store();
        let reports: Vec<Report> =
            self.paths.iter().flat_map(|path| self.check_argument(path, &store)).collect();

        if options.json {
            print_json(reports.iter().map(Report::to_json).collect());
        } else {
            print_summary(&reports);
        }
        reports.iter().map(|report| report.status).max().unwrap_or(ExitStatus::Success)
    }

    /// Checks whatever one argument names: a folder, a file, one of the player's packs, or a level by id or code.
    fn check_argument(&self, name: &Path, store: &Store) -> Vec<Report> {
        if name.is_dir() {
            return self.check_folder(name, Subfolders::Enter);
        }
        if incoming::names_a_file(name) {
            return match IncomingLevels::read(name, Clock::SYSTEM.now()) {
                Ok(IncomingLevels::Pack(pack)) => self.check_pack(name, &pack.into()),
                Ok(IncomingLevels::Level(level)) => {
                    vec![self.check_file(name, Ok(LevelEntry::from_file(name, *level)))]
                }
                Err(error) => vec![check_non_level(name, error)],
            };
        }

        let is_built_in = built_in::find(&name.to_string_lossy()).is_some();
        if !is_built_in && let Ok(pack) = store.library.pack_named(name) {
            return self.check_folder(&pack.folder, pack.subfolders());
        }
        vec![self.check_file(name, store.library.resolve(name))]
    }

    fn check_folder(&self, folder: &Path, subfolders: Subfolders) -> Vec<Report> {
        let Listing { files, mut errors, .. } =
            folders::list(DISK, folder, subfolders).unwrap_or_else(Listing::from_error);
        if files.is_empty() && errors.is_empty() {
            errors.push(folders::no_levels_error(folder));
        }

        let mut reports = Vec::new();
        for error in errors {
            reports.push(report_bad_file(folder, error));
        }
        for file in &files {
            let entry = lookup::read_level(DISK, file).map(|level| LevelEntry::from_file(file, level));
            reports.push(self.check_file(file, entry));
        }
        reports
    }

    fn check_pack(&self, file: &Path, pack: &Pack) -> Vec<Report> {
        pack.entries().map(|entry| self.check_level(file, Some(entry.name()), entry)).collect()
    }

    /// Checks `file`, given the result of reading it as a level.
    fn check_file(&self, file: &Path, entry: Result<LevelEntry>) -> Report {
        match entry {
            Ok(entry) => self.check_level(file, None, &entry),
            Err(error) => check_non_level(file, error),
        }
    }

    /// Solves the level, and prints an error for each claim that is false or cannot be proved.
    fn check_level(&self, file: &Path, name_in_pack: Option<String>, entry: &LevelEntry) -> Report {
        let find_room = |name: &str| donors::find_room(name, entry, DISK);
        let Audit { best, proven_needs, mut problems, gave_up_after } =
            self.limit.with_budget(|budget| audit(&entry.level, &find_room, budget));

        let mut status = if problems.is_empty() { ExitStatus::Success } else { ExitStatus::Negative };
        if let Some(states) = gave_up_after {
            problems.push(format!(
                "the solver gave up after {}, so nothing is proved; try a larger --max-states",
                pluralize(states, "state")
            ));
            status = status.max(ExitStatus::GaveUp);
        }

        let prefix = name_in_pack.as_ref().map_or(String::new(), |name| format!("{name}: "));
        let errors: Vec<Error> =
            problems.iter().map(|problem| Error::at(file, format!("{prefix}{problem}"))).collect();
        errors.iter().for_each(print_error);
        Report { file: file.to_owned(), name_in_pack, status, best, proven_needs, errors }
    }
}

/// Checks a file that could not be read as a level. It is bad, unless it is a valid settings file.
fn check_non_level(file: &Path, level_error: Error) -> Report {
    if !is_settings_file(file) {
        return report_bad_file(file, level_error);
    }
    match DISK.parse_text(file, MAX_TEXT_BYTES, format::settings::parse) {
        Ok(_) => Report::for_valid_file(file),
        Err(error) => report_bad_file(file, error),
    }
}

/// Whether `path` is meant as a settings file, judging by its name or else by its text.
fn is_settings_file(path: &Path) -> bool {
    if path.ends_with("settings.ron") {
        return true;
    }
    path.is_file()
        && DISK.parse_text(path, MAX_TEXT_BYTES, |text| Ok(format::settings::has_settings_name(text)))
            == Ok(true)
}

/// Prints each error that `error` contains, and returns a failing report for `file`.
fn report_bad_file(file: &Path, error: Error) -> Report {
    let errors = error.into_all();
    errors.iter().for_each(print_error);
    Report { status: ExitStatus::BadInput, errors, ..Report::for_valid_file(file) }
}

fn print_summary(reports: &[Report]) {
    for report in reports {
        print_line(report.summary_line());
    }
    let unit = if reports.iter().any(|report| report.name_in_pack.is_some()) { "level" } else { "file" };
    let failed = reports.iter().filter(|report| !report.errors.is_empty()).count();
    print_line(format!("{} checked, {failed} with faults", pluralize(reports.len(), unit)));
}

/// The result of checking one file, or one level of a pack file.
struct Report {
    file: PathBuf,
    /// The level's name, if the file is a pack.
    name_in_pack: Option<String>,
    status: ExitStatus,
    /// The best score, if the solver found one.
    best: Option<Score>,
    /// The entries of a Salo room's `needs` claim that the solver has proved.
    proven_needs: Vec<Ban>,
    errors: Vec<Error>,
}

impl Report {
    /// Returns the report for a file with no errors and nothing to solve.
    fn for_valid_file(file: &Path) -> Self {
        Self {
            file: file.to_owned(),
            name_in_pack: None,
            status: ExitStatus::Success,
            best: None,
            proven_needs: Vec::new(),
            errors: Vec::new(),
        }
    }

    fn to_json(&self) -> Value {
        let errors: Vec<String> = self.errors.iter().map(Error::to_string).collect();
        let mut json = json!({
            "file": self.file.to_string_lossy(),
            "ok": self.status == ExitStatus::Success,
            "windows": self.best.map(|best| best.windows),
            "par": self.best.map(|best| best.acts),
            "faults": errors,
        });
        if let Some(name) = &self.name_in_pack {
            json["room"] = json!(name);
        }
        json
    }

    /// Returns a line such as `ok   room.ron (2 windows, par 9, needs save)`.
    fn summary_line(&self) -> String {
        let verdict = if self.errors.is_empty() { "ok  " } else { "FAIL" };
        let mut line = format!("{verdict} {}", display_path(&self.file));
        if let Some(name) = &self.name_in_pack {
            line += &format!(": {name}");
        }
        if let Some(best) = self.best {
            line += &format!(" ({}, par {}", pluralize(best.windows, "window"), best.acts);
            if !self.proven_needs.is_empty() {
                line += &format!(", needs {}", join_list(&self.proven_needs, "and"));
            }
            line.push(')');
        }
        line
    }
}
