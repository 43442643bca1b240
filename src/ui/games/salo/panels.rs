//! The words beside a Salo room.

use ratatui::text::{Line, Span};

use super::brackets::{crate_emblem, emblem, thing_style};
use super::painted;
use crate::games::salo::crates::Pile;
use crate::games::salo::level::{Color, Kind, Level, Tile};
use crate::games::salo::rules::Window;
use crate::games::salo::sight::Sight;
use crate::order::sorted_by_key;
use crate::play::Play;
use crate::play::salo::{Pane, SaloPlay};
use crate::text::{count, tame};
use crate::ui::art::Scenery;
use crate::ui::panel::{Panel, PanelLine};
use crate::ui::theme::Theme;
use crate::words::salo::narrator;
use crate::words::salo::room::{pile_name, state_name};

/// What a pane's player is, stands in and faces.
pub fn stance(pane: &Pane, level: &Level) -> Vec<String> {
    let Window { side, at, things, color } = *pane.window.position();
    let mut parts = vec![format!("you: {}", color.name())];
    let (under, pile) = (level.tile(side, at), things.crates.pile(at));
    parts.extend((!pile.is_empty()).then(|| format!("in {}", pile_name(pile))));
    let (name, state) = (level.name_of(under), state_name(level, under, things.state_of(under)));
    match under {
        Tile::Wall(_) => parts.push(format!("in {name} ({state})")),
        Tile::Switch(_) => parts.push(format!("on {name} ({state})")),
        Tile::Paint(_) => parts.push(format!("on {name}")),
        Tile::Rock | Tile::Floor | Tile::Door | Tile::Crate(_) => {}
    }
    match (level.tile(side, at.toward(pane.facing)), things.crates.pile(at.toward(pane.facing))) {
        (_, pile) if !pile.is_empty() => parts.push(format!("facing {}", pile_name(pile))),
        (Tile::Floor | Tile::Rock, _) => {}
        (ahead, _) => parts.push(format!("facing {}", level.name_of(ahead))),
    }
    parts
}

/// A thing as the smallest tiles show it. A door's state is 1 if it is ready.
fn mark(level: &Level, tile: Tile, state: u8, theme: &Theme) -> Line<'static> {
    match (theme.palette(Scenery::default()), tile) {
        (Some(palette), _) => painted::mark(level, tile, state, &palette),
        (None, Tile::Door) => Span::styled(if state > 0 { "|++|" } else { "|+=|" }, theme.accent).into(),
        (None, _) => Span::styled(emblem(level, tile, state), thing_style(level, tile, state, theme)).into(),
    }
}

fn crate_mark(color: Color, theme: &Theme) -> Line<'static> {
    let pile = Pile { red: color == Color::Red, blue: color == Color::Blue };
    let (emblem, style) = crate_emblem(pile, theme);
    match theme.palette(Scenery::default()) {
        Some(palette) => painted::crate_mark(pile, &palette),
        None => Span::styled(emblem, style).into(),
    }
}

fn slot_mark(level: &Level, slot: usize, is_chosen: bool, theme: &Theme) -> Line<'static> {
    match theme.palette(Scenery::default()) {
        Some(palette) => painted::slot_mark(level, slot, is_chosen, &palette),
        None => {
            Span::styled(format!("<{}>", slot + 1), if is_chosen { theme.accent } else { theme.base }).into()
        }
    }
}

/// Every thing that has been seen: each switch with the walls wired to it, and then crates, paint and the door.
pub fn room(play: &SaloPlay, theme: &Theme) -> Panel {
    let (level, narrator) = (&*play.level, narrator(play));
    let switch_of = |tile: &Tile| match *tile {
        Tile::Wall(index) => (level.walls[usize::from(index)].switch, true),
        Tile::Switch(index) => (index.into(), false),
        _ => (0, false),
    };
    let things = sorted_by_key(narrator.known_things(), switch_of);
    let placed = |tile, text: String| match narrator.other_sides_with(tile) {
        Some(place) => format!("{text} · {place}"),
        None => text,
    };
    let entry = |tile: Tile| {
        let state = narrator.known_state(tile).unwrap_or(0);
        let (switch, is_wall) = switch_of(&tile);
        let is_switch_seen = narrator.known_state(Tile::Switch(switch as u8)).is_some();
        let switch = level.switches[switch];
        let color = level.color_of(tile).unwrap_or_default().name();
        let is_in_sight = !level.fog
            || narrator.side().cells_of(tile).any(|at| matches!(narrator.sight.get(at), Sight::Visible(_)));
        let shown = format!("{}{}", if is_in_sight { "" } else { "was " }, state_name(level, tile, state));
        let text = match switch.kind {
            _ if is_wall && !(is_switch_seen && narrator.side().has(tile) && theme.painting.is_none()) => {
                format!("{color} {}, {shown}", level.name_of(tile))
            }
            _ if is_wall => format!("{color} {} of {}, {shown}", level.name_of(tile), switch.key),
            Kind::Timer(steps) if state == 0 || !is_in_sight => {
                format!("{color} timer, {}, {shown}", count(steps, "step"))
            }
            Kind::Timer(steps) => format!("{color} timer, {state} of {steps} left"),
            kind => format!("{color} {}, {shown}", kind.name()),
        };
        PanelLine::marked(mark(level, tile, state, theme), placed(tile, text))
    };
    let mut entries: Vec<PanelLine> = things.into_iter().map(entry).collect();
    for color in Color::ALL {
        match narrator.known_crates(color).len() {
            0 => {}
            crates => entries.push(PanelLine::marked(
                crate_mark(color, theme),
                count(crates, &format!("{} crate", color.name())),
            )),
        }
    }
    for color in Color::ALL {
        if let Some(tile) = narrator.known_paint(color).first().map(|at| narrator.tile(*at)) {
            entries.push(PanelLine::marked(mark(level, tile, 0, theme), level.name_of(tile)));
        }
    }
    if narrator.known_state(Tile::Door).is_some() {
        let is_ready = play.pane().window.position().things.all_on(level);
        let text = if is_ready { "door, ready to open" } else { "door: needs every switch on" };
        let text = if narrator.side().has(Tile::Door) {
            text.to_owned()
        } else {
            placed(Tile::Door, "door".to_owned())
        };
        entries.push(PanelLine::marked(mark(level, Tile::Door, is_ready.into(), theme), text));
    }
    let title = match play.panes.len() {
        _ if level.fog => "Room · seen so far".to_owned(),
        1 => "Room".to_owned(),
        // Each window has its own state of every thing, even of one that stands on another side.
        _ => format!("Room · as window {} has it", play.pane().number()),
    };
    Panel { title, entries, least: 0 }
}

/// Who wrote each slot, and what loading the chosen one would change.
pub fn slots(play: &SaloPlay, theme: &Theme) -> Panel {
    let (level, narrator, pane) = (&*play.level, narrator(play), play.pane());
    let writer = |slot: usize| match &play.attempt.slots[slot] {
        None => "empty".to_owned(),
        Some(saved) if saved.writer == pane.window.id => "saved by you".to_owned(),
        Some(saved) if saved.number == pane.number() => "saved earlier".to_owned(),
        Some(saved) => match play.player_of(saved.number) {
            Some(player) if player != play.visit().store().player() => {
                format!("saved by {}", tame(&player.to_string(), 12))
            }
            _ => format!("saved by window {}", saved.number),
        },
    };
    let mut entries = Vec::new();
    if let Some(saved) = &play.attempt.slots[play.slot] {
        let text = narrator.preview(&saved.snapshot);
        entries.push(PanelLine::marked(slot_mark(level, play.slot, true, theme), format!("On load: {text}")));
    }
    for slot in (0..level.slots).filter(|slot| *slot != play.slot) {
        let holds = play.attempt.slots[slot].as_ref().map(|saved| narrator.preview(&saved.snapshot));
        entries.push(PanelLine::marked(
            slot_mark(level, slot, false, theme),
            holds.unwrap_or_else(|| writer(slot)),
        ));
    }
    let number =
        if level.slots > 1 { format!(" {} of {}", play.slot + 1, level.slots) } else { String::new() };
    Panel { title: format!("Slot{number} · {}", writer(play.slot)), entries, least: 3 }
}

/// How to read the board, for help.
pub fn board_guide(theme: &Theme) -> Panel {
    let painted = [
        "Red things have square corners, and blue ones round. A switch glows when it is on. A wall that is on is \
         solid, and one that is off is only its corners.",
        "The door has a lamp for each switch. Face a switch or a wall, or point at it, to see its wire.",
        "The ghost, or «, is where a load would put you. A tag such as →off says what it would make of a thing.",
        "A faint figure with a number is another window's player.",
    ];
    let brackets = [
        "[Red] and (blue). Off and on: levers [A\\] [A/], buttons [Ao] [A*], timers [At] [A3], plates [A_] [A=], \
         walls [a.] [a#].",
        "[▓▓] is a crate, [&▓) one of each color, and [~~] paint.",
        "<1> is the slot's cell, and @2 is window 2's player.",
    ];
    Panel::of_paragraphs("The board", if theme.painting.is_some() { &painted } else { &brackets })
}

/// A red crate and a blue one, for trying out a theme.
pub fn sample(theme: &Theme) -> Line<'static> {
    Color::ALL.into_iter().flat_map(|color| crate_mark(color, theme).spans).collect()
}
