//! Arranges a scene's panes within the area that the layout has given to the boards.
//!
//! The panes go in one row if they fit, or else two by two. If they do not fit that way either, only the focused pane
//! is drawn, with a tab for each of the others.

use ratatui::layout::Rect;

use super::Scene;
use crate::ui::art::Size;
use crate::ui::framed::{FRAME_ROWS, Heading};
use crate::ui::paint::{Painter, columns, rows};

/// A pane of this size is always big enough, because a larger board can scroll in it. It is a quarter of 80x24.
const SCROLLING_PANE_WIDTH: u16 = 40;
const SCROLLING_PANE_HEIGHT: u16 = 12;

/// The size of a board's tiles. The fields are in this order so that comparisons prefer taller tiles to wider ones.
#[derive(PartialEq, PartialOrd)]
struct TileSize {
    height: u16,
    width: u16,
}

impl Scene<'_> {
    pub(super) fn draw_panes(&self, painter: &mut Painter, area: Rect) {
        let Some(pane_areas) = self.pane_areas(area) else {
            self.focused_pane().draw(painter, area, self.focus, Heading::Tabs(&self.panes));
            return;
        };
        for (index, pane_area) in pane_areas.into_iter().enumerate() {
            let shows_focus = self.has_several_panes() && index == self.focus;
            let heading = if shows_focus { Heading::FocusedTitle } else { Heading::Title };
            self.panes[index].draw(painter, pane_area, index, heading);
        }
    }

    pub(super) fn all_panes_fit(&self, area: Rect) -> bool {
        self.pane_areas(area).is_some()
    }

    /// Returns whether the boards would have larger tiles in `area` than in `alternative`.
    /// An area that does not fit all the panes counts as the worst.
    pub(super) fn has_larger_tiles_in(&self, area: Rect, alternative: Rect) -> bool {
        self.tile_size_in(area) > self.tile_size_in(alternative)
    }

    /// Returns the smallest size, including the frame, at which a pane is worth showing beside others.
    pub(super) fn min_pane_size(&self) -> Size {
        let pane = self.focused_pane();
        let frame_columns = pane.frame_columns();

        // The narrowest tiles are a last resort, so measure the board with the widest tiles of the smallest height.
        let (_, min_board_height) = pane.board.extent((0, 0));
        let (width, height) = pane.board.extent((SCROLLING_PANE_WIDTH - frame_columns, min_board_height));
        ((width + frame_columns).min(SCROLLING_PANE_WIDTH), (height + FRAME_ROWS).min(SCROLLING_PANE_HEIGHT))
    }

    fn tile_size_in(&self, area: Rect) -> Option<TileSize> {
        let pane_area = *self.pane_areas(area)?.first()?;
        let (width, height) = self.focused_pane().tile_size(pane_area);
        Some(TileSize { height, width })
    }

    /// Divides `area` equally among the panes, or returns `None` if there are several and they do not all fit.
    fn pane_areas(&self, area: Rect) -> Option<Vec<Rect>> {
        let count = self.panes.len() as u16;
        let (min_width, min_height) = self.min_pane_size();

        for per_row in [count, 2] {
            let width = area.width / per_row;
            let height = area.height / count.div_ceil(per_row);
            if count == 1 || (width >= min_width && height >= min_height) {
                let pane_area = |index: u16| {
                    let band = rows(area, index / per_row * height, height);
                    columns(band, index % per_row * width, width)
                };
                return Some((0..count).map(pane_area).collect());
            }
        }
        None
    }
}
