use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::testing::check;

fn name(event: &Event) -> String {
    match event {
        Event::Key(_, Some(c)) => c.to_string(),
        Event::Key(key, None) => key.plain().map_or(String::new(), Key::name),
        Event::Mouse(button, at) => format!("{button:?}@{},{}", at.x, at.y),
        Event::Hover(at) => format!("Hover@{},{}", at.x, at.y),
        Event::Cursor(at) => format!("Cursor@{},{}", at.x, at.y),
        other => format!("{other:?}"),
    }
}

/// Each piece is one read, and an empty one is a wait that runs out.
fn decoded<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> String {
    let (mut decoder, mut events) = (Decoder::new(false), Vec::new());
    for piece in pieces.into_iter().chain([&[][..]]) {
        if !piece.is_empty() {
            events.extend(decoder.feed(piece));
        } else if decoder.patience().is_some() {
            events.extend(decoder.give_up());
        }
    }
    Vec::from_iter(events.iter().map(name)).join(" ")
}

/// `|` stands between two reads, and `||` for a long wait.
fn read(text: &str) -> String {
    decoded(text.split('|').map(str::as_bytes))
}

const WHOLE: [(&str, &str); 24] = [
    ("\x1b[A", "up"),
    ("\x1bOC", "right"),
    ("\x1b[1;3A", "up"),
    ("\x1b[1;5D", "left"),
    ("\x1b[15~", "f5"),
    ("\x1b[20;2~", "f9"),
    ("\x1bOP", "f1"),
    ("\x1b[[E", "f5"),
    ("\x1b[3~", "delete"),
    ("\x1b[Z", "tab"),
    ("\x1b[<0;12;3M", "Left@11,2"),
    ("\x1b[<0;12;3m", "MouseUp"),
    ("\x1b[<35;200;3M", "Hover@199,2"),
    ("\x1b[<65;1;1M", "Scroll(Down)"),
    ("\x1b[34;5;6M", "Right@4,5"),
    ("\x1b[M cv", "Left@66,85"),
    ("\x1b[2;3R", "Cursor@2,1"),
    ("\x1b[200~c\x1b[Av\x1b[20\x1b[201~", r#"Paste("c\u{1b}[Av\u{1b}[20")"#),
    ("\x1b[?62;22c", ""),
    ("\x1b[I", ""),
    ("У", "У"),
    ("\x03", "ctrl+c"),
    ("\x08", "backspace"),
    ("\n", "enter"),
];

#[test]
fn a_sequence_means_the_same_wherever_it_is_split_or_joined() {
    check(2000, (vec(select(&WHOLE[..]), 1..6), vec(1..8_usize, 200)), |(keys, lengths)| {
        let bytes = String::from_iter(keys.iter().map(|(bytes, _)| *bytes)).into_bytes();
        let mut rest = &bytes[..];
        let pieces = lengths.iter().filter_map(|length| rest.split_off(..rest.len().min(*length)));
        let meant = Vec::from_iter(keys.iter().map(|(_, name)| *name).filter(|name| !name.is_empty()));
        assert_eq!(decoded(pieces), meant.join(" "));
    });
}

#[test]
fn esc_is_told_from_a_chord_and_from_the_start_of_a_key() {
    for (sent, meant) in [
        ("\x1b", "esc"),
        ("\x1b|[A", "up"),
        ("\x1b\x1b[C", "esc right"),
        ("\x1b\x1b\x1b", "esc esc esc"),
        ("\x1b|\r", "esc enter"),
        ("\x1b||c", "esc c"),
        ("\x1bwd", "esc w d"),
        ("\x1b\x03", "esc ctrl+c"),
        ("\x1b\r", ""),
        ("\x1bc\x1bc|d", "d"),
        ("\x1bс", ""),
        ("\x1b[||d", "d"),
        ("\x1b[1;\x1b[B", "down"),
        // The Esc has been played by then, but the rest must not be a save.
        ("\x1b||[C", "esc right"),
        ("\x1b||[|c", "esc [ c"),
        ("\x1b]11;rgb:cccc/0|000/ffff\x07d", "d"),
        ("\x1bP>|xterm(390)\x1b|\\d", "d"),
        ("a\r\nb", "a enter b"),
    ] {
        assert_eq!(read(sent), meant, "{sent:?}");
    }
}

#[test]
fn only_what_is_unfinished_is_waited_for() {
    let wait_after = |bytes: &[u8]| {
        let mut decoder = Decoder::new(false);
        decoder.feed(bytes);
        decoder.patience().map(|patience| patience.as_millis())
    };
    assert_eq!(
        [&b"w\x1b[A"[..], b"\x1b", b"\x1b[1", b"\xd1"].map(wait_after),
        [None, Some(50), Some(500), Some(500)]
    );
}

#[test]
fn a_paste_with_no_end_is_bounded_and_then_ends() {
    let mut decoder = Decoder::new(false);
    decoder.feed(PASTE_START);
    assert!((0..3).all(|_| decoder.feed(&[b'c'; 1 << 20]).is_empty()));
    assert_eq!(decoder.give_up(), Some(Event::Paste("c".repeat(MAX_PASTE_BYTES))));
    assert_eq!(decoder.feed(b"d"), [Event::typed('d')]);
}

#[test]
fn fuzzed_bytes_leave_the_next_key_to_be_heard() {
    let byte = prop_oneof![select(&b"\x1b\x1b\x1b[[O]P<;;0012~MmR\x07\\"[..]), any::<u8>()];
    check(4000, vec(vec(byte, 0..12), 0..6), |pieces| {
        let ending = [&b""[..], b"\x03"];
        assert!(decoded(pieces.iter().map(Vec::as_slice).chain(ending)).ends_with("ctrl+c"));
    });
}
