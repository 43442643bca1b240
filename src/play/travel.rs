//! Terminals travel together: when one goes on from a won room or from the map, the others there come too.
//!
//! The terminal that leaves says where it went on from, in the status of its next window. Each terminal that is still
//! there reads that, and follows. Leaving an unfinished room takes nobody along, since they may be in mid-thought.

use super::visit::Visit;
use crate::games::bookmark::Bookmark;
use crate::games::player::Player;
use crate::games::{Fingerprint, Game};
use crate::store::entry::LevelSource;
use crate::store::window_locks::Neighbor;

/// Returns the level of `visit`, if leaving it now would take its other terminals along.
pub fn departure(visit: &Visit) -> Option<Fingerprint> {
    waiting_since_ms(visit).map(|_| visit.fingerprint)
}

/// Returns the level that another terminal has gone on to from the level of `visit`, if this one should come too.
///
/// A player follows their own terminals, and a guest follows the host as well. Nobody follows into Windup Wizards,
/// whose windows share nothing.
pub fn level_to_go_on_to<'a>(neighbors: &'a [Neighbor], visit: &Visit) -> Option<&'a Bookmark> {
    let since_ms = waiting_since_ms(visit)?;
    neighbors
        .iter()
        .filter(|neighbor| neighbor.address.room_copy.level != visit.fingerprint)
        .filter_map(|neighbor| neighbor.status.as_ref())
        .filter(|status| status.went_on_from == Some(visit.fingerprint) && status.entered_at_ms >= since_ms)
        .filter(|status| status.player == Player::Host || status.player == *visit.store().player())
        .find(|status| status.summary.is_some())
        .map(|status| &status.bookmark)
}

/// Returns since when this terminal has been ready to go on, or `None` if it is not. An earlier departure belongs to
/// some other journey.
fn waiting_since_ms(visit: &Visit) -> Option<u64> {
    if visit.entry.source == LevelSource::WorldMap {
        return Some(visit.entered_at_ms);
    }
    let is_won_room = visit.victory.is_some() && visit.entry.level.game() == Game::Salo;
    is_won_room.then_some(visit.won_at_ms)
}
