//! The words that name a room's windows: in the title row, and above each pane.

use crate::games::window::WindowNumber;
use crate::play::salo::SaloPlay;
use crate::play::salo::taught::TaughtIdeas;
use crate::text::{join_list, sanitize};
use crate::words::salo::pocket::list_contents;

/// The length to which a player's name is cut in the title row or the help.
pub const MAX_NAME_LENGTH: usize = 12;

/// Returns the title row's phrases about the window in play and any in other terminals: "Window 1", "2 also open".
/// A lone window needs none.
pub fn details(play: &SaloPlay, taught: TaughtIdeas) -> Vec<String> {
    if play.is_spare() {
        return vec!["Every side is taken".to_owned()];
    }
    let number = play.pane().number();
    let others = || play.other_windows().iter().map(|other| other.number);

    // When a guest is playing, the title says who has each window.
    let companions = join_list(others().filter_map(|other| number_and_player(play, other)), "and");
    if !companions.is_empty()
        && let Some(own) = number_and_player(play, number)
    {
        return vec![format!("{} {own}", window_noun(play, taught)), format!("with {companions}")];
    }

    let name = pane_caption(play, number, taught);
    if shows_sides(play, taught) {
        vec![format!("{name} of {}", play.level().sides.len())]
    } else if others().next().is_some() {
        vec![name, format!("{} also open", join_list(others(), "and"))]
    } else if play.panes().len() > 1 || number.index() > 0 {
        vec![name]
    } else {
        Vec::new()
    }
}

/// Returns the row that says what the pocket holds and where that came from, or `None` unless the pocket is chosen.
pub fn pocket_row(play: &SaloPlay) -> Option<String> {
    play.is_pocket_chosen().then(|| match play.pocket_save() {
        Some(save) => format!("Pocket, from {}: {}", save.room, list_contents(&save.contents)),
        None => "Pocket: empty".to_owned(),
    })
}

/// Returns "Window 2", or "Side 2" in a room with sides.
pub fn pane_caption(play: &SaloPlay, number: WindowNumber, taught: TaughtIdeas) -> String {
    format!("{} {number}", window_noun(play, taught))
}

/// Returns whether the room has sides and the player may be told so.
pub fn shows_sides(play: &SaloPlay, taught: TaughtIdeas) -> bool {
    play.level().has_several_sides() && taught.sides
}

fn window_noun(play: &SaloPlay, taught: TaughtIdeas) -> &'static str {
    if shows_sides(play, taught) { "Side" } else { "Window" }
}

/// Returns a window's number with its player's name, as in "2 (Ann)", or `None` if no guest is playing.
fn number_and_player(play: &SaloPlay, number: WindowNumber) -> Option<String> {
    let player = play.player_of(number)?;
    Some(format!("{number} ({})", sanitize(&player.to_string(), MAX_NAME_LENGTH)))
}
