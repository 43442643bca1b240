//! `salo pack`

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use serde_json::{Value, json};

use super::json::say_json;
use super::solve::Effort;
use super::{Answer, Options, path_argument};
use crate::clock::Clock;
use crate::error::{Error, Result, display_path};
use crate::format::fingerprint;
use crate::format::pack::normalize_name;
use crate::games::Level;
use crate::games::audit::audit_all;
use crate::games::pack::PackContents;
use crate::output::{print_error, print_line};
use crate::play::journey::{Journey, Share};
use crate::store::Store;
use crate::store::files::DISK;
use crate::store::incoming::Incoming;
use crate::store::library::export::{self, MayReplace};
use crate::store::library::install::rename_if_loose;
use crate::store::library::packs::{LOOSE_LEVELS, OwnPack, PackName};
use crate::store::library::update::{Changes, Namesake, Standing};
use crate::text::{name_to_id, pluralize};
use crate::words::packs::{self, credited};

#[derive(Subcommand)]
pub enum Pack {
    /// Write a pack as one text file, to send to a friend
    Export(Export),
    /// Add a pack file, a folder, an archive, a level file or a share code to your levels
    Install(Install),
    /// List your packs, with progress
    List,
    /// Take a pack out of your levels. Its progress stays
    Remove {
        /// Its name, or its folder
        #[arg(value_parser = path_argument::any())]
        pack: PathBuf,
    },
}

#[derive(Args)]
pub struct Export {
    /// The name of one of your packs, or any folder of levels
    #[arg(value_parser = path_argument::any())]
    pack: PathBuf,
    /// The file to write, a folder to put it in, or - for standard output
    #[arg(long, value_name = "FILE", value_parser = path_argument::any())]
    out: PathBuf,
    /// Another name for it, in the file
    #[arg(long, value_parser = name)]
    name: Option<String>,
    /// Its author, who is remembered for the next export
    #[arg(long, value_name = "NAME", value_parser = normalize_name)]
    author: Option<String>,
    #[command(flatten)]
    effort: Effort,
}

#[derive(Args)]
pub struct Install {
    /// A pack file, a folder, a zip or tar archive, a level file or a share code
    #[arg(value_parser = path_argument::source())]
    source: PathBuf,
    /// Install a pack under another name
    #[arg(long, value_parser = name)]
    name: Option<String>,
    /// Replace a pack of the same name, even if it is newer or you have changed it
    #[arg(long)]
    replace: bool,
}

fn name(text: &str) -> std::result::Result<String, String> {
    normalize_name(text)
        .and_then(|name| if name.is_empty() { Err("it is empty".to_owned()) } else { Ok(name) })
}

impl Pack {
    pub(super) fn run(self, options: &Options) -> Result<Answer> {
        let store = || options.paths().map(|_| options.store());
        match self {
            Self::Export(export) => export.run(options),
            Self::Install(install) => install.run(&store()?, options),
            Self::List => Ok(list(&store()?, options)),
            Self::Remove { pack } => remove(&pack, &store()?, options),
        }
    }
}

impl Export {
    fn run(self, options: &Options) -> Result<Answer> {
        let pack = match options.store().library.pack_named(&self.pack) {
            _ if self.pack.is_dir() => PackName::from_folder(DISK, &self.pack).read(DISK),
            named => named?.read(DISK),
        };
        let mut contents = pack.contents()?;
        self.name.inspect(|name| contents.rename(name));
        contents.author = self.author.clone().unwrap_or(contents.author);
        let findings = self.effort.within(|budget| audit_all(contents.levels(), budget));
        if !findings.problems.is_empty() {
            findings.problems.iter().for_each(print_error);
            print_error("nothing was written; mend those levels, or save them in the editor");
            return Ok(Answer::No);
        }
        for title in findings.unproved_titles {
            print_error(format!(
                "{title}: the solver gave up, so it goes unproved; try a larger --max-states"
            ));
        }
        if let Some(Err(error)) =
            self.author.map(|author| export::remember_author(DISK, &pack.folder, &author))
        {
            print_error(format!("the author cannot be remembered, so name them next time too: {error}"));
        }
        if self.out == Path::new("-") {
            print_line(
                export::export_as_text(DISK, &pack.folder, &contents, Clock::SYSTEM.now())?.trim_end(),
            );
            return Ok(Answer::Yes);
        }
        let file = export::export(
            DISK,
            &pack.folder,
            &contents,
            &self.out,
            MayReplace::AnyPack,
            Clock::SYSTEM.now(),
        )?;
        let (levels, PackContents { name, author, .. }) = (contents.levels().count(), &contents);
        if options.json {
            say_json(
                json!({ "file": file.to_string_lossy(), "levels": levels, "pack": name, "author": author }),
            );
        } else {
            print_line(format!(
                "Wrote {}, {}, to {}",
                credited(name, author),
                pluralize(levels, "level"),
                display_path(&file)
            ));
        }
        Ok(Answer::Yes)
    }
}

impl Install {
    fn run(self, store: &Store, options: &Options) -> Result<Answer> {
        match (Incoming::read(&self.source, Clock::SYSTEM.now())?, &self.name) {
            (Incoming::Pack(pack), _) => self.add_pack(pack, store, options),
            (Incoming::Level(level), Some(name)) => {
                self.add_pack(PackContents::from_level(name, *level), store, options)
            }
            (Incoming::Level(level), None) => add_level(&level, store, options),
        }
    }

    fn add_pack(&self, mut pack: PackContents, store: &Store, options: &Options) -> Result<Answer> {
        self.name.as_ref().inspect(|name| pack.rename(name));
        rename_if_loose(&mut pack);
        let old = store.library.namesake(&pack);
        let changes = old.as_ref().map_or(Vec::new(), |old| packs::changes(old, &store.progress.read()));
        let (done, folder) = match &old {
            None => ("Installed", store.library.lock()?.install(&pack, None)?),
            Some(old) if old.standing == Standing::Same => ("You already have", old.pack.folder.clone()),
            Some(old) if self.may_replace(old, &changes)? => {
                ("Replaced", store.library.lock()?.install(&pack, Some(old))?)
            }
            Some(_) => {
                print_error("nothing was installed; to keep both, add --name NAME");
                return Ok(Answer::No);
            }
        };
        let levels = pack.levels().count();
        if options.json {
            let Changes { added, changed, reworded, removed } =
                old.map(|old| old.changes).unwrap_or_default();
            say_json(json!({
                "pack": pack.name,
                "levels": levels,
                "folder": folder.to_string_lossy(),
                "added": added,
                "changed": Vec::from_iter(changed.into_iter().map(|(title, _)| title)),
                "reworded": reworded,
                "removed": removed,
            }));
        } else {
            let (what, levels) = (credited(&pack.name, &pack.author), pluralize(levels, "level"));
            print_line(format!("{done} {what}: {levels}. To play: salo play {}", name_to_id(&pack.name)));
            changes.into_iter().for_each(print_line);
        }
        Ok(Answer::Yes)
    }

    fn may_replace(&self, old: &Namesake, changes: &[String]) -> Result<bool> {
        let Some(trouble) = packs::objection(old).filter(|_| !self.replace) else { return Ok(true) };
        if !io::stdin().is_terminal() {
            return Err(Error::at(
                &old.pack.folder,
                format!("{trouble}; add --replace, or --name NAME to keep both"),
            ));
        }
        changes.iter().for_each(print_error);
        let _ = write!(io::stderr(), "salo: {trouble}. Replace it? [y/N] ");
        let mut answer = String::new();
        let _ = io::stdin().read_line(&mut answer);
        Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
    }
}

fn add_level(level: &Level, store: &Store, options: &Options) -> Result<Answer> {
    let file = store.library.lock()?.add_level(level)?;
    if options.json {
        say_json(json!({ "pack": LOOSE_LEVELS, "levels": 1, "file": file.to_string_lossy() }));
    } else {
        print_line(format!("Added {} to {LOOSE_LEVELS}: {}", level.about().title, display_path(&file)));
    }
    Ok(Answer::Yes)
}

fn share_of(pack: &OwnPack, journey: &Journey) -> Share {
    journey.share(pack.levels().map(|level| &level.entry))
}

fn solved_earlier(pack: &OwnPack, journey: &Journey) -> usize {
    let levels = pack.levels().map(|level| fingerprint(&level.entry.level));
    levels.filter(|level| pack.earlier.is_only_solved_earlier(*level, &journey.progress)).count()
}

fn row(pack: &OwnPack, journey: &Journey) -> Value {
    let Share { solved, of } = share_of(pack, journey);
    let (author, folder) =
        (Some(pack.likely_author()).filter(|name| !name.is_empty()), pack.folder.to_string_lossy());
    json!({
        "pack": pack.name,
        "levels": of,
        "solved": solved,
        "solved_earlier": solved_earlier(pack, journey),
        "author": author,
        "folder": folder,
    })
}

fn list(store: &Store, options: &Options) -> Answer {
    let (packs, journey) = (store.library.packs(), Journey::read(store));
    packs.iter().flat_map(|pack| &pack.skipped).for_each(|fault| print_error(format!("skipped {fault}")));
    if options.json {
        say_json(Value::from_iter(packs.iter().map(|pack| row(pack, &journey))));
        return Answer::Yes;
    } else if packs.is_empty() {
        print_line("You have no packs. `salo edit` makes a level, and `salo pack install` adds a friend's.");
    }
    for pack in &packs {
        let Share { solved, of } = share_of(pack, &journey);
        let earlier = match solved_earlier(pack, &journey) {
            0 => String::new(),
            levels => format!("; of {levels} you {}", packs::SOLVED_EARLIER),
        };
        print_line(format!(
            "{}: {}, {solved} solved{earlier}",
            credited(&pack.name, pack.likely_author()),
            pluralize(of, "level")
        ));
    }
    Answer::Yes
}

fn remove(name: &Path, store: &Store, options: &Options) -> Result<Answer> {
    let pack = store.library.pack_named(name)?.read(DISK);
    store.library.lock()?.delete_pack(&pack)?;
    if options.json {
        say_json(json!([row(&pack, &Journey::read(store))]));
    } else {
        let undo = "To take it back, open Editor, My levels and packs, and undo";
        print_line(format!(
            "Removed {}, {}. Your progress stays. {undo}.",
            pack.name,
            pluralize(pack.levels().count(), "level")
        ));
    }
    Ok(Answer::Yes)
}
