//! The question whether to install a pack that has been pasted.

use std::path::PathBuf;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::questions::YES_OR_NO;
use super::{Destination, Input, Nav, Screen};
use crate::error::Result;
use crate::games::pack::PackContents;
use crate::store::Store;
use crate::store::library::install::rename_if_loose;
use crate::store::library::update::{Namesake, Standing};
use crate::text::{capitalize, pluralize, quote};
use crate::ui::paint::Painter;
use crate::ui::shell::Shell;
use crate::words::packs::{self, credited};

pub struct PackOffer {
    pack: PackContents,
    /// What installing it would do.
    lines: Vec<String>,
}

impl PackOffer {
    /// Only another version of the same pack is ever replaced. Any other keeps its name and its place.
    pub fn new(mut pack: PackContents, store: &Store) -> Self {
        rename_if_loose(&mut pack);
        let levels = pluralize(pack.levels().count(), "level");
        let mut lines = vec![format!("{}: {levels}.", credited(&pack.name, &pack.author))];
        let (wanted, mut copies) = (pack.name.clone(), 1);
        while let Some(old) = store.library.namesake(&pack) {
            if !must_be_kept(&old) {
                lines.extend(effect_on(&old, store));
                break;
            }
            copies += 1;
            pack.rename(&numbered(&wanted, copies));
        }
        if copies > 1 {
            lines.insert(1, format!("Your {} stays, and this one is {}.", quote(&wanted), quote(&pack.name)));
        }
        Self { pack, lines }
    }

    /// Gives its folder. The packs are looked at again, since they may have changed while the question was open.
    fn install(&self, store: &Store) -> Result<PathBuf> {
        match store.library.namesake(&self.pack) {
            Some(old) if old.standing == Standing::Same => Ok(old.pack.folder),
            old => store.library.lock()?.install(&self.pack, old.filter(|old| !must_be_kept(old)).as_ref()),
        }
    }
}

fn must_be_kept(old: &Namesake) -> bool {
    matches!(old.standing, Standing::Changed | Standing::Unrelated)
}

/// Shortened so that the number has room.
fn numbered(name: &str, number: usize) -> String {
    format!("{} {number}", String::from_iter(name.chars().take(40)).trim_end())
}

fn effect_on(old: &Namesake, store: &Store) -> Vec<String> {
    let effect = match packs::objection(old) {
        _ if old.standing == Standing::Same => "You already have it.".to_owned(),
        Some(objection) => format!("{}.", capitalize(&objection)),
        None => "It updates the version that you have.".to_owned(),
    };
    [effect].into_iter().chain(packs::changes(old, &store.progress.read())).collect()
}

impl Screen for PackOffer {
    fn draw(&self, painter: &mut Painter, area: Rect, _: &Shell) {
        let text = Vec::from_iter(self.lines.iter().map(|line| (line.clone(), Style::new())));
        painter.draw_dialog(area, "Install this pack?", &text, &YES_OR_NO);
    }

    fn handle_input(&mut self, input: Input, shell: &mut Shell) -> Nav {
        if input.confirms(shell) {
            match self.install(&shell.context.store) {
                Ok(folder) => return Nav::Jump(Destination::Pack(folder)),
                Err(error) => shell.warn(capitalize(&error.to_string())),
            }
        }
        // Other keys leave the question open, since they may be the end of the paste.
        let says_no = input.goes_back() || matches!(input, Input::Press(press) if press.typed == Some('n'));
        if says_no { Nav::Back } else { Nav::Stay }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
