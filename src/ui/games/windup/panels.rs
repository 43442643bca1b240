//! The words beside a Windup board.

use ratatui::style::Style;
use ratatui::text::Span;

use super::board::{initials, label};
use crate::games::windup::level::{Cell, Kind, Level, Piece, State, Team};
use crate::text::count;
use crate::ui::panel::{Panel, PanelLine};
use crate::ui::theme::Theme;
use crate::words::windup::board::{describe, explain, signed, unusual_rules};

/// What the wind carries, and what it is on.
pub fn stance(state: &State) -> Vec<String> {
    let parts = [
        (state.carried > 0).then(|| format!("carrying {}", count(state.carried, "knob"))),
        (state.stored != 0).then(|| format!("stored charge {}", signed(state.stored))),
        state.piece_at(state.wind).map(|(_, piece)| format!("on the {}", piece.name())),
    ];
    parts.into_iter().flatten().collect()
}

/// Just the things that are in this level, with the least obvious first.
pub fn legend(level: &Level, state: &State, theme: &Theme) -> Panel {
    let bold = |mark: &'static str| Span::styled(mark, Style::new().bold());
    let any = |test: &dyn Fn(&Piece) -> bool| level.start.on_board().any(test);
    let has_cell = |cell| level.cells.iter().any(|(_, other)| other == cell);
    let mut entries: Vec<PanelLine> = (state.indexed().filter(|(_, piece)| piece.charge.unsigned_abs() > 9))
        .map(|(index, piece)| PanelLine::marked(Span::raw(label(piece)), describe(level, index, piece)))
        .collect();
    let kinds = Kind::ALL.into_iter().rev().filter(|kind| any(&|piece| piece.kind == *kind));
    entries.extend(
        kinds.map(|kind| {
            PanelLine::marked(bold(initials(kind)), format!("{}: {}", kind.name(), explain(kind)))
        }),
    );
    entries.extend(unusual_rules(level).into_iter().map(|rule| PanelLine::marked(Span::raw(""), rule)));
    let winding = if level.flags.rev_wind {
        "knob: pass it on your right for +1, on your left for -1"
    } else {
        "knob: pass it for +1"
    };
    let things = [
        (any(&Piece::is_support), bold(" s"), "support: neighbors do its action"),
        (any(&|piece| piece.auto), bold(" a"), "auto: fires after each move"),
        (
            level.cells.positions().any(|at| level.start.loose.has(at)),
            bold(" k"),
            "loose knob: fix it to a piece",
        ),
        (has_cell(Cell::Hole), Span::styled("()", theme.hint), "hole: swallows pieces"),
        (has_cell(Cell::Rest), Span::styled("__", theme.hint), "rest: stops the wind"),
        (true, bold(" *"), winding),
        (true, bold(" >"), "front; minus fires backward"),
        (true, Span::styled(" B", theme.red.bold()), "bunny: get rid of them all"),
        (
            any(&|piece| piece.team == Team::Wizard),
            Span::styled(" W", theme.blue.bold()),
            "wizard: captures bunnies",
        ),
        (
            true,
            Span::styled(" @", theme.good.bold()),
            if level.flags.man_act { "you: enter a piece to fire it" } else { "you, the wind" },
        ),
        (has_cell(Cell::Void), Span::styled("░░", theme.ground), "void: nothing enters it"),
    ];
    entries.extend(
        things
            .into_iter()
            .filter(|(present, ..)| *present)
            .map(|(_, mark, text)| PanelLine::marked(mark, text)),
    );
    Panel { title: "Legend".to_owned(), entries, least: 3 }
}
