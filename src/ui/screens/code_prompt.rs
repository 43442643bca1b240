//! Opens what a friend has sent: share codes, the text of a pack, or a file that is dropped on the game.
//!
//! Such a text can be pasted on any screen, or typed at the [`CodePrompt`]. A paste that stops in the middle of a code
//! or a pack opens the prompt too, which then collects the rest.

use std::path::Path;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use ratatui::layout::Rect;
use web_time::Instant;

use super::pack_offer::PackOffer;
use super::{Destination, Nav, Screen, ScreenInput, TextOutcome, level_destination};
use crate::error;
use crate::format::code_search::{self, FoundCode};
use crate::format::pack;
use crate::store::dropped::DroppedFile;
use crate::store::entry::LevelEntry;
use crate::store::incoming::IncomingLevels;
use crate::store::{lookup, typed_path};
use crate::text::capitalize;
use crate::ui::paint::Painter;
use crate::ui::shell::Shell;
use crate::ui::text_field::TextField;
use crate::words::log::Tone;

/// The longest text that the prompt accepts. This is several times the length of the largest room's code.
const MAX_PROMPT_CHARS: usize = 200_000;

/// How long the prompt waits after the last key before it opens its text. Without the wait, any words that follow a
/// code in a pasted message would be played as moves.
const SUBMIT_DELAY: Duration = Duration::from_millis(400);

const ADVICE: &str = "Paste a share code or a pack. Esc goes back.";
const NO_CODE_IN_PASTE: &str = "That text has no share code in it, so it was ignored.";
const NO_CODE_IN_LINK: &str = "This link has no share code after its #.";
const NO_CODE_IN_PROMPT: &str = "That is no share code. One starts with salo1- or salo2-.";
const PROGRESS_MERGED: &str = "The wins in that file are added to yours.";
const NO_NEW_PROGRESS: &str = "You already have every win that is in that file.";
const NOT_FOR_GUESTS: &str = "A guest cannot open share codes. Ask the host to open it, and follow them.";

/// Handles a text that is pasted outside a text field.
pub fn handle_paste(text: &str, shell: &mut Shell) -> Nav {
    // The rest of a cut-off paste may still arrive. The prompt collects it, so that it is not played as keys.
    if let Some(beginning) = find_incomplete(text) {
        return Nav::open(CodePrompt::new(&beginning, shell));
    }
    let opened = open_text(text, NO_CODE_IN_PASTE, shell);
    warn_if_failed(opened, shell)
}

/// Handles a file that is dropped on the page.
pub fn handle_dropped_file(name: &Path, bytes: &[u8], shell: &mut Shell) -> Nav {
    let opened = open_dropped(DroppedFile::parse(bytes, name), name, shell);
    warn_if_failed(opened, shell)
}

/// Handles the part of the page's address after `#`.
pub fn handle_link(fragment: &str, shell: &mut Shell) -> Nav {
    let text = percent_decode_str(fragment).decode_utf8_lossy();
    let opened = open_text(&text, NO_CODE_IN_LINK, shell);
    warn_if_failed(opened, shell)
}

fn warn_if_failed(opened: Result<Nav, String>, shell: &mut Shell) -> Nav {
    opened.unwrap_or_else(|message| {
        shell.warn(message);
        Nav::Stay
    })
}

/// Opens the prompt with nothing in it, unless the player is a guest who may not open codes.
pub fn open_empty(shell: &mut Shell) -> Nav {
    if !shell.policy().may_open_any_level {
        shell.warn(NOT_FOR_GUESTS.to_owned());
        return Nav::Stay;
    }
    Nav::open(CodePrompt::new("", shell))
}

/// Returns the pack or the codes in `text` if the text ends in the middle of them, and otherwise `None`.
fn find_incomplete(text: &str) -> Option<String> {
    if let Some(start) = pack::find_start(text) {
        let pack_text = &text[start..];
        return if pack::is_complete(pack_text) { None } else { Some(pack_text.to_owned()) };
    }

    let codes = code_search::find_codes(text);
    if codes.last()?.is_complete {
        return None;
    }
    let code_texts: Vec<_> = codes.into_iter().map(|code| code.text).collect();
    Some(code_texts.join(" "))
}

/// Opens the pack, the file or the codes in `text`. The error is a message for the player, which is
/// `message_if_none` if the text has none of these.
fn open_text(text: &str, message_if_none: &str, shell: &mut Shell) -> Result<Nav, String> {
    let may_open = shell.policy().may_open_any_level;
    let has_pack = pack::find_start(text).is_some();
    let codes = code_search::find_codes(text);
    // Skip the file lookup for a guest, or the message would reveal which files exist on the host.
    let file = if may_open { typed_path::from_dragged_file(text) } else { None };

    if !has_pack && codes.is_empty() && file.is_none() {
        Err(message_if_none.to_owned())
    } else if !may_open {
        Err(NOT_FOR_GUESTS.to_owned())
    } else if has_pack {
        open_pack(text, shell)
    } else if let Some(file) = file {
        open_dropped(DroppedFile::read(&file, shell.context.clock.now()), &file, shell)
    } else {
        open_codes(&codes, shell)
    }
}

fn open_pack(text: &str, shell: &Shell) -> Result<Nav, String> {
    let pack = pack::parse(text).map_err(|error| error.in_file(Path::new("The pasted pack")).to_string())?;
    Ok(Nav::open(PackOffer::new(pack, &shell.context.store)))
}

/// Opens the levels in a dropped file, or adds its progress to the player's.
fn open_dropped(dropped: error::Result<DroppedFile>, file: &Path, shell: &mut Shell) -> Result<Nav, String> {
    let store = &shell.context.store;
    match dropped.map_err(|error| error.to_string())? {
        DroppedFile::Levels(IncomingLevels::Pack(pack)) => Ok(Nav::open(PackOffer::new(pack, store))),
        DroppedFile::Levels(IncomingLevels::Level(level)) => {
            Ok(jump_to_level(LevelEntry::from_file(file, *level), shell))
        }
        DroppedFile::Progress(progress) => {
            let has_news = store.progress.merge(&progress).map_err(|error| error.to_string())?;
            let message = if has_news { PROGRESS_MERGED } else { NO_NEW_PROGRESS };
            shell.notices.push((Tone::Good, message.to_owned()));
            Ok(Nav::Stay)
        }
    }
}

/// Opens the level of the one valid code, or a list if there are several. It fails only if no code is valid.
fn open_codes(codes: &[FoundCode], shell: &mut Shell) -> Result<Nav, String> {
    let mut levels = Vec::new();
    let mut last_error = None;
    for code in codes {
        match lookup::from_code(&code.text) {
            Ok(level) => levels.push(level),
            Err(error) => last_error = Some(error),
        }
    }
    match (levels.len(), last_error) {
        (0, Some(error)) => Err(capitalize(&error.to_string())),
        (1, _) => Ok(jump_to_level(levels.remove(0), shell)),
        _ => Ok(Nav::Jump(Destination::CodeChoice(levels))),
    }
}

/// Opens `level` in place of the open screens. Any level that is in play is parked.
fn jump_to_level(level: LevelEntry, shell: &mut Shell) -> Nav {
    level_destination(Ok(level), shell).map_or(Nav::Stay, Nav::Jump)
}

/// A dialog that collects a text, and submits it after [`SUBMIT_DELAY`] without input.
/// If the text cannot be opened, the dialog shows the error and stays open.
struct CodePrompt {
    field: TextField,
    /// When to submit the text, or `None` if there has been no input since it was last submitted.
    submit_at: Option<Instant>,
    /// Why the text could not be opened when it was last submitted.
    error: Option<String>,
}

impl CodePrompt {
    fn new(text: &str, shell: &Shell) -> Self {
        let mut field = TextField::new("", MAX_PROMPT_CHARS);
        field.insert(text);
        let submit_at = if text.is_empty() { None } else { Some(shell.now + SUBMIT_DELAY) };
        Self { field, submit_at, error: None }
    }
}

impl Screen for CodePrompt {
    fn draw(&self, painter: &mut Painter, area: Rect, _: &Shell) {
        let error =
            self.error.as_ref().map(|error| format!("{}. Esc goes back.", error.trim_end_matches('.')));
        self.field.draw(painter, area, "Share code", error.as_deref().unwrap_or(ADVICE));
    }

    fn handle_input(&mut self, input: ScreenInput, shell: &mut Shell) -> Nav {
        // A whole pack does not go through the field, which would join its lines and may be too short for it.
        if let ScreenInput::Paste(text) = &input
            && pack::find_start(text).is_some_and(|start| pack::is_complete(&text[start..]))
        {
            return handle_paste(text, shell);
        }

        self.submit_at = Some(shell.now + SUBMIT_DELAY);
        match input.apply_to_text_field(&mut self.field) {
            TextOutcome::Editing => {}
            // Enter does not submit the text, since a pasted message may have more lines.
            TextOutcome::Accepted => self.field.insert(" "),
            TextOutcome::Cancelled => return Nav::Back,
        }
        Nav::Stay
    }

    fn advance(&mut self, shell: &mut Shell) -> Nav {
        let is_due = self.submit_at.is_some_and(|submit_at| submit_at <= shell.now);
        if !is_due {
            return Nav::Stay;
        }
        self.submit_at = None;
        if self.field.text().is_empty() {
            return Nav::Stay;
        }

        // An email reply quotes each line with `>`. The field has joined the lines, so those marks may be anywhere.
        let text = self.field.text().replace('>', " ");
        match open_text(&text, NO_CODE_IN_PROMPT, shell) {
            Ok(nav) => nav,
            Err(message) => {
                self.error = Some(message);
                Nav::Stay
            }
        }
    }

    fn deadline(&self) -> Option<Instant> {
        self.submit_at
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn is_typing(&self) -> bool {
        true
    }
}
