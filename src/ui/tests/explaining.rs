//! What a painted board says without its panels.

use super::{after, case, draw, gallery, painted, picture, playing, press, tile_text};
use crate::games::grid::Pos;
use crate::store::entry::Entry;
use crate::testing::parse_room;
use crate::ui::Start;
use crate::ui::app::App;
use crate::ui::art::ColorDepth;
use crate::ui::input::Event;

fn in_gallery(keys: &str) -> App {
    painted(after(Start::Play(gallery()), keys), ColorDepth::TrueColor)
}

/// The cells of the first pane whose tiles have `text`.
fn cells_with(app: &mut App, text: &str) -> Vec<(u8, u8)> {
    draw(app, 80, 24);
    let cells = (0..9).flat_map(|y| (0..12).map(move |x| (x, y)));
    let shown: Vec<_> = cells.filter(|cell| app.area_of(0, Pos::from(*cell)).is_some()).collect();
    shown.into_iter().filter(|cell| tile_text(app, 0, *cell).contains(text)).collect()
}

#[test]
fn the_ghost_and_the_tags_say_what_a_load_will_do() {
    let mut app = in_gallery("c a a a e");
    assert_eq!(cells_with(&mut app, "load"), [(4, 1)]);
    assert_eq!(cells_with(&mut app, "→"), [(0, 1), (2, 1)]);
    assert_eq!(cells_with(&mut app, "→off"), [(0, 1), (2, 1)]);
    press(&mut app, "v");
    assert_eq!(cells_with(&mut app, "→"), []);

    let mut app = in_gallery("c a s d a");
    assert_eq!((cells_with(&mut app, "here"), cells_with(&mut app, "away")), (vec![(4, 2)], vec![(5, 2)]));
}

#[test]
fn a_slot_that_this_side_cannot_load_has_no_ghost() {
    let text = r#"(title: "", map: ["@..+"], other_sides: [["@.#."]])"#;
    let mut app =
        painted(after(Start::Play(Entry::loose(parse_room(text).into())), "d d c n"), ColorDepth::TrueColor);
    assert!(tile_text(&mut app, 1, (2, 0)).contains("no"), "{}", picture(&mut app, 80, 24));
}

#[test]
fn the_door_has_a_lamp_for_each_switch() {
    let mut app = in_gallery("");
    assert!(tile_text(&mut app, 0, (4, 0)).contains("□○□●□□"));
    press(&mut app, "a a a e");
    assert!(tile_text(&mut app, 0, (4, 0)).contains("■○□●□□"));
}

#[test]
fn facing_or_pointing_at_a_switch_or_a_wall_lights_its_wire() {
    let (wire, between) = ("──────", (7, 1));
    let mut app = in_gallery("");
    assert_eq!(cells_with(&mut app, wire), []);
    for end in [(8, 1), (6, 1)] {
        let area = app.area_of(0, Pos::from(end)).unwrap();
        app.handle(Event::Hover(area.as_position()), app.shell.now);
        assert_eq!(cells_with(&mut app, wire), [between]);
    }
    press(&mut app, "w");
    assert_eq!(cells_with(&mut app, wire), []);
    press(&mut app, "d");
    assert_eq!(cells_with(&mut app, wire), [between]);
}

#[test]
fn fog_hides_other_players_lamps_and_wires() {
    let things = "switches: {'K': (kind: Lever, color: Red)}, walls: {'k': (switch: 'K', color: Red)}";
    let text = format!("(title: \"\", fog: true, map: [\"+@k.\", \"###.\", \"K...\"], {things})");
    let mut app =
        painted(after(Start::Play(Entry::loose(parse_room(&text).into())), "n d d"), ColorDepth::TrueColor);
    assert_eq!(cells_with(&mut app, "2"), [(3, 0)]);
    press(&mut app, "s s a tab a d");
    assert_eq!(cells_with(&mut app, "2"), []);
    assert!(tile_text(&mut app, 0, (0, 0)).contains('?'));
    assert_eq!(cells_with(&mut app, "│"), []);
}

#[test]
fn a_player_on_another_side_shows_in_the_same_cell() {
    let mut app = painted(after(Start::Play(case("sides")), "n w"), ColorDepth::TrueColor);
    let before = cells_with(&mut app, "2");
    press(&mut app, "d");
    assert_eq!(cells_with(&mut app, "2"), [(before[0].0 + 1, before[0].1)]);
}

#[test]
fn each_blow_shows_where_it_stops_and_what_it_gives_a_knob() {
    let mut app = painted(playing("first-gust", ""), ColorDepth::TrueColor);
    assert_eq!((cells_with(&mut app, "stop←"), cells_with(&mut app, "stop↑")), (vec![(0, 1)], vec![(3, 0)]));
    assert_eq!(cells_with(&mut app, "←+1"), [(1, 1)]);
    // This one ends beyond the piece that carries it.
    let mut app = painted(playing("workshop", ""), ColorDepth::TrueColor);
    assert_eq!((cells_with(&mut app, "»→"), cells_with(&mut app, "stop↓")), (vec![(1, 2)], vec![(2, 2)]));
    let mut app = painted(playing("minefield", "w"), ColorDepth::TrueColor);
    assert_eq!(cells_with(&mut app, "→-1"), [(3, 2)]);
}

#[test]
fn a_win_shows_what_it_has_earned() {
    for (keys, medals) in [
        ("w e c v e d d e", "[x] solved [x] at par [x] unaided"),
        ("c w e c v e d d e", "[x] solved [ ] at par [x] unaided"),
        ("t t w e c v e d d e", "[x] solved [x] at par [ ] unaided"),
    ] {
        let mut app = playing("out-of-step", keys);
        assert!(picture(&mut app, 80, 24).contains(medals), "{keys}");
        assert_eq!(
            picture(&mut painted(app, ColorDepth::TrueColor), 160, 45).contains('×'),
            medals.contains("[ ]")
        );
    }
}

#[test]
fn one_row_has_room_for_the_slot_and_for_what_it_would_change() {
    let mut app = painted(playing("out-of-step", "w d d c a a e"), ColorDepth::TrueColor);
    assert!(picture(&mut app, 80, 12).contains("[«#→·"), "{}", picture(&mut app, 80, 12));
}
