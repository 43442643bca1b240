//! The picture of a level beside a list of them.

use ratatui::layout::Rect;

use crate::games::Level;
use crate::games::progress::Best;
use crate::play::salo::taught::keeps_sides_secret;
use crate::store::entry::Entry;
use crate::ui::framed::{FramedBoard, Heading};
use crate::ui::games::board_at_start;
use crate::ui::paint::{Painter, columns, padded};

const LIST_WIDTH: u16 = 40;

/// In a narrow terminal the list has it all.
pub fn list_and_side(area: Rect) -> (Rect, Rect) {
    let list = padded(columns(area, 0, if area.width >= 76 { LIST_WIDTH } else { area.width }));
    (list, columns(area, list.width + 2, u16::MAX))
}

pub fn draw(painter: &mut Painter, area: Rect, entry: &Entry, best: Option<&Best>) {
    if area.is_empty() {
        return;
    }
    let par = entry.level.par().map(|par| format!("par {}", par.acts));
    let best = best
        .filter(|best| !entry.level.claims_more_windows_than(best.score))
        .map(|best| format!("best {}", entry.level.game().describe_score(best.score)));
    let sides = match &entry.level {
        Level::Salo(room) if room.has_several_sides() && !keeps_sides_secret(entry) => {
            Some(format!("side 1 of {}", room.sides.len()))
        }
        _ => None,
    };
    let title = par.into_iter().chain(best).chain(sides).collect::<Vec<_>>().join(" · ");
    let board = board_at_start(entry, painter.theme);
    FramedBoard { board, title, tab: None, footer: Vec::new() }.draw(painter, area, 0, Heading::Title);
}
