//! Share codes and packs on their way in: pasted anywhere, dragged in as files, or typed at a prompt.

use std::path::Path;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::pack_offer::PackOffer;
use super::{Destination, Input, Nav, Screen, destination_for};
use crate::format::code_search::{self, FoundCode};
use crate::format::pack;
use crate::store::entry::Entry;
use crate::store::incoming::Incoming;
use crate::store::{lookup, typed_path};
use crate::text::capitalize;
use crate::ui::paint::Painter;
use crate::ui::shell::Shell;
use crate::ui::text_field::TextField;

/// Several times the code of the largest room.
const MAX_TYPED_CODE: usize = 200_000;

/// A code is opened only after so long with no key, so that the words after it are not played.
const QUIET: Duration = Duration::from_millis(400);

const ADVICE: &str = "Paste a share code or a pack. Esc goes back.";
const NOTHING_PASTED: &str = "That text has no share code in it, so it was ignored.";
const NOTHING_TYPED: &str = "That is no share code. One starts with salo1- or salo2-.";
const NOT_FOR_GUESTS: &str = "A guest cannot open share codes. Ask the host to open it, and follow them.";

/// What a paste does outside a text field.
pub fn pasted(text: &str, shell: &mut Shell) -> Nav {
    // The rest may be on its way, and must not be taken for keys.
    if let Some(beginning) = cut_short(text) {
        return Nav::open(CodePrompt::new(&beginning, shell));
    }
    open(text, NOTHING_PASTED, shell).map_err(|why| shell.warn(why)).unwrap_or(Nav::Stay)
}

/// The pack or the codes in `text`, if it stops before they do.
fn cut_short(text: &str) -> Option<String> {
    if let Some(start) = pack::find_start(text) {
        return (!pack::is_complete(&text[start..])).then(|| text[start..].to_owned());
    }
    let codes = code_search::find_codes(text);
    (!codes.last()?.is_complete).then(|| Vec::from_iter(codes.into_iter().map(|code| code.text)).join(" "))
}

pub fn empty(shell: &mut Shell) -> Nav {
    if !shell.policy().may_open_any_level {
        shell.warn(NOT_FOR_GUESTS.to_owned());
        return Nav::Stay;
    }
    Nav::open(CodePrompt::new("", shell))
}

/// Opens the pack, the file or the codes in `text`. If it has none of them, the error is `if_nothing`.
fn open(text: &str, if_nothing: &str, shell: &mut Shell) -> Result<Nav, String> {
    let has_a_pack = pack::find_start(text).is_some();
    let codes = code_search::find_codes(text);
    // A guest is not even told whether a file exists.
    let file = if shell.policy().may_open_any_level { typed_path::of_a_dragged_file(text) } else { None };
    if !has_a_pack && codes.is_empty() && file.is_none() {
        Err(if_nothing.to_owned())
    } else if !shell.policy().may_open_any_level {
        Err(NOT_FOR_GUESTS.to_owned())
    } else if has_a_pack {
        let pack =
            pack::parse(text).map_err(|fault| fault.in_file(Path::new("The pasted pack")).to_string())?;
        Ok(Nav::open(PackOffer::new(pack, &shell.context.store)))
    } else if let Some(file) = file {
        open_file(&file, shell)
    } else {
        open_codes(&codes, shell)
    }
}

fn open_file(file: &Path, shell: &mut Shell) -> Result<Nav, String> {
    Ok(match Incoming::read(file, shell.context.clock.now()).map_err(|error| error.to_string())? {
        Incoming::Pack(pack) => Nav::open(PackOffer::new(pack, &shell.context.store)),
        Incoming::Level(level) => jump_to(Entry::read_from(file, *level), shell),
    })
}

/// Whatever is being played is parked.
fn jump_to(level: Entry, shell: &mut Shell) -> Nav {
    destination_for(Ok(level), shell).map_or(Nav::Stay, Nav::Jump)
}

/// The way to the level, or to a choice of them.
fn open_codes(codes: &[FoundCode], shell: &mut Shell) -> Result<Nav, String> {
    let (mut levels, mut fault) = (Vec::new(), None);
    for code in codes {
        match lookup::from_code(&code.text) {
            Ok(level) => levels.push(level),
            Err(error) => fault = Some(error),
        }
    }
    match (levels.len(), fault) {
        (0, Some(fault)) => Err(capitalize(&fault.to_string())),
        (1, _) => Ok(jump_to(levels.remove(0), shell)),
        _ => Ok(Nav::Jump(Destination::Choice(levels))),
    }
}

struct CodePrompt {
    field: TextField,
    /// When to try what has been typed.
    due: Option<Instant>,
    trouble: Option<String>,
}

impl CodePrompt {
    fn new(text: &str, shell: &Shell) -> Self {
        let due = (!text.is_empty()).then(|| shell.now + QUIET);
        let mut field = TextField::new("", MAX_TYPED_CODE);
        field.insert(text);
        Self { field, due, trouble: None }
    }
}

impl Screen for CodePrompt {
    fn draw(&self, painter: &mut Painter, area: Rect, _: &Shell) {
        let trouble =
            self.trouble.as_ref().map(|why| format!("{}. Esc goes back.", why.trim_end_matches('.')));
        self.field.draw(painter, area, "Share code", trouble.as_deref().unwrap_or(ADVICE));
    }

    fn handle_input(&mut self, input: Input, shell: &mut Shell) -> Nav {
        // A whole pack does not go through the field, which would join its lines and may be too short for it.
        if let Input::Paste(text) = &input
            && pack::find_start(text).is_some_and(|start| pack::is_complete(&text[start..]))
        {
            return pasted(text, shell);
        }
        self.due = Some(shell.now + QUIET);
        match input.type_into(&mut self.field) {
            Some(false) => return Nav::Back,
            // Enter is not the end, since a pasted message may have more lines.
            Some(true) => self.field.insert(" "),
            None => {}
        }
        Nav::Stay
    }

    fn advance(&mut self, shell: &mut Shell) -> Nav {
        let now = shell.now;
        if self.due.take_if(|due| *due <= now).is_none() || self.field.text().is_empty() {
            return Nav::Stay;
        }
        // The field has joined the lines, so the marks that quote them in a reply may be anywhere.
        open(&self.field.text().replace('>', " "), NOTHING_TYPED, shell)
            .map_err(|why| self.trouble = Some(why))
            .unwrap_or(Nav::Stay)
    }

    fn deadline(&self) -> Option<Instant> {
        self.due
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn is_typing(&self) -> bool {
        true
    }
}
