//! Makes the panels that the editor shows beside the board.

use ratatui::text::Span;

use crate::editor::Editor;
use crate::text::sanitize;
use crate::ui::paint::ClickTarget;
use crate::ui::panel::{Panel, PanelEntry};
use crate::words::editor::{describe_finding, describe_verdict, remarks, summarize_findings};
use crate::words::voice::Voice;

const MAX_FIELD_VALUE_CHARS: usize = 14;
const MIN_SOLVER_PANEL_HEIGHT: u16 = 3;
const MIN_LIST_PANEL_HEIGHT: u16 = 9;

/// Returns the list of brushes.
pub fn brushes(editor: &Editor) -> Panel {
    selectable_list("Brush", editor.brush_names().into_iter().map(str::to_owned), editor.brush_index)
}

/// Returns the list of fields for the cell under the cursor.
pub fn fields(editor: &Editor, selected: usize) -> Panel {
    let rows = editor
        .fields()
        .into_iter()
        .map(|field| format!("{}: {}", field.label, sanitize(&field.value, MAX_FIELD_VALUE_CHARS)));
    selectable_list("Fields", rows, selected)
}

/// Returns the solver's verdict, with a summary of its findings.
pub fn solver(editor: &Editor, voice: &Voice) -> Panel {
    let lines = summarize_findings(editor, voice).into_iter().chain(remarks(editor));
    Panel {
        title: describe_verdict(editor),
        entries: lines.map(plain_entry).collect(),
        min_height: MIN_SOLVER_PANEL_HEIGHT,
    }
}

/// Returns the solver's verdict, with a row for each finding.
pub fn findings(editor: &Editor, selected: usize, voice: &Voice) -> Panel {
    let rows = editor.findings().into_iter().map(|finding| describe_finding(&finding, editor.level(), voice));
    let mut panel = selectable_list(&describe_verdict(editor), rows, selected);
    panel.entries.extend(remarks(editor).into_iter().map(plain_entry));
    panel
}

/// Returns a panel whose rows can be clicked, with a mark before the selected row.
fn selectable_list(title: &str, rows: impl Iterator<Item = String>, selected: usize) -> Panel {
    let entries = rows.enumerate().map(|(index, text)| {
        let is_selected = index == selected;
        let mut entry = PanelEntry::new(Span::raw(if is_selected { ">" } else { " " }), text);
        entry.click_target = Some(ClickTarget::Item(index));
        entry.is_selected = is_selected;
        entry
    });
    Panel { title: title.to_owned(), entries: entries.collect(), min_height: MIN_LIST_PANEL_HEIGHT }
}

/// Returns a row that has no mark and cannot be clicked.
fn plain_entry(text: String) -> PanelEntry {
    PanelEntry::new(Span::raw(""), text)
}
