//! Share codes on their way in, pasted anywhere or typed at a prompt.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::{Destination, Input, Nav, Screen, enter};
use crate::format::code_search::{self, FoundCode};
use crate::store::lookup;
use crate::text::capitalize;
use crate::ui::input::bursts::Letters;
use crate::ui::paint::Painter;
use crate::ui::shell::Shell;
use crate::ui::text_field::TextField;

/// Several times the code of the largest room.
const MAX_TYPED_CODE: usize = 200_000;

/// A code is opened only after so long with no key, so that the words after it are not played.
const QUIET: Duration = Duration::from_millis(400);

const ADVICE: &str = "Paste a share code. Esc goes back.";
const NOT_FOR_GUESTS: &str = "A guest cannot open share codes. Ask the host to open it, and follow them.";

/// What a paste does outside a text field.
pub fn pasted(text: &str, shell: &mut Shell) -> Nav {
    let codes = code_search::find(text);
    let opened = match codes.last() {
        None => Err("That text has no share code in it, so it was ignored.".to_owned()),
        Some(last) if last.is_whole => open(&codes, shell),
        // The rest may be on its way, and must not be taken for keys.
        Some(_) => {
            let text = Vec::from_iter(codes.into_iter().map(|code| code.text)).join(" ");
            return Nav::open(CodePrompt::new(&text));
        }
    };
    opened.map_err(|why| shell.warn(why)).unwrap_or(Nav::Stay)
}

pub fn empty(shell: &mut Shell) -> Nav {
    if shell.is_guest() {
        shell.warn(NOT_FOR_GUESTS.to_owned());
        return Nav::Stay;
    }
    Nav::open(CodePrompt::new(""))
}

/// The way to the level, or to a choice of them. Whatever is being played is parked.
fn open(codes: &[FoundCode], shell: &mut Shell) -> Result<Nav, String> {
    if shell.is_guest() {
        return Err(NOT_FOR_GUESTS.to_owned());
    }
    let (mut levels, mut fault) = (Vec::new(), None);
    for code in codes {
        match lookup::from_code(&code.text) {
            Ok(level) => levels.push(level),
            Err(error) => fault = Some(error),
        }
    }
    match (levels.len(), fault) {
        (0, Some(fault)) => Err(capitalize(&fault.to_string())),
        (0, None) => Err("That is no share code. One starts with salo1- or salo2-.".to_owned()),
        (1, _) => Ok(enter(Ok(levels.remove(0)), shell).map_or(Nav::Stay, Nav::Jump)),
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
    fn new(text: &str) -> Self {
        let due = (!text.is_empty()).then(|| Instant::now() + QUIET);
        Self { field: TextField::new(text, MAX_TYPED_CODE), due, trouble: None }
    }
}

impl Screen for CodePrompt {
    fn draw(&self, painter: &mut Painter, area: Rect, _: &Shell) {
        let trouble =
            self.trouble.as_ref().map(|why| format!("{}. Esc goes back.", why.trim_end_matches('.')));
        self.field.draw(painter, area, "Share code", trouble.as_deref().unwrap_or(ADVICE));
    }

    fn input(&mut self, input: Input, _: &mut Shell) -> Nav {
        self.due = Some(Instant::now() + QUIET);
        // Enter is not the end, since a pasted message may have more lines.
        if input.edit(&mut self.field) == Some(false) { Nav::Back } else { Nav::Stay }
    }

    fn advance(&mut self, now: Instant, shell: &mut Shell) -> Nav {
        if self.due.take_if(|due| *due <= now).is_none() || self.field.text().is_empty() {
            return Nav::Stay;
        }
        open(&code_search::find(self.field.text()), shell)
            .map_err(|why| self.trouble = Some(why))
            .unwrap_or(Nav::Stay)
    }

    fn deadline(&self) -> Option<Instant> {
        self.due
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn letters(&self) -> Letters {
        Letters::Text
    }
}
