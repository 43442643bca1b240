use super::*;
use crate::settings::action::Scope;
use crate::settings::keys::Keymap;

/// Sends each piece after so many milliseconds. It gives the keys, with a paste in square brackets, and how long the
/// last of them was held.
fn heard(letters: Letters, pieces: &[(u64, &str)]) -> (String, u128) {
    let (keys, mut bursts, mut now, mut heard) =
        (Keymap::default(), Bursts::default(), Instant::now(), String::new());
    let mut listen = |bursts: &mut Bursts, now| {
        while let Some(event) = bursts.next(now, letters, |key| keys.action(key, Scope::Play)) {
            heard += &match event {
                Event::Paste(text) => format!("[{text}]"),
                Event::TakeBack(keys) => "<".repeat(keys),
                event => character(&event).unwrap_or('^').to_string(),
            };
        }
    };
    let event = |c| match c {
        '\n' => Event::Key(Key::Enter, None),
        '^' => Event::Key(Key::Esc, None),
        _ => Event::typed(c),
    };
    for (pause, piece) in pieces {
        now += Duration::from_millis(*pause);
        bursts.push(piece.chars().map(event).collect(), now);
        listen(&mut bursts, now);
    }
    let due = bursts.deadline().unwrap_or(now);
    listen(&mut bursts, due);
    assert_eq!(bursts.deadline(), None);
    (heard, (due - now).as_millis())
}

#[test]
fn a_burst_is_keys_or_text_by_the_screen_that_gets_it() {
    for (letters, sent, meant, held) in [
        (Letters::Moves, "wecvedde", "wecvedde", 0),
        (Letters::Moves, "c", "c", 0),
        (Letters::Moves, "C", "C", 15),
        (Letters::Moves, "WD", "WD", 0),
        (Letters::Moves, "try this: SALO1-abc\n", "[try this: SALO1-abc\n]", 100),
        (Letters::Choices, "ss", "ss", 0),
        (Letters::Choices, "e", "e", 15),
        (Letters::Choices, "sss\nsse", "sss\nsse", 15),
        (Letters::Choices, "e^e^", "e^e^", 0),
        (Letters::Choices, "hello", "[hello]", 100),
        (Letters::Choices, "ec", "[ec]", 100),
        (Letters::Choices, "\nv", "[\nv]", 100),
        (Letters::Choices, "\nxy^", "[\nxy]^", 0),
        (Letters::MovesAndChoices, "ddcqv\n", "ddcqv\n", 15),
        (Letters::MovesAndChoices, "we can go", "[we can go]", 100),
        (Letters::Text, "salo1-abc\n", "salo1-abc\n", 0),
        (Letters::Text, "one\nactive", "[one\nactive]", 100),
    ] {
        assert_eq!(heard(letters, &[(0, sent)]), (meant.to_owned(), held), "{letters:?}");
    }
}

#[test]
fn text_is_told_from_typing_by_its_pace() {
    let at_pace = |pause| heard(Letters::Choices, &["e", "c", "h", "o"].map(|key| (pause, key))).0;
    assert_eq!([at_pace(4), at_pace(30)], ["[echo]", "echo"]);
    assert_eq!(heard(Letters::Choices, &[(0, "echo"), (80, "e"), (200, "e")]).0, "[echoe]e");
}

#[test]
fn the_start_of_a_code_is_noticed_at_any_pace() {
    let pieces = ["s", "a", "l", "o", "2", "-"].map(|key| (300, key));
    assert_eq!(heard(Letters::Moves, &pieces).0, "salo2<<<<<[salo2-]");
    assert_eq!(heard(Letters::Moves, &[(0, "dsa"), (40, "lo1-cv"), (60, "cv")]).0, "dsa<<[dsalo1-cvcv]");
}

#[test]
fn words_that_come_in_pieces_before_a_code_are_not_played() {
    let pieces = ["C", "heck this", ":", " salo2-abc"].map(|piece| (1, piece));
    assert_eq!(heard(Letters::Moves, &pieces).0, "[Check this: salo2-abc]");
}
