//! The dialog that asks whether to install a pack that has been pasted or dragged in.
//!
//! The player may have a pack of the same name already. If that is an unedited version of the same pack, it is
//! replaced. Otherwise it stays, and the new pack gets a number after its name.

use std::path::PathBuf;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::questions::YES_OR_NO_KEYS;
use super::{Destination, Nav, Screen, ScreenInput};
use crate::error::Result;
use crate::games::pack::PackContents;
use crate::store::Store;
use crate::store::library::install::rename_if_loose;
use crate::store::library::update::{ExistingPack, Relation};
use crate::text::{capitalize, pluralize, quote};
use crate::ui::paint::Painter;
use crate::ui::shell::Shell;
use crate::words::packs::{self, name_with_author};

/// A name is cut to this length before a number is added, so that the result is still short enough to be valid.
const MAX_CHARS_BEFORE_NUMBER: usize = 40;

/// A dialog that says what installing a pack would do, and installs it on a yes.
pub struct PackOffer {
    /// The pack, under the name that it would be installed with.
    pack: PackContents,
    /// The dialog's text.
    paragraphs: Vec<String>,
}

impl PackOffer {
    pub fn new(mut pack: PackContents, store: &Store) -> Self {
        rename_if_loose(&mut pack);
        let levels = pluralize(pack.levels().count(), "level");
        let mut paragraphs = vec![format!("{}: {levels}.", name_with_author(&pack.name, &pack.author))];

        // Try "Name 2", "Name 3" and so on, until the name is free or its pack may be replaced.
        let original_name = pack.name.clone();
        let mut number = 1;
        let mut existing = store.library.find_existing_pack(&pack);
        while existing.as_ref().is_some_and(|existing| !may_replace(existing)) {
            number += 1;
            pack.rename(&numbered_name(&original_name, number));
            existing = store.library.find_existing_pack(&pack);
        }

        if number > 1 {
            paragraphs.push(format!(
                "Your {} stays, and this one is {}.",
                quote(&original_name),
                quote(&pack.name)
            ));
        }
        if let Some(existing) = existing {
            paragraphs.push(describe_replacement(&existing));
            paragraphs.extend(packs::describe_diff(&existing, &store.progress.read_and_repair()));
        }
        Self { pack, paragraphs }
    }

    /// Installs the pack, unless the player has it already, and returns its folder.
    fn install(&self, store: &Store) -> Result<PathBuf> {
        // Look again, since the library may have changed while the dialog was open.
        match store.library.find_existing_pack(&self.pack) {
            Some(existing) if existing.relation == Relation::Same => Ok(existing.pack.folder),
            existing => {
                let to_replace = existing.filter(may_replace);
                store.library.lock()?.install(&self.pack, to_replace.as_ref())
            }
        }
    }
}

impl Screen for PackOffer {
    fn draw(&self, painter: &mut Painter, area: Rect, _: &Shell) {
        let paragraphs: Vec<_> = self.paragraphs.iter().map(|text| (text.clone(), Style::new())).collect();
        painter.draw_dialog(area, "Install this pack?", &paragraphs, &YES_OR_NO_KEYS);
    }

    fn handle_input(&mut self, input: ScreenInput, shell: &mut Shell) -> Nav {
        if input.is_yes(shell) {
            match self.install(&shell.context.store) {
                Ok(folder) => return Nav::Jump(Destination::Pack(folder)),
                Err(error) => shell.warn(capitalize(&error.to_string())),
            }
        }
        // Only Back or N declines. Other keys are ignored, since they may be the tail of the pasted text.
        let says_no =
            input.is_back() || matches!(input, ScreenInput::Press(press) if press.typed == Some('n'));
        if says_no { Nav::Back } else { Nav::Stay }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

/// Returns whether `existing` is a version of the same pack that the player has not changed.
fn may_replace(existing: &ExistingPack) -> bool {
    !matches!(existing.relation, Relation::Edited | Relation::Unrelated)
}

fn numbered_name(name: &str, number: usize) -> String {
    let shortened: String = name.chars().take(MAX_CHARS_BEFORE_NUMBER).collect();
    format!("{} {number}", shortened.trim_end())
}

/// Returns a sentence that says how the new pack relates to the one that it would replace.
fn describe_replacement(existing: &ExistingPack) -> String {
    if existing.relation == Relation::Same {
        return "You already have it.".to_owned();
    }
    match packs::reason_to_confirm(existing) {
        Some(reason) => format!("{}.", capitalize(&reason)),
        None => "It updates the version that you have.".to_owned(),
    }
}
