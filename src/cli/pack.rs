//! `salo pack`

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use serde_json::{Value, json};

use super::json::say_json;
use super::solve::Effort;
use super::{Answer, Options};
use crate::error::{Error, Result, shown};
use crate::format::pack::checked_name;
use crate::games::Level;
use crate::games::audit::audit_all;
use crate::games::pack::PackContents;
use crate::output::{complain, say};
use crate::play::journey::{Journey, Share};
use crate::store::Store;
use crate::store::library::install::{self, Incoming, Namesake};
use crate::store::packs::{LOOSE_LEVELS, OwnPack, PackName};
use crate::text::{count, id_of, quote};

#[derive(Subcommand)]
pub enum Pack {
    /// Write a pack as one text file, to send to a friend
    Export(Export),
    /// Add a pack file, a folder, a level file or a share code to your levels
    Install(Install),
    /// List your packs, with progress
    List,
    /// Take a pack out of your levels. Its progress stays
    Remove {
        /// Its name, or its folder
        pack: PathBuf,
    },
}

#[derive(Args)]
pub struct Export {
    /// The name of one of your packs, or any folder of levels
    pack: PathBuf,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Another name for it, in the file
    #[arg(long, value_parser = name)]
    name: Option<String>,
    /// Its author, in the file
    #[arg(long, value_name = "NAME", value_parser = checked_name)]
    author: Option<String>,
    #[command(flatten)]
    effort: Effort,
}

#[derive(Args)]
pub struct Install {
    /// A pack file, a folder, a level file or a share code
    source: PathBuf,
    /// Install a pack under another name
    #[arg(long, value_parser = name)]
    name: Option<String>,
    /// Replace a pack of the same name, even if you have changed it
    #[arg(long)]
    replace: bool,
}

fn name(text: &str) -> std::result::Result<String, String> {
    checked_name(text).and_then(|name| if name.is_empty() { Err("it is empty".to_owned()) } else { Ok(name) })
}

impl Pack {
    pub(super) fn run(self, options: &Options) -> Result<Answer> {
        let store = || options.paths().map(Store::at);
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
        let pack = match options.store().pack_named(&self.pack) {
            _ if self.pack.is_dir() => PackName::of_folder(&self.pack).read(),
            named => named?,
        };
        let mut contents = pack.contents()?;
        self.name.inspect(|name| contents.rename(name));
        contents.author = self.author.unwrap_or(contents.author);
        let findings = self.effort.within(|budget| audit_all(contents.levels(), budget));
        if !findings.faults.is_empty() {
            findings.faults.iter().for_each(complain);
            complain("nothing was written; mend those levels, or save them in the editor");
            return Ok(Answer::No);
        }
        for title in findings.unproved {
            complain(format!("{title}: the solver gave up, so it goes unproved; try a larger --max-states"));
        }
        install::export(&contents, &self.out)?;
        let (levels, PackContents { name, author, .. }) = (contents.levels().count(), &contents);
        if options.json {
            say_json(
                json!({ "file": self.out.to_string_lossy(), "levels": levels, "pack": name, "author": author }),
            );
        } else {
            say(format!(
                "Wrote {}, {}, to {}",
                credited(name, author),
                count(levels, "level"),
                shown(&self.out)
            ));
        }
        Ok(Answer::Yes)
    }
}

fn credited(name: &str, author: &str) -> String {
    if author.is_empty() || name.ends_with(&format!(" by {author}")) {
        name.to_owned()
    } else {
        format!("{name} by {author}")
    }
}

impl Install {
    fn run(self, store: &Store, options: &Options) -> Result<Answer> {
        match (Incoming::read(&self.source)?, &self.name) {
            (Incoming::Pack(pack), _) => self.add_pack(pack, store, options),
            (Incoming::Level(level), Some(name)) => {
                self.add_pack(PackContents::of_one(name, *level), store, options)
            }
            (Incoming::Level(level), None) => add_level(&level, store, options),
        }
    }

    fn add_pack(&self, mut pack: PackContents, store: &Store, options: &Options) -> Result<Answer> {
        self.name.as_ref().inspect(|name| pack.rename(name));
        // That name is taken by the player's own.
        if id_of(&pack.name) == id_of(LOOSE_LEVELS) {
            let owner = if pack.author.is_empty() { "a friend" } else { &pack.author };
            pack.rename(&format!("Levels by {}", String::from_iter(owner.chars().take(100))));
        }
        let (done, folder) = match store.namesake(&pack) {
            None => ("Installed", store.library()?.install(&pack, None)?),
            Some((old, Namesake::Same)) => ("You already have", old.folder),
            Some((old, namesake)) if self.may_replace(&old, namesake)? => {
                ("Replaced", store.library()?.install(&pack, Some(&old.folder))?)
            }
            Some(_) => {
                complain("nothing was installed; to keep both, add --name NAME");
                return Ok(Answer::No);
            }
        };
        let levels = pack.levels().count();
        if options.json {
            say_json(json!({ "pack": pack.name, "levels": levels, "folder": folder.to_string_lossy() }));
        } else {
            let (what, levels) = (credited(&pack.name, &pack.author), count(levels, "level"));
            say(format!("{done} {what}: {levels}. To play: salo play {}", id_of(&pack.name)));
        }
        Ok(Answer::Yes)
    }

    fn may_replace(&self, old: &OwnPack, namesake: Namesake) -> Result<bool> {
        let trouble = match namesake {
            _ if self.replace => return Ok(true),
            Namesake::Same | Namesake::Untouched => return Ok(true),
            Namesake::Changed => format!("you have made or changed the pack {}", quote(&old.name)),
            Namesake::Unrelated => format!("you have another pack called {}", quote(&old.name)),
        };
        if !io::stdin().is_terminal() {
            return Err(Error::at(
                &old.folder,
                format!("{trouble}; add --replace, or --name NAME to keep both"),
            ));
        }
        let _ = write!(io::stderr(), "salo: {trouble}. Replace it? [y/N] ");
        let mut answer = String::new();
        let _ = io::stdin().read_line(&mut answer);
        Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
    }
}

fn add_level(level: &Level, store: &Store, options: &Options) -> Result<Answer> {
    let file = store.library()?.keep(level)?;
    if options.json {
        say_json(json!({ "pack": LOOSE_LEVELS, "levels": 1, "file": file.to_string_lossy() }));
    } else {
        say(format!("Added {} to {LOOSE_LEVELS}: {}", level.about().title, shown(&file)));
    }
    Ok(Answer::Yes)
}

fn share_of(pack: &OwnPack, journey: &Journey) -> Share {
    journey.share(pack.levels().map(|level| &level.entry))
}

fn row(pack: &OwnPack, journey: &Journey) -> Value {
    let Share { solved, of } = share_of(pack, journey);
    let (author, folder) =
        (Some(pack.likely_author()).filter(|name| !name.is_empty()), pack.folder.to_string_lossy());
    json!({ "pack": pack.name, "levels": of, "solved": solved, "author": author, "folder": folder })
}

fn list(store: &Store, options: &Options) -> Answer {
    let (packs, journey) = (store.packs(), Journey::read(store));
    packs.iter().flat_map(|pack| &pack.skipped).for_each(|fault| complain(format!("skipped {fault}")));
    if options.json {
        say_json(Value::from_iter(packs.iter().map(|pack| row(pack, &journey))));
        return Answer::Yes;
    } else if packs.is_empty() {
        say("You have no packs. `salo edit` makes a level, and `salo pack install` adds a friend's.");
    }
    for pack in &packs {
        let Share { solved, of } = share_of(pack, &journey);
        say(format!(
            "{}: {}, {solved} solved",
            credited(&pack.name, pack.likely_author()),
            count(of, "level")
        ));
    }
    Answer::Yes
}

fn remove(name: &Path, store: &Store, options: &Options) -> Result<Answer> {
    let pack = store.pack_named(name)?;
    store.library()?.delete_pack(&pack)?;
    if options.json {
        say_json(json!([row(&pack, &Journey::read(store))]));
    } else {
        let undo = "To take it back, open Editor, My levels and packs, and undo";
        say(format!(
            "Removed {}, {}. Your progress stays. {undo}.",
            pack.name,
            count(pack.levels().count(), "level")
        ));
    }
    Ok(Answer::Yes)
}
