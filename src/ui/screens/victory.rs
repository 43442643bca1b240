//! The dialog that the play screen shows after a win, with the score, the medals and the ways to go on.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::games::path_kind::PathKind;
use crate::play::journey::{Journey, Place};
use crate::play::session::NextLevel;
use crate::play::visit::{Victory, Visit};
use crate::settings::action::Action;
use crate::text::sanitize;
use crate::ui::medals::Medals;
use crate::ui::paint::{KeyHint, Painter};
use crate::ui::theme::Theme;
use crate::words::wins;

/// A longer recap is cut short.
const MAX_RECAP_CHARS: usize = 230;
/// The rows that the dialog usually needs for its border, its text and its keys.
const ROWS_BESIDES_MEDALS: u16 = 5;

/// The victory dialog. Its fields need file reads, so they are computed once at the win and not in every frame.
#[derive(Default)]
pub struct VictoryBox {
    /// The label of the key that leads on from the win, such as "next".
    next_label: &'static str,
    /// An extra paragraph, such as a milestone in the campaign or a notice.
    pub remark: Option<String>,
}

impl VictoryBox {
    pub fn new(visit: &Visit, next: &NextLevel) -> Self {
        let next_label = match next {
            NextLevel::WithTheHost => "go on with the host",
            NextLevel::Place(Place::Ending) => "the ending",
            NextLevel::Place(place) if Some(*place) == Place::world_map() => "map",
            NextLevel::Place(_) | NextLevel::InPack(_) | NextLevel::Endless => "next",
            NextLevel::Nothing => "done",
        };
        let remark = match next {
            NextLevel::Place(place) => wins::describe_milestone(visit, *place, &Journey::read(visit.store())),
            NextLevel::Nothing if visit.entry.id().is_some() => Some(wins::CAMPAIGN_FINISHED.to_owned()),
            NextLevel::Nothing | NextLevel::WithTheHost | NextLevel::InPack(_) | NextLevel::Endless => None,
        };
        Self { next_label, remark }
    }

    /// Draws the dialog, if `visit` has been won. `recap` is a line of the log to repeat, and `can_follow` says
    /// whether another process is in another level.
    pub fn draw(
        &self,
        painter: &mut Painter,
        area: Rect,
        visit: &Visit,
        recap: Option<String>,
        can_follow: bool,
    ) {
        let Some(victory) = &visit.victory else { return };
        let theme = painter.theme;
        if !visit.has_score() {
            let paragraphs = [(wins::compare_with_par(victory, visit), theme.accent)];
            painter.draw_dialog(area, "The door opens", &paragraphs, &[(Action::Use, "map")]);
            return;
        }

        // Keep to about the lowest quarter of the screen, so that the player can see the door open.
        let medal_rows = (area.height / 4).saturating_sub(ROWS_BESIDES_MEDALS);
        let medals =
            Medals::new(victory.score, victory.helped, &visit.entry.level).to_banner(medal_rows, theme);
        let paragraphs = self.paragraphs(victory, visit, recap, theme);
        painter.draw_dialog_with_banner(
            medals,
            area,
            "Solved",
            &paragraphs,
            &self.key_hints(visit, can_follow),
        );
    }

    fn paragraphs(
        &self,
        victory: &Victory,
        visit: &Visit,
        recap: Option<String>,
        theme: &Theme,
    ) -> Vec<(String, Style)> {
        let plain = Style::new();
        let mut paragraphs = vec![
            (describe_score(victory, visit), theme.accent),
            (wins::compare_with_par(victory, visit), plain),
        ];
        if let Some(credit) = wins::describe_credit(victory) {
            paragraphs.push((credit, plain));
        }
        if visit.store().progress.has_unwritten_wins() {
            paragraphs
                .push(("This win is not written yet, and will be tried again.".to_owned(), theme.warning));
        }
        if let Some(result) = wins::daily_result(visit) {
            paragraphs.push((result, theme.accent));
        }
        if let Some(remark) = &self.remark {
            paragraphs.push((remark.clone(), theme.accent));
        }
        if let Some(recap) = recap {
            paragraphs.push((sanitize(&recap, MAX_RECAP_CHARS), plain));
        }
        if visit.route_to_record().is_some() {
            paragraphs.push(("Record this route as the level's solution?".to_owned(), plain));
        }
        paragraphs
    }

    fn key_hints(&self, visit: &Visit, can_follow: bool) -> Vec<KeyHint> {
        let mut hints = Vec::new();
        if visit.route_to_record().is_some() {
            hints.push((Action::Save, "record"));
        }
        let share_label = if wins::daily_result(visit).is_some() { "copy result" } else { "share" };
        hints.extend([
            (Action::Use, self.next_label),
            (Action::Restart, "again"),
            (Action::Watch, "watch par"),
            (Action::Share, share_label),
        ]);
        if visit.can_add_to_library() {
            hints.push((Action::AddToLibrary, "keep"));
        }
        if can_follow {
            hints.push((Action::Follow, "follow"));
        }
        if visit.entry.is_on_world_map() && visit.entry.path_kind() == Some(PathKind::Main) {
            hints.push((Action::WorldMap, "map"));
        }
        hints.push((Action::Back, "back"));
        hints
    }
}

/// Returns the dialog's first line, such as "Solved in 5 acts, with help. A new best."
fn describe_score(victory: &Victory, visit: &Visit) -> String {
    let score = visit.entry.level.game().describe_score(victory.score);
    let help = if victory.helped { ", with help" } else { "" };
    let is_new_best = victory.previous.is_some_and(|best| victory.score < best);
    let new_best = if is_new_best { " A new best." } else { "" };
    format!("Solved in {score}{help}.{new_best}")
}
