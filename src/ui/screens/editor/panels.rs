//! Makes the panels that the editor shows beside the board, and the solver's page of its help.

use ratatui::text::Span;

use crate::editor::Editor;
use crate::text::{capitalize, sanitize};
use crate::ui::paint::ClickTarget;
use crate::ui::panel::{Panel, PanelEntry};
use crate::words::editor::{describe_finding, describe_verdict, remarks, summarize_findings};
use crate::words::voice::Voice;

const MAX_FIELD_VALUE_CHARS: usize = 14;

// The columns that each panel takes from the board.
const BRUSHES_WIDTH: u16 = 9;
const FIELDS_WIDTH: u16 = 28;
const FINDINGS_WIDTH: u16 = 38;

/// Returns the list of brushes.
pub fn brushes(editor: &Editor) -> Panel {
    let names = editor.brush_names().into_iter().map(str::to_owned);
    // A longer title would widen the panel, and so move the board as the brush changes.
    let title = editor.brush_color().map_or("Brush".to_owned(), |color| capitalize(color.name()));
    selectable_list(&title, BRUSHES_WIDTH, names, editor.brush_index)
}

/// Returns the list of fields for the cell under the cursor.
pub fn fields(editor: &Editor, selected: usize) -> Panel {
    let rows = editor
        .fields()
        .into_iter()
        .map(|field| format!("{}: {}", field.label, sanitize(&field.value, MAX_FIELD_VALUE_CHARS)));
    selectable_list("Fields", FIELDS_WIDTH, rows, selected)
}

/// Returns the solver's verdict, with a summary of its findings.
pub fn solver(editor: &Editor, voice: &Voice) -> Panel {
    let lines = summarize_findings(editor, voice).into_iter().chain(remarks(editor));
    Panel::new(describe_verdict(editor), lines.map(plain_entry).collect())
}

/// Returns a row for each of the solver's findings.
pub fn findings(editor: &Editor, selected: usize, voice: &Voice) -> Panel {
    let rows = editor.findings().into_iter().map(|finding| describe_finding(&finding, editor.level(), voice));
    let mut panel = selectable_list("Findings", FINDINGS_WIDTH, rows, selected);
    panel.entries.extend(remarks(editor).into_iter().map(plain_entry));
    panel
}

/// Returns a panel whose rows can be clicked, with a mark before the selected row.
fn selectable_list(title: &str, width: u16, rows: impl Iterator<Item = String>, selected: usize) -> Panel {
    let entries = rows.enumerate().map(|(index, text)| {
        let is_selected = index == selected;
        let mut entry = PanelEntry::new(Span::raw(if is_selected { ">" } else { " " }), text);
        entry.click_target = Some(ClickTarget::Item(index));
        entry.is_selected = is_selected;
        entry
    });
    Panel { entry_width: width, ..Panel::new(title, entries.collect()) }
}

/// Returns a row that has no mark and cannot be clicked.
fn plain_entry(text: String) -> PanelEntry {
    PanelEntry::new(Span::raw(""), text)
}
