//! The words about a Windup board: what the wind carries, what the pieces' letters stand for, and the legend.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::view::has_other_than_movers;
use super::{brackets, painted};
use crate::games::windup::level::{PieceKind, State, Team, WindupLevel};
use crate::text::pluralize;
use crate::ui::art::Scenery;
use crate::ui::panel::{Panel, PanelEntry};
use crate::ui::theme::Theme;
use crate::words::windup::board::{describe_piece, format_charge, unusual_rules};
use crate::words::windup::lesson::{self, Topic};

/// Returns phrases that say what the wind carries.
pub fn wind_status(state: &State) -> Vec<String> {
    let mut phrases = Vec::new();
    if state.carried_knobs > 0 {
        phrases.push(format!("carrying {}", pluralize(state.carried_knobs, "knob")));
    }
    if state.stored_charge != 0 {
        phrases.push(format!("stored charge {}", format_charge(state.stored_charge)));
    }
    phrases
}

/// Says what the letters on the level's pieces stand for, as in "Mo = mover", or else the goal, and which rules are
/// unusual.
pub fn key_to_pieces(level: &WindupLevel) -> String {
    let kinds = PieceKind::ALL.into_iter().filter(|kind| level.start.has_kind(*kind));
    let mut phrases: Vec<String> = if has_other_than_movers(&level.start) {
        kinds.map(|kind| format!("{} = {}", brackets::abbreviation(kind), kind.name())).collect()
    } else {
        vec![lesson::GOAL.to_owned()]
    };
    phrases.extend(unusual_rules(level).into_iter().map(str::to_owned));
    phrases.join(" · ")
}

/// Returns the legend of the level.
pub fn legend(level: &WindupLevel, state: &State, theme: &Theme) -> Panel {
    let mut entries = Vec::new();
    // A tile may have room for only one digit, so pieces with a larger charge are first described in full.
    for (index, piece) in state.indexed_pieces() {
        if piece.charge.unsigned_abs() > 9 {
            let symbol =
                if theme.paint_options.is_some() { String::new() } else { brackets::piece_label(piece) };
            entries.push(PanelEntry::new(Span::raw(symbol), describe_piece(level, index, piece)));
        }
    }
    for (topic, text) in lesson::legend(level) {
        entries.push(match theme.palette(Scenery::default()) {
            Some(palette) => PanelEntry::with_picture(painted::legend_picture(topic, &palette), text),
            None => PanelEntry::new(legend_symbol(topic, theme), text),
        });
    }
    Panel::in_columns(entries)
}

/// Returns the symbol that stands beside a line of the legend, in the brackets style.
fn legend_symbol(topic: Topic, theme: &Theme) -> Line<'static> {
    let bold = Style::new().bold();
    let (text, style) = match topic {
        Topic::Kind(kind) => (brackets::abbreviation(kind), bold),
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
        Topic::Void => ("░░", theme.terrain),
    };
    Span::styled(text, style).into()
}

/// Returns the help panel that explains how to read the board in the theme's style.
pub fn board_guide(theme: &Theme) -> Panel {
    let paragraphs = if theme.paint_options.is_some() {
        [
            "Arrows show where each blow would take you, and a faint cloud or an arrow on white where it would end.",
            "A mark such as →+1 beside a knob is what blowing that way would give its piece.",
        ]
    } else {
        [
            "An arrow on the floor is where blowing that way would end.",
            "On small tiles, the arrows under a piece are its knobs.",
        ]
    };
    Panel::from_paragraphs("The board", &paragraphs)
}
