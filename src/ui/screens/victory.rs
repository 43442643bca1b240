//! The card that the play screen shows after a win, with the score and the medals, and the keys that lead on.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::games::Game;
use crate::games::path_kind::PathKind;
use crate::play::journey::{Journey, Place, WorldEnd};
use crate::play::session::NextLevel;
use crate::play::visit::{Victory, Visit};
use crate::settings::action::Action;
use crate::store::entry::LevelSource;
use crate::ui::medals::{Medals, STAR_HEIGHT};
use crate::ui::paint::{KeyHint, Painter, centered, columns, padded, rows, wrap_lines};
use crate::ui::theme::Theme;
use crate::words::wins;

const MAX_CARD_WIDTH: u16 = 84;
/// A smaller screen has a line of badges in place of the stars.
const MIN_SIZE_FOR_STARS: (u16, u16) = (76, 20);

/// The victory card. Its fields need file reads, so they are computed once at the win and not in every frame.
#[derive(Default)]
pub struct VictoryCard {
    /// The label of the key that leads on from the win, such as "next".
    next_label: &'static str,
    /// Whether this is the player's first win of a Salo room, which is the one time that acts are explained.
    explains_acts: bool,
    /// An extra paragraph, such as a milestone in the campaign or a notice.
    pub remark: Option<String>,
    /// The end of a world, if this win brings the player to one.
    pub world_end: Option<WorldEnd>,
}

impl VictoryCard {
    pub fn new(visit: &Visit, next: &NextLevel) -> Self {
        let next_label = match next {
            NextLevel::WithTheHost => "wait for the host",
            NextLevel::Place(Place::Ending(_)) => "the ending",
            NextLevel::Place(place) if Some(*place) == Place::world_map() => "map",
            NextLevel::Place(_) | NextLevel::InPack(_) | NextLevel::Endless => "next",
            NextLevel::Nothing => "done",
        };
        let journey = Journey::read(visit.store());
        let remark = match next {
            NextLevel::Place(place) => wins::describe_milestone(visit, *place, &journey),
            NextLevel::Nothing if visit.entry.id().is_some() => Some(wins::CAMPAIGN_FINISHED.to_owned()),
            NextLevel::Nothing | NextLevel::WithTheHost | NextLevel::InPack(_) | NextLevel::Endless => None,
        };
        Self {
            next_label,
            explains_acts: visit.has_scored_win() && is_first_salo_win(visit, &journey),
            remark,
            world_end: journey.world_end(visit),
        }
    }

    /// Draws the card across the foot of `area`, or across its top if the foot has the `player` in it.
    pub fn draw(&self, painter: &mut Painter, area: Rect, visit: &Visit, player: Option<Rect>) {
        let Some(victory) = &visit.victory else { return };
        let theme = painter.theme;
        let medals = Medals::new(victory.score, victory.helped, &visit.entry.level);
        let has_room_for_stars = area.width >= MIN_SIZE_FOR_STARS.0 && area.height >= MIN_SIZE_FOR_STARS.1;
        let stars = if has_room_for_stars && visit.has_scored_win() { medals.to_stars(theme) } else { None };

        let stars_width = stars.as_ref().map_or(0, |(canvas, _)| canvas.size().0 + 1);
        let text_width = (area.width.min(MAX_CARD_WIDTH) - 2).saturating_sub(stars_width);
        let mut lines = Vec::new();
        if stars.is_none() && visit.has_scored_win() {
            lines.push(medals.to_line(theme));
        }
        for (text, style) in self.paragraphs(victory, visit, theme) {
            lines.extend(wrap_lines(&text, text_width, style));
        }

        let inner_height = (lines.len() as u16).max(if stars.is_some() { STAR_HEIGHT } else { 0 });
        let foot = rows(area, area.height.saturating_sub(inner_height + 1), u16::MAX);
        // The door is next to the player, so it may be a tile lower.
        let hides_player =
            player.is_some_and(|tile| tile.bottom() + tile.height / 2 > foot.y && tile.y > foot.height);
        let band = if hides_player { rows(area, 0, foot.height) } else { foot };
        painter.clear(band);
        let rule = Line::styled("─".repeat(area.width.into()), theme.focus);
        painter.draw_line(rows(band, if hides_player { band.height.saturating_sub(1) } else { 0 }, 1), rule);

        let inside = rows(band, (!hides_player).into(), inner_height);
        let text_width = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
        let content = centered(padded(inside), stars_width + text_width, inside.height);
        if let Some((canvas, palette)) = &stars {
            painter.draw_canvas(content, canvas, palette);
        }
        let text_area = columns(content, stars_width, u16::MAX);
        painter.draw_lines(centered(text_area, text_area.width, lines.len() as u16), lines);
    }

    fn paragraphs(&self, victory: &Victory, visit: &Visit, theme: &Theme) -> Vec<(String, Style)> {
        let plain = Style::new();
        let headline = if visit.has_scored_win() {
            describe_score(victory, visit)
        } else {
            wins::THE_DOOR_OPENS.to_owned()
        };
        let mut paragraphs = vec![(headline, theme.accent), (wins::compare_with_par(victory, visit), plain)];
        if self.explains_acts {
            paragraphs.push((wins::WHAT_AN_ACT_IS.to_owned(), theme.quiet));
        }
        if let Some(credit) = wins::describe_credit(victory, visit) {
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
        if visit.route_to_record().is_some() {
            paragraphs.push(("Record this route as the level's solution?".to_owned(), plain));
        }
        paragraphs
    }

    /// Returns the key row after a win. `can_follow` says whether another process is in another level.
    pub fn key_hints(&self, visit: &Visit, can_follow: bool) -> Vec<KeyHint> {
        let mut hints = vec![(Action::Use, self.next_label)];
        if visit.entry.source == LevelSource::FinalRoom {
            return hints;
        }
        if visit.route_to_record().is_some() {
            hints.push((Action::Save, "record"));
        }
        if can_follow {
            hints.push((Action::Follow, "follow"));
        }
        if visit.can_add_to_library() {
            hints.push((Action::AddToLibrary, "keep"));
        }
        let share_label = if wins::daily_result(visit).is_some() { "copy result" } else { "share" };
        hints.extend([
            (Action::Restart, "again"),
            (Action::Watch, if visit.has_score() { "watch par" } else { "watch" }),
            (Action::Share, share_label),
        ]);
        if visit.entry.is_on_world_map() && visit.entry.path_kind() == Some(PathKind::Main) {
            hints.push((Action::WorldMap, "map"));
        }
        hints.push((Action::Back, "back"));
        hints
    }
}

/// Whether no Salo room of the campaign had been won before this one.
fn is_first_salo_win(visit: &Visit, journey: &Journey) -> bool {
    let other_rooms = crate::play::journey::salo_campaign().entries().filter(|room| **room != visit.entry);
    visit.is_first_win()
        && visit.entry.level.game() == Game::Salo
        && journey.count_solved(other_rooms).solved == 0
}

/// Returns the card's first line, such as "Solved in 5 acts, with help. A new best."
fn describe_score(victory: &Victory, visit: &Visit) -> String {
    let score = visit.entry.level.game().describe_score(victory.score);
    let help = if victory.helped { ", with help" } else { "" };
    let is_new_best = victory.previous.is_some_and(|best| victory.score < best);
    let new_best = if is_new_best { " A new best." } else { "" };
    format!("Solved in {score}{help}.{new_best}")
}
