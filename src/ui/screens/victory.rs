//! The box that a win puts up.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::games::path_kind::PathKind;
use crate::play::journey::{Journey, Place};
use crate::play::session::Next;
use crate::play::visit::Visit;
use crate::settings::action::Action;
use crate::text::sanitize;
use crate::ui::medals::Medals;
use crate::ui::paint::Painter;
use crate::words::wins;

/// It has what takes files to work out, so that drawing reads none.
#[derive(Default)]
pub struct VictoryBox {
    /// The word beside the key that goes on.
    onward: &'static str,
    pub remark: Option<String>,
}

impl VictoryBox {
    pub fn new(visit: &Visit, next: &Next) -> Self {
        let onward = match next {
            Next::WithTheHost => "go on with the host",
            Next::Place(Place::Ending) => "the ending",
            Next::Place(place) if Some(*place) == Place::map() => "map",
            Next::Place(_) | Next::InPack(_) | Next::Endless => "next",
            Next::Nothing => "done",
        };
        let remark = match next {
            Next::Place(place) => wins::milestone(visit, *place, &Journey::read(visit.store())),
            Next::Nothing => visit.entry.id().map(|_| wins::LAST_OF_ITS_GAME.to_owned()),
            Next::WithTheHost | Next::InPack(_) | Next::Endless => None,
        };
        Self { onward, remark }
    }

    pub fn draw(
        &self,
        painter: &mut Painter,
        area: Rect,
        visit: &Visit,
        recap: Option<String>,
        can_follow: bool,
    ) {
        let (Some(victory), level) = (&visit.victory, &visit.entry.level) else { return };
        if !visit.has_score() {
            let text = [(wins::verdict(victory, visit), painter.theme.accent)];
            return painter.draw_dialog(area, "The door opens", &text, &[(Action::Use, "map")]);
        }
        let help = if victory.helped { ", with help" } else { "" };
        let record =
            if victory.previous.is_some_and(|best| victory.score < best) { " A new best." } else { "" };
        let mut text = vec![
            (
                format!("Solved in {}{help}.{record}", level.game().describe_score(victory.score)),
                painter.theme.accent,
            ),
            (wins::verdict(victory, visit), Style::new()),
        ];
        text.extend(wins::credit(victory).map(|credit| (credit, Style::new())));
        if visit.store().progress.has_unwritten_wins() {
            text.push((
                "This win is not written yet, and will be tried again.".to_owned(),
                painter.theme.warning,
            ));
        }
        let daily_result = wins::daily_result(visit);
        let share = if daily_result.is_some() { "copy result" } else { "share" };
        text.extend(daily_result.map(|result| (result, painter.theme.accent)));
        text.extend(self.remark.clone().map(|remark| (remark, painter.theme.accent)));
        text.extend(recap.map(|recap| (sanitize(&recap, 230), Style::new())));
        let mut keys = vec![
            (Action::Use, self.onward),
            (Action::Restart, "again"),
            (Action::Watch, "watch par"),
            (Action::Share, share),
        ];
        if visit.route_to_record().is_some() {
            text.push(("Record this route as the level's solution?".to_owned(), Style::new()));
            keys.insert(0, (Action::Save, "record"));
        }
        keys.extend(visit.offers_keeping().then_some((Action::Keep, "keep")));
        keys.extend(can_follow.then_some((Action::Follow, "follow")));
        let offers_map = visit.entry.is_on_the_map() && visit.entry.path() == Some(PathKind::Main);
        keys.extend(offers_map.then_some((Action::Map, "map")));
        keys.push((Action::Back, "back"));
        // It keeps to the lowest quarter, or nearly, so that the door can be seen to open.
        let room = (area.height / 4).saturating_sub(5);
        let medals = Medals::new(victory.score, victory.helped, level).to_banner(room, painter.theme);
        painter.draw_dialog_with_banner(medals, area, "Solved", &text, &keys);
    }
}
