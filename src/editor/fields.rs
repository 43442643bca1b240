//! The list of fields that the author can change: the properties of the thing under the cursor, those of the whole
//! level, and the level's texts.

use super::Editor;
use super::editable::{EditResult, Editable, all_dials};
use crate::games::about::{About, MAX_NOTE_CHARS, MAX_TITLE_CHARS};
use crate::games::grid::Spot;
use crate::text::is_control;

/// One row of the list of fields.
pub struct Field {
    pub label: &'static str,
    pub value: String,
    /// A sentence that explains the field. It is empty if the label says enough.
    pub help: &'static str,
    pub kind: FieldKind,
}

/// How a field is changed.
#[derive(Clone, Copy)]
pub enum FieldKind {
    /// The author steps through its values. The number is its index among the dials for the cursor's cell.
    Dial(usize),
    /// The author types it.
    Text(TextKind),
}

/// One of a level's texts.
#[derive(Clone, Copy)]
pub enum TextKind {
    Title,
    Note,
    Hint,
    Author,
    /// The solution of a pocket room, which the solver cannot find, since it leads through other rooms.
    Route,
}

impl TextKind {
    /// Returns the most characters that the text may have.
    pub fn max_chars(self) -> usize {
        match self {
            Self::Title | Self::Author => MAX_TITLE_CHARS,
            Self::Note | Self::Hint | Self::Route => MAX_NOTE_CHARS,
        }
    }
}

impl Editor {
    /// Returns the fields for the cell under the cursor: the dials first, and then the texts.
    pub fn fields(&self) -> Vec<Field> {
        let mut fields = with_level!(self.level(), editable => dial_fields(editable, self.cursor));
        fields.extend(text_fields(self.level().about().clone()));
        if self.level().as_pocket_room().is_some() {
            fields.push(Field {
                label: "route",
                value: self.draft.solution.clone().unwrap_or_default(),
                help: "The moves that win, such as [egg-timer] rr D s0 [] o rrr R. Hints are read off them.",
                kind: FieldKind::Text(TextKind::Route),
            });
        }
        fields
    }

    /// Turns the dial with this index to its next value if `step` is 1, or to its previous value if it is -1.
    pub fn turn_dial(&mut self, index: usize, step: i32) {
        let cursor = self.cursor;
        self.edit_level(|level| with_level!(level, editable => turn_dial_at(editable, cursor, index, step)));
        self.pick_up_color();
    }

    /// Replaces one of the level's texts.
    ///
    /// Call this after every key, so that the backup has what was typed. All the calls until [`Self::end_gesture`] are
    /// a single undo step.
    pub fn set_text(&mut self, kind: TextKind, text: &str) {
        self.begin_gesture();
        let text: String = text.chars().filter(|c| !is_control(*c)).take(kind.max_chars()).collect();
        self.edit_draft(|draft| {
            let about = draft.level.about_mut();
            match kind {
                TextKind::Title => about.title = text,
                TextKind::Note => about.note = text,
                TextKind::Hint => about.hint = text,
                TextKind::Author => about.author = text,
                TextKind::Route => draft.solution = Some(text).filter(|route| !route.is_empty()),
            }
            Ok(())
        });
    }
}

fn dial_fields(level: &impl Editable, spot: Spot) -> Vec<Field> {
    let mut fields = Vec::new();
    for (index, dial) in all_dials(level, spot).into_iter().enumerate() {
        fields.push(Field {
            label: dial.label,
            value: dial.value,
            help: dial.help,
            kind: FieldKind::Dial(index),
        });
    }
    fields
}

fn text_fields(About { title, note, author, hint }: About) -> [Field; 4] {
    let field = |kind, label, value, help| Field { label, value, help, kind: FieldKind::Text(kind) };
    [
        field(TextKind::Title, "title", title, ""),
        field(TextKind::Note, "note", note, "It is shown under the board."),
        field(TextKind::Hint, "hint", hint, "The player's first hint, which does not count as help."),
        field(TextKind::Author, "author", author, ""),
    ]
}

fn turn_dial_at(level: &mut impl Editable, spot: Spot, index: usize, step: i32) -> EditResult {
    match all_dials(level, spot).get(index) {
        Some(dial) => (dial.turn)(level, step),
        None => Ok(()),
    }
}
