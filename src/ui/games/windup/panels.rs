//! The words beside a Windup board.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::brackets::{initials, label};
use super::painted;
use crate::games::windup::level::{Level, State, Team};
use crate::text::count;
use crate::ui::art::Scenery;
use crate::ui::panel::{Panel, PanelLine};
use crate::ui::theme::Theme;
use crate::words::windup::board::{describe, signed, the_name};
use crate::words::windup::lesson::{self, Topic};

/// What the wind carries, and what it is on.
pub fn stance(level: &Level, state: &State) -> Vec<String> {
    let parts = [
        (state.carried > 0).then(|| format!("carrying {}", count(state.carried, "knob"))),
        (state.stored != 0).then(|| format!("stored charge {}", signed(state.stored))),
        state.piece_at(state.wind).map(|(index, piece)| format!("on {}", the_name(level, index, &piece))),
    ];
    parts.into_iter().flatten().collect()
}

/// First come the charges that are too large for their tiles.
pub fn legend(level: &Level, state: &State, theme: &Theme) -> Panel {
    let large = state.indexed().filter(|(_, piece)| piece.charge.unsigned_abs() > 9).map(|(index, piece)| {
        let mark = if theme.painting.is_some() { String::new() } else { label(piece) };
        PanelLine::marked(Span::raw(mark), describe(level, index, piece))
    });
    let things =
        lesson::legend(level).into_iter().map(|(topic, text)| PanelLine::marked(mark(topic, theme), text));
    Panel { title: "Legend".to_owned(), entries: large.chain(things).collect(), least: 3 }
}

fn mark(topic: Topic, theme: &Theme) -> Line<'static> {
    if let Some(palette) = theme.palette(Scenery::default()) {
        return painted::mark(topic, &palette);
    }
    let bold = Style::new().bold();
    let (text, style) = match topic {
        Topic::Kind(kind) => (initials(kind), bold),
        Topic::Rule => ("", bold),
        Topic::Support => (" s", bold),
        Topic::Auto => (" a", bold),
        Topic::LooseKnob => (" k", bold),
        Topic::Hole => ("()", theme.hint),
        Topic::Rest => ("__", theme.hint),
        Topic::Knob => (" *", bold),
        Topic::Facing => (" >", bold),
        Topic::Team(Team::Bunny) => (" B", theme.red.bold()),
        Topic::Team(Team::Wizard) => (" W", theme.blue.bold()),
        Topic::Wind => (" @", theme.accent),
        Topic::Void => ("░░", theme.ground),
    };
    Span::styled(text, style).into()
}

/// How to read the board, for help.
pub fn board_guide(theme: &Theme) -> Panel {
    let painted = [
        "Arrows show where each blow would take you, and one on white where it would end.",
        "A tag such as →+1 beside a knob is what blowing that way would give its piece.",
    ];
    let brackets = [
        "An arrow on the floor is where blowing that way would end.",
        "On small tiles, the arrows under a piece are its knobs.",
    ];
    Panel::of_paragraphs("The board", if theme.painting.is_some() { &painted } else { &brackets })
}
