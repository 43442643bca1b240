//! The words about a Salo room that are a key away: the legend of its things, and its slots.

use ratatui::text::{Line, Span};

use super::captions::MAX_NAME_LENGTH;
use super::icon::Icon;
use super::{brackets, painted};
use crate::games::grid::Dir;
use crate::games::salo::attempt::SlotSave;
use crate::games::salo::level::{Color, SaloLevel, SwitchKind, Tile};
use crate::games::salo::rules::POCKET;
use crate::play::Play;
use crate::play::salo::SaloPlay;
use crate::play::salo::taught::TaughtIdeas;
use crate::text::{capitalize, sanitize};
use crate::ui::art::Scenery;
use crate::ui::games::world_index;
use crate::ui::panel::{Panel, PanelEntry};
use crate::ui::theme::Theme;
use crate::words::salo::describe_pocket;
use crate::words::salo::room::{Narrator, slot_name};

/// One entry of the legend: one or two pictures, and what they mean.
type Item = (Vec<Icon>, String);

/// Returns the one rule that the rest of the legend depends on.
pub fn main_rule() -> Panel {
    let rule =
        "A load puts red (square) things back as they were saved, and blue (round) things as they began.";
    Panel::new("", vec![PanelEntry::new(Span::raw(""), rule)])
}

/// Returns a picture and a few words for everything that `narrator` knows of, and for the signs of a load.
pub fn legend(play: &SaloPlay, narrator: &Narrator, theme: &Theme) -> Panel {
    let taught = TaughtIdeas::from_play(play);
    let mut items = vec![if taught.color || narrator.window.color == Color::Blue {
        (
            Color::ALL.map(Icon::Player).into(),
            "You. A save keeps your place only while you are red.".to_owned(),
        )
    } else {
        (vec![Icon::Player(Color::Red)], "You.".to_owned())
    }];
    if taught.saving {
        items.extend(load_items(narrator));
    }
    items.extend(thing_items(narrator));
    if !play.other_windows().is_empty() {
        items.push((
            vec![Icon::OtherPlayer(Color::Red)],
            "The player of the window with that number.".to_owned(),
        ));
    }

    let scenery = Scenery { world: world_index(&play.visit().entry), side: narrator.window.side };
    let entry =
        |(icons, text): Item| PanelEntry::with_picture(picture(&icons, play.level(), scenery, theme), text);
    Panel::in_columns(items.into_iter().map(entry).collect())
}

/// Explains the ghost and the marks, with things from this room as the examples.
fn load_items(narrator: &Narrator) -> Vec<Item> {
    let mut items = Vec::new();
    let mut add = |icons: &[Icon], text: &str| items.push((icons.to_vec(), text.to_owned()));
    add(
        &[Icon::Ghost, Icon::PlayerOnGhost],
        "Where a load would put you. If you are there now, you stand on a mat.",
    );
    if (narrator.level.has_several_sides() && narrator.knows_other_sides) || narrator.level.is_pocket_room() {
        add(&[Icon::BlockedGhost], "A load would fail: you cannot stand there.");
    }
    if let Some(tile) = narrator.known_things().next() {
        let changes = [Icon::Changing { tile, from: 0, to: 1 }, Icon::Changing { tile, from: 1, to: 0 }];
        add(&changes, "A load would turn it on, or off.");
    }
    if let Some(color) = Color::ALL.into_iter().find(|color| !narrator.known_crates(*color).is_empty()) {
        let leaving = [None, Some(Dir::Left)].map(|toward| Icon::LeavingCrate(color, toward));
        add(&leaving, "A load would take this crate away, or move it.");
        add(&[Icon::GhostCrate(color), Icon::ArrivingCrate(color)], "A load would bring a crate here.");
    }
    items
}

/// Lists the door, each switch followed by its walls, the crates and the paint, as far as the player knows of them.
fn thing_items(narrator: &Narrator) -> Vec<Item> {
    let level = narrator.level;
    let mut items = Vec::new();
    if narrator.known_state(Tile::Door).is_some() && level.sides.iter().any(|side| side.has(Tile::Door)) {
        let text = format!(
            "The door{}, with a lamp for each switch. It opens when all are on.",
            side_suffix(narrator, Tile::Door)
        );
        items.push((vec![Icon::Fixture(Tile::Door, 0), Icon::Fixture(Tile::Door, 1)], text));
    }

    let mut things: Vec<Tile> = narrator.known_things().collect();
    // The switches come first and the sort is stable, so each switch stays ahead of its walls.
    things.sort_by_key(|tile| level.switch_of(*tile));
    for tile in things {
        let color = capitalize(level.color_of(tile).unwrap_or_default().name());
        let is_lever = level.switch_kind(tile) == Some(SwitchKind::Lever);
        let behavior =
            if is_lever { "flips when you use it".to_owned() } else { narrator.describe_behavior(tile) };
        let text = format!(
            "{color} {}{}, off and on: {behavior}.",
            level.name_of(tile),
            side_suffix(narrator, tile)
        );
        items.push((vec![Icon::Fixture(tile, 0), Icon::Fixture(tile, on_state(level, tile))], text));
    }

    if Color::ALL.into_iter().any(|color| !narrator.known_crates(color).is_empty()) {
        items.push((Color::ALL.map(Icon::Crate).into(), "Crates. Walk into one to push it.".to_owned()));
    }
    let paint_of = |color| Some(Icon::Fixture(narrator.tile(*narrator.known_paint(color).first()?), 0));
    let paints: Vec<Icon> = Color::ALL.into_iter().filter_map(paint_of).collect();
    if !paints.is_empty() {
        items.push((paints, "Paint turns you and crates its color.".to_owned()));
    }
    items
}

/// Returns the state of a switch or a wall that has just gone on.
fn on_state(level: &SaloLevel, tile: Tile) -> u8 {
    match level.switch_kind(tile) {
        Some(SwitchKind::Timer(steps)) => steps,
        _ => 1,
    }
}

/// Returns text such as " (side 2)" if `tile` is not on the player's side.
fn side_suffix(narrator: &Narrator, tile: Tile) -> String {
    narrator.other_sides_with(tile).map_or(String::new(), |sides| format!(" ({sides})"))
}

/// Returns `icons` side by side, in the theme's style. One alone is padded to the width of two.
fn picture(icons: &[Icon], level: &SaloLevel, scenery: Scenery, theme: &Theme) -> Vec<Line<'static>> {
    let draw = |icon: &Icon| match theme.palette(scenery) {
        Some(palette) => painted::icons::render_icon(*icon, level, &palette).lines(palette.depth).collect(),
        None => vec![brackets::symbols::icon_symbol(*icon, level, theme)],
    };
    let mut left: Vec<Line> = icons.first().map(draw).unwrap_or_default();
    let right = icons.get(1).map(draw).unwrap_or_default();
    for (row, line) in left.iter_mut().enumerate() {
        let blank = Line::raw(" ".repeat(line.width()));
        line.push_span(" ");
        line.extend(right.get(row).cloned().unwrap_or(blank).spans);
    }
    left
}

/// Says who saved to each slot, and what loading it would change.
pub fn slots_panel(play: &SaloPlay, narrator: &Narrator) -> Panel {
    let describe = |slot: usize| {
        let name = capitalize(&slot_name(play.level(), slot));
        match &play.attempt().slots[slot] {
            Some(save) => {
                format!(
                    "{name} was {}. On load: {}.",
                    describe_writer(play, save),
                    narrator.preview_load(&save.snapshot)
                )
            }
            None => format!("{name} is empty."),
        }
    };
    let own_slots = (0..play.level().slots).map(|slot| (slot, describe(slot)));
    let pocket = describe_pocket(play, narrator).map(|text| (POCKET, text));
    let entry =
        |(slot, text)| PanelEntry::new(Span::raw(if slot == play.selected_slot() { ">" } else { "-" }), text);
    Panel::new("Slots", own_slots.chain(pocket).map(entry).collect())
}

/// Says who made a save.
fn describe_writer(play: &SaloPlay, save: &SlotSave) -> String {
    let pane = play.pane();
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

/// Returns the words red and blue in their colors, with which the settings screen previews a theme.
pub fn theme_sample(theme: &Theme) -> Line<'static> {
    Line::from(vec![Span::styled("[red]", theme.red), Span::raw(" "), Span::styled("(blue)", theme.blue)])
}
