//! `salo check`

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};

use super::json::say_json;
use super::solve::Effort;
use super::{Answer, Options, path_argument};
use crate::clock::Clock;
use crate::error::{Error, Result, display_path};
use crate::format::{self, MAX_TEXT_BYTES};
use crate::games::audit::{Audit, audit};
use crate::games::salo::ban::Ban;
use crate::games::{Level, Score};
use crate::output::{print_error, print_line};
use crate::store::entry::Pack;
use crate::store::incoming::{self, Incoming};
use crate::store::library::folders::{self, Listing, Subfolders};
use crate::store::{Store, built_in, files::DISK, lookup};
use crate::text::{join_list, pluralize};

#[derive(Args)]
#[command(
    after_help = "Exit codes: 0 all is well, 1 a claim is false or a level cannot be won, 2 a file is bad, 3 gave up."
)]
pub struct Check {
    /// Level files, folders of them, packs by file or by name, or a settings file
    #[arg(required = true, value_name = "PATH", value_parser = path_argument::source())]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    effort: Effort,
}

struct Report {
    file: PathBuf,
    /// Which level it is about, if the file is a pack.
    room: Option<String>,
    answer: Answer,
    /// What the solver proved.
    best: Option<Score>,
    proven_needs: Vec<Ban>,
    faults: Vec<Error>,
}

impl Check {
    pub(super) fn run(self, options: &Options) -> Answer {
        let store = options.store();
        let reports = Vec::from_iter(self.paths.iter().flat_map(|name| self.check_named(name, &store)));
        if options.json {
            say_json(Value::from_iter(reports.iter().map(Report::json)));
        } else {
            reports.iter().map(Report::line).for_each(print_line);
            let what = if reports.iter().any(|report| report.room.is_some()) { "level" } else { "file" };
            let faulty = reports.iter().filter(|report| !report.faults.is_empty()).count();
            print_line(format!("{} checked, {faulty} with faults", pluralize(reports.len(), what)));
        }
        reports.iter().map(|report| report.answer).max().unwrap_or(Answer::Yes)
    }

    fn check_named(&self, name: &Path, store: &Store) -> Vec<Report> {
        if name.is_dir() {
            return self.check_folder(name, Subfolders::Enter);
        } else if incoming::is_a_file(name) {
            return match Incoming::read(name, Clock::SYSTEM.now()) {
                Ok(Incoming::Pack(pack)) => self.check_pack(name, &pack.into()),
                Ok(Incoming::Level(level)) => vec![self.check_level(name, None, &level)],
                Err(error) => vec![self.check_file(name, Err(error))],
            };
        }
        let is_built_in = built_in::find(&name.to_string_lossy()).is_some();
        match store.library.pack_named(name) {
            Ok(pack) if !is_built_in => self.check_folder(&pack.folder, pack.subfolders()),
            _ => vec![self.check_file(name, store.library.resolve(name).map(|entry| entry.level))],
        }
    }

    fn check_folder(&self, folder: &Path, subfolders: Subfolders) -> Vec<Report> {
        let Listing { files, errors: mut faults, .. } =
            folders::list(DISK, folder, subfolders).unwrap_or_else(Listing::from_error);
        if files.is_empty() && faults.is_empty() {
            faults.push(folders::no_levels_error(folder));
        }
        let of_folder = faults.into_iter().map(|fault| Report::of_bad_file(folder, fault));
        let of_files = files.iter().map(|file| self.check_file(file, lookup::read_level(DISK, file)));
        of_folder.chain(of_files).collect()
    }

    fn check_pack(&self, file: &Path, pack: &Pack) -> Vec<Report> {
        pack.entries().map(|entry| self.check_level(file, Some(entry.name()), &entry.level)).collect()
    }

    /// A file that is no level may be a settings file.
    fn check_file(&self, file: &Path, level: Result<Level>) -> Report {
        match level {
            Ok(level) => self.check_level(file, None, &level),
            Err(_) if is_settings(file) => {
                match DISK.parse_text(file, MAX_TEXT_BYTES, format::settings::parse) {
                    Ok(_) => Report::of_good_file(file),
                    Err(error) => Report::of_bad_file(file, error),
                }
            }
            Err(error) => Report::of_bad_file(file, error),
        }
    }

    fn check_level(&self, file: &Path, room: Option<String>, level: &Level) -> Report {
        let Audit { best, proven_needs, problems: mut faults, gave_up_after } =
            self.effort.within(|budget| audit(level, budget));
        let mut answer = if faults.is_empty() { Answer::Yes } else { Answer::No };
        if let Some(states) = gave_up_after {
            faults.push(format!(
                "the solver gave up after {}, so nothing is proved; try a larger --max-states",
                pluralize(states, "state")
            ));
            answer = answer.max(Answer::GaveUp);
        }
        let in_room = room.as_ref().map_or(String::new(), |room| format!("{room}: "));
        let faults = Vec::from_iter(faults.iter().map(|fault| Error::at(file, format!("{in_room}{fault}"))));
        faults.iter().for_each(print_error);
        Report { file: file.to_owned(), room, answer, best, proven_needs, faults }
    }
}

impl Report {
    fn of_good_file(file: &Path) -> Self {
        let file = file.to_owned();
        Self {
            file,
            room: None,
            answer: Answer::Yes,
            best: None,
            proven_needs: Vec::new(),
            faults: Vec::new(),
        }
    }

    /// It tells the faults at once, since the next file may take long.
    fn of_bad_file(file: &Path, error: Error) -> Self {
        let faults = error.into_all();
        faults.iter().for_each(print_error);
        Self { answer: Answer::BadInput, faults, ..Self::of_good_file(file) }
    }

    fn json(&self) -> Value {
        let (windows, par) = self.best.map(|best| (best.windows, best.acts)).unzip();
        let mut json = json!({
            "file": self.file.to_string_lossy(),
            "ok": self.answer == Answer::Yes,
            "windows": windows,
            "par": par,
            "faults": Vec::from_iter(self.faults.iter().map(Error::to_string)),
        });
        if let Some(room) = &self.room {
            json["room"] = json!(room);
        }
        json
    }

    fn line(&self) -> String {
        let verdict = if self.faults.is_empty() { "ok  " } else { "FAIL" };
        let room = self.room.as_ref().map_or(String::new(), |room| format!(": {room}"));
        let needs = join_list(&self.proven_needs, "and");
        let needs = if needs.is_empty() { needs } else { format!(", needs {needs}") };
        let par = self
            .best
            .map(|best| format!(" ({}, par {}{needs})", pluralize(best.windows, "window"), best.acts));
        format!("{verdict} {}{room}{}", display_path(&self.file), par.unwrap_or_default())
    }
}

fn is_settings(path: &Path) -> bool {
    let is_named_so = |text: &str| Ok(format::settings::has_settings_name(text));
    path.ends_with("settings.ron")
        || path.is_file() && DISK.parse_text(path, MAX_TEXT_BYTES, is_named_so) == Ok(true)
}
