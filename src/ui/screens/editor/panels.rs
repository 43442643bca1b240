//! The lists beside a draft.

use ratatui::text::Span;

use crate::editor::Editor;
use crate::text::sanitize;
use crate::ui::paint::ClickTarget;
use crate::ui::panel::{Panel, PanelEntry};
use crate::words::editor::{describe_finding, describe_verdict, remarks, summarize_findings};
use crate::words::voice::Voice;

/// A list in which each row can be clicked.
fn choices(title: &str, rows: impl Iterator<Item = String>, chosen: usize) -> Panel {
    let entry = |(index, text): (usize, String)| {
        let mut entry = PanelEntry::new(Span::raw(if index == chosen { ">" } else { " " }), text);
        (entry.click_target, entry.is_selected) = (Some(ClickTarget::Item(index)), index == chosen);
        entry
    };
    Panel { title: title.to_owned(), entries: rows.enumerate().map(entry).collect(), min_height: 9 }
}

fn unmarked(lines: Vec<String>) -> impl Iterator<Item = PanelEntry> {
    lines.into_iter().map(|line| PanelEntry::new(Span::raw(""), line))
}

pub fn brushes(editor: &Editor) -> Panel {
    choices("Brush", editor.brush_names().into_iter().map(str::to_owned), editor.brush)
}

pub fn fields(editor: &Editor, chosen: usize) -> Panel {
    let rows =
        editor.fields().into_iter().map(|field| format!("{}: {}", field.label, sanitize(&field.value, 14)));
    choices("Fields", rows, chosen)
}

/// What the solver has found, in brief.
pub fn solver(editor: &Editor, voice: &Voice) -> Panel {
    let entries = unmarked(summarize_findings(editor, voice)).chain(unmarked(remarks(editor))).collect();
    Panel { title: describe_verdict(editor), entries, min_height: 3 }
}

/// The same in full, to choose from.
pub fn findings(editor: &Editor, chosen: usize, voice: &Voice) -> Panel {
    let rows = editor.findings().into_iter().map(|found| describe_finding(&found, editor.level(), voice));
    let mut panel = choices(&describe_verdict(editor), rows, chosen);
    panel.entries.extend(unmarked(remarks(editor)));
    panel
}
