//! Decides what the message row says. A long message takes more rows, and is never cut.

use ratatui::style::Style;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use crate::ui::paint::wrap_lines;
use crate::ui::theme::Theme;
use crate::words::log::{Log, Tone};

/// Nearly every message is shorter than this many columns.
const USUAL_LENGTH: u16 = 160;

/// Returns how many rows to keep free for messages on a screen of this width.
pub(super) fn usual_rows(width: u16) -> u16 {
    USUAL_LENGTH.div_ceil(width.max(1)).max(2)
}

/// The paragraphs for the message row, the oldest first.
#[derive(Default)]
pub struct Message {
    paragraphs: Vec<Paragraph>,
}

struct Paragraph {
    text: String,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Text that stays true from move to move, such as a level's note.
    Standing,
    Logged(Tone),
    Peek(Style),
}

impl Message {
    /// Returns what `log` has to say of the player's last action, or else the `standing` paragraphs.
    /// Until the player's first action, it has both.
    pub fn new(log: &Log, standing: impl IntoIterator<Item = String>) -> Self {
        let news: Vec<Paragraph> = log
            .news()
            .map(|line| Paragraph { text: line.brief().to_owned(), kind: Kind::Logged(line.tone) })
            .collect();

        let mut paragraphs = Vec::new();
        if news.is_empty() || !log.has_player_acted() {
            paragraphs.extend(standing.into_iter().map(|text| Paragraph { text, kind: Kind::Standing }));
        }
        paragraphs.extend(news);
        paragraphs.retain(|paragraph| !paragraph.text.is_empty());
        Self { paragraphs }
    }

    pub fn for_peek(text: String, style: Style) -> Self {
        Self { paragraphs: vec![Paragraph { text, kind: Kind::Peek(style) }] }
    }

    /// Wraps the message to `width`. To keep to `usual_rows`, it runs paragraphs together, and then leaves out the
    /// oldest, which the log still has. The newest paragraph and every warning stay, however many rows they take.
    pub(super) fn lines(&self, width: u16, usual_rows: u16, theme: &Theme) -> Vec<Line<'static>> {
        let wrap = |text: &str, kind: Kind| {
            let style = match kind {
                Kind::Standing => theme.quiet,
                Kind::Logged(tone) => theme.message_style(tone),
                Kind::Peek(style) => style,
            };
            wrap_evenly(text, width, style).into_iter().map(Line::centered)
        };

        let mut shown: Vec<&Paragraph> = self.paragraphs.iter().collect();
        loop {
            let apart: Vec<Line> =
                shown.iter().flat_map(|paragraph| wrap(&paragraph.text, paragraph.kind)).collect();
            let [older @ .., newest] = &shown[..] else { return apart };
            if apart.len() <= usual_rows.into() {
                return apart;
            }
            let Some(oldest) =
                older.iter().position(|paragraph| paragraph.kind != Kind::Logged(Tone::Warning))
            else {
                return apart;
            };

            let texts: Vec<&str> = shown.iter().map(|paragraph| paragraph.text.as_str()).collect();
            let together: Vec<Line> = wrap(&texts.join(" "), newest.kind).collect();
            if together.len() <= usual_rows.into() {
                return together;
            }
            shown.remove(oldest);
        }
    }
}

/// Wraps `text` to as few lines as fit `width`, and makes them about equally long, so that no word is left by itself.
fn wrap_evenly(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let lines = wrap_lines(text, width, style);
    if lines.len() < 2 {
        return lines;
    }
    let mean_width = text.width() / lines.len();
    // A path or a code must stay in one piece, to be copied.
    let longest_word = text.split(' ').map(str::width).max().unwrap_or(0);
    let widths = (mean_width.max(longest_word)..width.into()).step_by(4);
    let mut narrower = widths.map(|width| wrap_lines(text, width as u16, style));
    narrower.find(|even| even.len() == lines.len()).unwrap_or(lines)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrapped(text: &str, width: u16) -> Vec<String> {
        wrap_evenly(text, width, Style::new()).iter().map(Line::to_string).collect()
    }

    #[test]
    fn lines_are_evened_out_but_no_word_is_broken_for_that() {
        assert_eq!(wrapped("red is saved, blue is not", 22), ["red is saved,", "blue is not"]);
        assert_eq!(wrapped("Saved to /levels/my-own-room.ron", 28), ["Saved to", "/levels/my-own-room.ron"]);
    }
}
