use super::*;

/// Stands in for the screens, with the default keys.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Front {
    Level,
    Menu,
    TextField,
}

impl FrontScreen for Front {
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

/// Sends each piece after its pause in milliseconds, with `^` for Esc. Returns what the screen gets, with a paste in
/// square brackets and `<` for each key taken back, and for how many milliseconds the last of it was held.
fn received(front: Front, pieces: &[(u64, &str)]) -> (String, u128) {
    let mut bursts = Bursts::default();
    let mut now = Instant::now();
    let mut received = String::new();
    let mut play = |bursts: &mut Bursts, now| {
        while let Some(event) = bursts.next(now, &front) {
            received += &match event {
                TerminalEvent::Paste(text) => format!("[{text}]"),
                TerminalEvent::TakeBack(keys) => "<".repeat(keys),
                event => character(&event).unwrap_or('^').to_string(),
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
        play(&mut bursts, now);
    }
    let due = bursts.deadline().unwrap_or(now);
    play(&mut bursts, due);
    assert_eq!(bursts.deadline(), None);
    (received, (due - now).as_millis())
}

#[test]
fn a_burst_is_played_if_the_screen_allows_all_but_its_last_key() {
    for (front, sent, expected, held) in [
        (Front::Level, "wecvedde", "wecvedde", 0),
        (Front::Level, "c", "c", 0),
        (Front::Level, "C", "C", 15),
        (Front::Level, "WD", "WD", 15),
        (Front::Level, "try this: SALO1-abc\n", "[try this: SALO1-abc\n]", 100),
        (Front::Menu, "ss", "ss", 0),
        (Front::Menu, "e", "e", 15),
        (Front::Menu, "sss\nsse", "sss\nsse", 15),
        (Front::Menu, "e^e^", "e^e^", 0),
        (Front::Menu, "hello", "[hello]", 100),
        (Front::Menu, "we can go", "[we can go]", 100),
        (Front::Menu, "ec", "[ec]", 100),
        (Front::Menu, "\nxy^", "[\nxy]^", 0),
        (Front::TextField, "salo1-abc\n", "salo1-abc\n", 15),
        (Front::TextField, "one\nactive", "[one\nactive]", 100),
    ] {
        assert_eq!(received(front, &[(0, sent)]), (expected.to_owned(), held), "{front:?}");
    }
}

#[test]
fn a_paste_is_told_from_typing_by_its_pace() {
    let at_pace = |pause| received(Front::Menu, &["e", "c", "h", "o"].map(|key| (pause, key))).0;
    assert_eq!(at_pace(4), "[echo]");
    assert_eq!(at_pace(30), "echo");
    assert_eq!(received(Front::Menu, &[(0, "echo"), (80, "e"), (200, "e")]).0, "[echoe]e");
}

#[test]
fn the_start_of_a_code_is_noticed_at_any_pace() {
    let pieces = ["s", "a", "l", "o", "2", "-"].map(|key| (300, key));
    assert_eq!(received(Front::Level, &pieces).0, "salo2<<<<<[salo2-]");
    assert_eq!(received(Front::Level, &[(0, "dsa"), (40, "lo1-cv"), (60, "cv")]).0, "dsa<<[dsalo1-cvcv]");
}

#[test]
fn words_that_come_in_pieces_before_a_code_are_not_played() {
    let pieces = ["C", "heck this", ":", " salo2-abc"].map(|piece| (1, piece));
    assert_eq!(received(Front::Level, &pieces).0, "[Check this: salo2-abc]");
}
