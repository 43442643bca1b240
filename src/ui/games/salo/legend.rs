//! The panels of text beside a Salo room: the things in the room, the slots, and a guide to the board.
//!
//! Most lines start with an *icon*, which is the thing as a tile of one row shows it, in the theme's style.

use ratatui::text::{Line, Span};

use super::captions::MAX_NAME_LENGTH;
use super::{brackets, painted};
use crate::games::salo::crates::Pile;
use crate::games::salo::level::{Color, SaloLevel, SwitchKind, Tile};
use crate::games::salo::sight::Sight;
use crate::play::Play;
use crate::play::salo::SaloPlay;
use crate::text::{pluralize, sanitize};
use crate::ui::art::Scenery;
use crate::ui::panel::{Panel, PanelEntry};
use crate::ui::theme::Theme;
use crate::words::salo::narrator;
use crate::words::salo::room::{Narrator, state_name};

/// Lists everything that the player has seen: each switch followed by its walls, and then the crates, the
/// paint and the door.
pub fn room_panel(play: &SaloPlay, theme: &Theme) -> Panel {
    let level = play.level();
    let narrator = narrator(play);
    let mut entries = Vec::new();

    let mut things: Vec<Tile> = narrator.known_things().collect();
    // The switches come first and the sort is stable, so each switch stays ahead of its walls.
    things.sort_by_key(|tile| switch_index(level, *tile));
    for tile in things {
        let state = narrator.known_state(tile).unwrap_or(0);
        let text = with_sides(&narrator, tile, describe_thing(&narrator, tile, state, theme));
        entries.push(PanelEntry::new(tile_icon(level, tile, state, theme), text));
    }

    for color in Color::ALL {
        let crate_count = narrator.known_crates(color).len();
        if crate_count > 0 {
            let text = pluralize(crate_count, &format!("{} crate", color.name()));
            entries.push(PanelEntry::new(crate_icon(color, theme), text));
        }
    }

    for color in Color::ALL {
        if let Some(at) = narrator.known_paint(color).first() {
            let paint = narrator.tile(*at);
            entries.push(PanelEntry::new(tile_icon(level, paint, 0, theme), level.name_of(paint)));
        }
    }

    if narrator.known_state(Tile::Door).is_some() {
        entries.push(door_entry(&narrator, theme));
    }
    Panel { title: room_title(play), entries, min_height: 0 }
}

fn room_title(play: &SaloPlay) -> String {
    if play.level().fog {
        "Room · seen so far".to_owned()
    } else if play.panes().len() == 1 {
        "Room".to_owned()
    } else {
        // Each window has its own state of every thing, even of one that stands on another side.
        format!("Room · as window {} has it", play.pane().number())
    }
}

/// Returns the index of a switch, or of the switch that toggles a wall. Any other tile gives 0.
fn switch_index(level: &SaloLevel, tile: Tile) -> usize {
    match tile {
        Tile::Switch(index) => index.into(),
        Tile::Wall(index) => level.walls[usize::from(index)].switch,
        _ => 0,
    }
}

/// Describes a switch or a wall, as in "red lever, on" or "blue wall a of A, was off".
fn describe_thing(narrator: &Narrator, tile: Tile, state: u8, theme: &Theme) -> String {
    let level = narrator.level;
    let switch_index = switch_index(level, tile);
    let switch = level.switches[switch_index];
    let color = level.color_of(tile).unwrap_or_default().name();

    let is_in_sight = !level.fog
        || narrator.side().cells_of(tile).any(|at| matches!(narrator.sight.get(at), Sight::Visible(_)));
    let tense = if is_in_sight { "" } else { "was " };
    let state_text = format!("{tense}{}", state_name(level, tile, state));

    if let Tile::Wall(_) = tile {
        let name = level.name_of(tile);
        let is_switch_known = narrator.known_state(Tile::Switch(switch_index as u8)).is_some();
        // A painted board shows a wall's switch with a wire, so only brackets need it spelled out.
        if is_switch_known && narrator.side().has(tile) && theme.paint_options.is_none() {
            return format!("{color} {name} of {}, {state_text}", switch.key);
        }
        return format!("{color} {name}, {state_text}");
    }
    match switch.kind {
        SwitchKind::Timer(steps) if state > 0 && is_in_sight => {
            format!("{color} timer, {state} of {steps} left")
        }
        SwitchKind::Timer(steps) => format!("{color} timer, {}, {state_text}", pluralize(steps, "step")),
        kind => format!("{color} {}, {state_text}", kind.name()),
    }
}

fn door_entry(narrator: &Narrator, theme: &Theme) -> PanelEntry {
    let is_ready = narrator.window.things.are_all_switches_on(narrator.level);
    let text = if !narrator.side().has(Tile::Door) {
        with_sides(narrator, Tile::Door, "door".to_owned())
    } else if is_ready {
        "door, ready to open".to_owned()
    } else {
        "door: needs every switch on".to_owned()
    };
    PanelEntry::new(tile_icon(narrator.level, Tile::Door, is_ready.into(), theme), text)
}

/// Appends text such as " · side 2" if `tile` is not on the player's side.
fn with_sides(narrator: &Narrator, tile: Tile, text: String) -> String {
    match narrator.other_sides_with(tile) {
        Some(sides) => format!("{text} · {sides}"),
        None => text,
    }
}

/// Says who saved to the selected slot, and what loading each slot would change.
pub fn slots_panel(play: &SaloPlay, theme: &Theme) -> Panel {
    let level = play.level();
    let narrator = narrator(play);
    let selected = play.selected_slot();

    let mut entries = Vec::new();
    if let Some(save) = &play.attempt().slots[selected] {
        let text = format!("On load: {}", narrator.preview_load(&save.snapshot));
        entries.push(PanelEntry::new(slot_icon(play, selected, theme), text));
    }
    for slot in (0..level.slots).filter(|slot| *slot != selected) {
        let text = match &play.attempt().slots[slot] {
            Some(save) => narrator.preview_load(&save.snapshot),
            None => "empty".to_owned(),
        };
        entries.push(PanelEntry::new(slot_icon(play, slot, theme), text));
    }

    let number =
        if level.slots > 1 { format!(" {} of {}", selected + 1, level.slots) } else { String::new() };
    Panel { title: format!("Slot{number} · {}", describe_writer(play, selected)), entries, min_height: 3 }
}

/// Says who saved to a slot, or that it is empty.
fn describe_writer(play: &SaloPlay, slot: usize) -> String {
    let pane = play.pane();
    let Some(save) = &play.attempt().slots[slot] else { return "empty".to_owned() };
    if save.writer == pane.window.id {
        return "saved by you".to_owned();
    }
    // An earlier window had this pane's number.
    if save.number == pane.number() {
        return "saved earlier".to_owned();
    }
    match play.player_of(save.number) {
        Some(player) if player != play.visit().store().player() => {
            format!("saved by {}", sanitize(&player.to_string(), MAX_NAME_LENGTH))
        }
        _ => format!("saved by window {}", save.number),
    }
}

/// Explains how to read the board in the theme's style, for the help screen.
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
    Panel::from_paragraphs("The board", if theme.paint_options.is_some() { &painted } else { &brackets })
}

/// Returns a red crate and a blue crate, with which the settings screen previews a theme.
pub fn theme_sample(theme: &Theme) -> Line<'static> {
    Color::ALL.into_iter().flat_map(|color| crate_icon(color, theme).spans).collect()
}

/// Returns the icon of a switch, a wall, paint or the door. The door's `state` is 1 if it is ready to open.
fn tile_icon(level: &SaloLevel, tile: Tile, state: u8, theme: &Theme) -> Line<'static> {
    match theme.palette(Scenery::default()) {
        Some(palette) => painted::icons::tile_icon(level, tile, state, &palette),
        None => brackets::symbols::tile_symbol(level, tile, state, theme).into(),
    }
}

fn crate_icon(color: Color, theme: &Theme) -> Line<'static> {
    let pile = Pile { red: color == Color::Red, blue: color == Color::Blue };
    match theme.palette(Scenery::default()) {
        Some(palette) => painted::icons::crate_icon(pile, &palette),
        None => brackets::symbols::crate_symbol(pile, theme).into(),
    }
}

fn slot_icon(play: &SaloPlay, slot: usize, theme: &Theme) -> Line<'static> {
    let is_selected = slot == play.selected_slot();
    match theme.palette(Scenery::default()) {
        Some(palette) => painted::icons::slot_icon(play.level(), slot, is_selected, &palette),
        None => {
            let style = if is_selected { theme.accent } else { theme.base };
            Span::styled(format!("<{}>", slot + 1), style).into()
        }
    }
}
