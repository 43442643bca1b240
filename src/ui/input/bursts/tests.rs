//! Tests of which bursts reach a screen as keys, which as a paste, and how long each is held back.

use super::*;

/// Stands in for the screens, with the default keys.
#[derive(Clone, Copy, Debug, PartialEq)]
enum FakeScreen {
    Level,
    Menu,
    TextField,
}

impl FrontScreen for FakeScreen {
    fn is_typing(&self) -> bool {
        *self == Self::TextField
    }

    fn allows_in_burst(&self, key: Key) -> bool {
        match self {
            Self::Level => true,
            Self::Menu => matches!(
                key,
                Key::Enter | Key::Tab | Key::Char('w' | 'a' | 's' | 'd' | 'h' | 'j' | 'k' | 'l')
            ),
            Self::TextField => key != Key::Enter,
        }
    }
}

/// What a screen got from the queue.
struct Received {
    /// The events, with `^` for Esc, a paste in square brackets, and `<` for each key to undo.
    text: String,
    /// How long the queue held events back after the last piece had arrived.
    held: Duration,
}

/// Sends each piece of text after its pause in milliseconds, with `^` for Esc.
fn send(screen: FakeScreen, pieces: &[(u64, &str)]) -> Received {
    let mut bursts = BurstQueue::default();
    let mut now = Instant::now();
    let mut received = String::new();
    let mut receive = |bursts: &mut BurstQueue, now| {
        while let Some(event) = bursts.next(now, &screen) {
            received += &match event {
                TerminalEvent::Paste(text) => format!("[{text}]"),
                TerminalEvent::UndoKeys(keys) => "<".repeat(keys),
                event => pasted_char(&event).unwrap_or('^').to_string(),
            };
        }
    };
    let event = |c| match c {
        '\n' => TerminalEvent::Key(Key::Enter, None),
        '^' => TerminalEvent::Key(Key::Esc, None),
        _ => TerminalEvent::from_char(c),
    };
    for (pause, piece) in pieces {
        now += Duration::from_millis(*pause);
        bursts.push(piece.chars().map(event).collect(), now);
        receive(&mut bursts, now);
    }
    let due = bursts.deadline().unwrap_or(now);
    receive(&mut bursts, due);
    assert_eq!(bursts.deadline(), None);
    Received { text: received, held: due - now }
}

#[test]
fn a_burst_is_keys_if_the_screen_allows_all_but_its_last_key() {
    // A hold of 15 ms is `BURST_GAP`, for an undecided burst. One of 100 ms is `PASTE_GAP`, for the end of a paste.
    for (screen, sent, expected, held_millis) in [
        (FakeScreen::Level, "wecvedde", "wecvedde", 0),
        (FakeScreen::Level, "c", "c", 0),
        (FakeScreen::Level, "C", "C", 15),
        (FakeScreen::Level, "WD", "WD", 15),
        (FakeScreen::Level, "try this: SALO1-abc\n", "[try this: SALO1-abc\n]", 100),
        (FakeScreen::Menu, "ss", "ss", 0),
        (FakeScreen::Menu, "e", "e", 15),
        (FakeScreen::Menu, "sss\nsse", "sss\nsse", 15),
        (FakeScreen::Menu, "e^e^", "e^e^", 0),
        (FakeScreen::Menu, "hello", "[hello]", 100),
        (FakeScreen::Menu, "we can go", "[we can go]", 100),
        (FakeScreen::Menu, "ec", "[ec]", 100),
        (FakeScreen::Menu, "\nxy^", "[\nxy]^", 0),
        (FakeScreen::TextField, "salo1-abc\n", "salo1-abc\n", 15),
        (FakeScreen::TextField, "one\nactive", "[one\nactive]", 100),
    ] {
        let received = send(screen, &[(0, sent)]);
        assert_eq!(received.text, expected, "{screen:?}");
        assert_eq!(received.held.as_millis(), held_millis, "{screen:?}: {sent:?}");
    }
}

#[test]
fn a_paste_is_distinguished_from_typing_by_its_pace() {
    let at_pace = |pause| send(FakeScreen::Menu, &["e", "c", "h", "o"].map(|key| (pause, key))).text;
    assert_eq!(at_pace(4), "[echo]");
    assert_eq!(at_pace(30), "echo");
    assert_eq!(send(FakeScreen::Menu, &[(0, "echo"), (80, "e"), (200, "e")]).text, "[echoe]e");
}

#[test]
fn the_start_of_a_code_is_noticed_at_any_pace() {
    let pieces = ["s", "a", "l", "o", "2", "-"].map(|key| (300, key));
    assert_eq!(send(FakeScreen::Level, &pieces).text, "salo2<<<<<[salo2-]");
    assert_eq!(send(FakeScreen::Level, &[(0, "dsa"), (40, "lo1-cv"), (60, "cv")]).text, "dsa<<[dsalo1-cvcv]");
}

#[test]
fn words_that_come_in_pieces_before_a_code_are_part_of_the_paste() {
    let pieces = ["C", "heck this", ":", " salo2-abc"].map(|piece| (1, piece));
    assert_eq!(send(FakeScreen::Level, &pieces).text, "[Check this: salo2-abc]");
}
