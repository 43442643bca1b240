//! The lists beside a draft.

use ratatui::text::Span;

use crate::editor::Editor;
use crate::text::tame;
use crate::ui::paint::Hit;
use crate::ui::panel::{Panel, PanelLine};
use crate::words::editor::{finding, remarks, summary, verdict};
use crate::words::voice::Voice;

/// A list in which each row can be clicked.
fn choices(title: &str, rows: impl Iterator<Item = String>, chosen: usize) -> Panel {
    let entry = |(index, text): (usize, String)| {
        let mut entry = PanelLine::marked(Span::raw(if index == chosen { ">" } else { " " }), text);
        (entry.hit, entry.is_chosen) = (Some(Hit::Item(index)), index == chosen);
        entry
    };
    Panel { title: title.to_owned(), entries: rows.enumerate().map(entry).collect(), least: 9 }
}

fn unmarked(lines: Vec<String>) -> impl Iterator<Item = PanelLine> {
    lines.into_iter().map(|line| PanelLine::marked(Span::raw(""), line))
}

pub fn brushes(editor: &Editor) -> Panel {
    choices("Brush", editor.brush_names().into_iter().map(str::to_owned), editor.brush)
}

pub fn fields(editor: &Editor, chosen: usize) -> Panel {
    let rows =
        editor.fields().into_iter().map(|field| format!("{}: {}", field.label, tame(&field.value, 14)));
    choices("Fields", rows, chosen)
}

/// What the solver has found, in brief.
pub fn solver(editor: &Editor, voice: &Voice) -> Panel {
    let entries = unmarked(summary(editor, voice)).chain(unmarked(remarks(editor))).collect();
    Panel { title: verdict(editor), entries, least: 3 }
}

/// The same in full, to choose from.
pub fn findings(editor: &Editor, chosen: usize, voice: &Voice) -> Panel {
    let rows = editor.findings().into_iter().map(|found| finding(&found, editor.level(), voice));
    let mut panel = choices(&verdict(editor), rows, chosen);
    panel.entries.extend(unmarked(remarks(editor)));
    panel
}
