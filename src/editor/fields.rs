//! The settings of the thing under the cursor and of the level, and its texts.

use super::Editor;
use super::canvas::all_dials;
use crate::games::about::{About, MAX_NOTE, MAX_TITLE};
use crate::text::is_control;

pub struct Field {
    pub label: &'static str,
    pub value: String,
    pub about: &'static str,
    pub kind: FieldKind,
}

#[derive(Clone, Copy)]
pub enum FieldKind {
    /// With its place among the dials of the cursor's cell.
    Dial(usize),
    Text(Text),
}

#[derive(Clone, Copy)]
pub enum Text {
    Title,
    Note,
    Hint,
    Author,
}

impl Text {
    pub fn limit(self) -> usize {
        match self {
            Self::Title | Self::Author => MAX_TITLE,
            Self::Note | Self::Hint => MAX_NOTE,
        }
    }
}

impl Editor {
    pub fn fields(&self) -> Vec<Field> {
        let mut fields: Vec<Field> = on_canvas!(self.level(), canvas => {
            let dials = all_dials(canvas, self.cursor).into_iter().enumerate();
            dials.map(|(index, dial)| Field { label: dial.label, value: dial.value, about: dial.about, kind: FieldKind::Dial(index) }).collect()
        });
        let About { title, note, author, hint } = self.level().about().clone();
        let texts = [
            (Text::Title, "title", title, ""),
            (Text::Note, "note", note, "It is shown under the board."),
            (Text::Hint, "hint", hint, "The player's first hint, which does not count as help."),
            (Text::Author, "author", author, ""),
        ];
        fields.extend(texts.map(|(text, label, value, about)| Field {
            label,
            value,
            about,
            kind: FieldKind::Text(text),
        }));
        fields
    }

    pub fn turn(&mut self, dial: usize, by: i32) {
        let at = self.cursor;
        self.edit(|level| {
            on_canvas!(level, canvas => all_dials(canvas, at).get(dial).map_or(Ok(()), |dial| (dial.turn)(canvas, by)))
        });
    }

    /// Each key goes into the draft at once, and so into its backup. Until the gesture ends, it is all one undo.
    pub fn write(&mut self, field: Text, text: &str) {
        self.begin_gesture();
        self.edit(|level| {
            let about = level.about_mut();
            let written = match field {
                Text::Title => &mut about.title,
                Text::Note => &mut about.note,
                Text::Hint => &mut about.hint,
                Text::Author => &mut about.author,
            };
            *written = text.chars().filter(|c| !is_control(*c)).take(field.limit()).collect();
            Ok(())
        });
    }
}
