//! `salo check`

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};

use super::json::say_json;
use super::solve::Effort;
use super::{Answer, Options};
use crate::error::{Error, Result, shown};
use crate::format::{self, MAX_TEXT_BYTES};
use crate::games::Score;
use crate::games::audit::{Audit, audit};
use crate::games::salo::ban::Ban;
use crate::output::{complain, say};
use crate::store::Store;
use crate::store::files;
use crate::store::folders::{self, Listing, Subfolders};
use crate::text::{count, list};

#[derive(Args)]
#[command(
    after_help = "Exit codes: 0 all is well, 1 a claim is false or a level cannot be won, 2 a file is bad, 3 gave up."
)]
pub struct Check {
    /// Level files, folders of them, or a settings file
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    effort: Effort,
}

struct Report {
    answer: Answer,
    /// What the solver proved.
    best: Option<Score>,
    proven_needs: Vec<Ban>,
    faults: Vec<Error>,
}

impl Check {
    pub(super) fn run(self, options: &Options) -> Answer {
        let (store, mut reports) = (options.store(), Vec::new());
        let mut report = |path: &Path, found: Result<Report>| {
            let found = found.unwrap_or_else(|error| Report {
                answer: Answer::BadInput,
                best: None,
                proven_needs: Vec::new(),
                faults: error.each(),
            });
            found.faults.iter().for_each(complain);
            reports.push((path.to_owned(), found));
        };
        for path in &self.paths {
            if !path.is_dir() {
                report(path, self.check(path, &store));
                continue;
            }
            let Listing { files, mut faults, .. } =
                folders::list(path, Subfolders::Enter).unwrap_or_else(Listing::of_fault);
            if files.is_empty() && faults.is_empty() {
                faults.push(folders::has_no_levels(path));
            }
            faults.into_iter().for_each(|fault| report(path, Err(fault)));
            files.iter().for_each(|file| report(file, self.check(file, &store)));
        }
        if options.json {
            say_json(Value::from_iter(reports.iter().map(|(path, Report { answer, best, faults, .. })| {
                let (windows, par) = best.map(|best| (best.windows, best.acts)).unzip();
                let faults: Vec<String> = faults.iter().map(Error::to_string).collect();
                json!({
                    "file": path.to_string_lossy(),
                    "ok": *answer == Answer::Yes,
                    "windows": windows,
                    "par": par,
                    "faults": faults,
                })
            })));
        } else {
            for (path, report) in &reports {
                let needs = list(&report.proven_needs, "and");
                let needs = if needs.is_empty() { needs } else { format!(", needs {needs}") };
                let par = report
                    .best
                    .map(|best| format!(" ({}, par {}{needs})", count(best.windows, "window"), best.acts));
                say(format!(
                    "{} {}{}",
                    if report.faults.is_empty() { "ok  " } else { "FAIL" },
                    shown(path),
                    par.unwrap_or_default()
                ));
            }
            let faulty = reports.iter().filter(|(_, report)| !report.faults.is_empty()).count();
            say(format!("{} checked, {faulty} with faults", count(reports.len(), "file")));
        }
        reports.iter().map(|(_, report)| report.answer).max().unwrap_or(Answer::Yes)
    }

    fn check(&self, path: &Path, store: &Store) -> Result<Report> {
        let level = match store.resolve(path) {
            Ok(entry) => entry.level,
            Err(_) if is_settings(path) => {
                files::read_with(path, MAX_TEXT_BYTES, format::settings::parse)?;
                return Ok(Report {
                    answer: Answer::Yes,
                    best: None,
                    proven_needs: Vec::new(),
                    faults: Vec::new(),
                });
            }
            Err(error) => return Err(error),
        };
        let Audit { best, proven_needs, mut faults, gave_up_after } =
            self.effort.within(|budget| audit(&level, budget));
        let mut answer = if faults.is_empty() { Answer::Yes } else { Answer::No };
        if let Some(states) = gave_up_after {
            faults.push(format!(
                "the solver gave up after {}, so nothing is proved; try a larger --max-states",
                count(states, "state")
            ));
            answer = answer.max(Answer::GaveUp);
        }
        Ok(Report {
            answer,
            best,
            proven_needs,
            faults: faults.into_iter().map(|fault| Error::at(path, fault)).collect(),
        })
    }
}

fn is_settings(path: &Path) -> bool {
    let is_named_so = |text: &str| Ok(format::settings::is_named(text));
    path.ends_with("settings.ron")
        || path.is_file() && files::read_with(path, MAX_TEXT_BYTES, is_named_so) == Ok(true)
}
