//! Tests that bytes are decoded to the right events, however they are split across reads.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::testing::check_property;

fn describe(event: &TerminalEvent) -> String {
    match event {
        TerminalEvent::Key(_, Some(c)) => c.to_string(),
        TerminalEvent::Key(key, None) => key.to_bindable().map_or(String::new(), Key::name),
        TerminalEvent::Mouse(button, at) => format!("{button:?}@{},{}", at.x, at.y),
        TerminalEvent::Hover(at) => format!("Hover@{},{}", at.x, at.y),
        TerminalEvent::CursorReport(at) => format!("Cursor@{},{}", at.x, at.y),
        other => format!("{other:?}"),
    }
}

/// Feeds each of `reads` to a new decoder, and describes the events that come out.
/// An empty read stands for a timeout, and one more timeout follows the last read.
fn decode_reads<'a>(reads: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut decoder = Decoder::new(false);
    let mut events = Vec::new();
    for read in reads.into_iter().chain([&[][..]]) {
        if !read.is_empty() {
            events.extend(decoder.feed(read));
        } else if decoder.timeout().is_some() {
            events.extend(decoder.handle_timeout());
        }
    }
    events.iter().map(describe).collect::<Vec<_>>().join(" ")
}

/// Decodes `text`, in which `|` separates two reads and `||` is a timeout between them.
fn decode(text: &str) -> String {
    decode_reads(text.split('|').map(str::as_bytes))
}

/// Complete sequences, each with the description of its event. An empty description means that it is ignored.
const SEQUENCES: [(&str, &str); 24] = [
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
    check_property(
        2000,
        (vec(select(&SEQUENCES[..]), 1..6), vec(1..8_usize, 200)),
        |(sequences, read_lengths)| {
            let sent: String = sequences.iter().map(|(bytes, _)| *bytes).collect();
            let expected: Vec<&str> =
                sequences.iter().map(|(_, event)| *event).filter(|event| !event.is_empty()).collect();

            let mut rest = sent.as_bytes();
            let reads = read_lengths.iter().filter_map(|length| rest.split_off(..rest.len().min(*length)));
            assert_eq!(decode_reads(reads), expected.join(" "));
        },
    );
}

#[test]
fn the_esc_key_is_distinguished_from_alt_and_from_the_start_of_a_sequence() {
    for (sent, expected) in [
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
        // The Esc is reported at the timeout, but the late `[C` must not be read as C, the key that saves.
        ("\x1b||[C", "esc right"),
        ("\x1b||[|c", "esc [ c"),
        ("\x1b]11;rgb:cccc/0|000/ffff\x07d", "d"),
        ("\x1bP>|xterm(390)\x1b|\\d", "d"),
        ("a\r\nb", "a enter b"),
    ] {
        assert_eq!(decode(sent), expected, "{sent:?}");
    }
}

#[test]
fn only_an_incomplete_sequence_has_a_timeout() {
    let timeout_millis_after = |bytes: &[u8]| {
        let mut decoder = Decoder::new(false);
        decoder.feed(bytes);
        decoder.timeout().map(|timeout| timeout.as_millis())
    };
    assert_eq!(timeout_millis_after(b"w\x1b[A"), None);
    assert_eq!(timeout_millis_after(b"\x1b"), Some(50));
    assert_eq!(timeout_millis_after(b"\x1b[1"), Some(500));
    assert_eq!(timeout_millis_after(b"\xd1"), Some(500));
}

#[test]
fn a_paste_with_no_end_is_bounded_and_then_ends() {
    let mut decoder = Decoder::new(false);
    decoder.feed(PASTE_START);
    // Three halves of the limit are too much.
    for _ in 0..3 {
        assert_eq!(decoder.feed(&[b'c'; MAX_PASTE_BYTES / 2]), []);
    }
    assert_eq!(decoder.handle_timeout(), Some(TerminalEvent::Paste("c".repeat(MAX_PASTE_BYTES))));
    assert_eq!(decoder.feed(b"d"), [TerminalEvent::from_char('d')]);
}

#[test]
fn fuzzed_bytes_never_swallow_a_key_that_follows_a_timeout() {
    let byte = prop_oneof![select(&b"\x1b\x1b\x1b[[O]P<;;0012~MmR\x07\\"[..]), any::<u8>()];
    check_property(4000, vec(vec(byte, 0..12), 0..6), |reads| {
        let timeout_then_ctrl_c = [&b""[..], b"\x03"];
        let events = decode_reads(reads.iter().map(Vec::as_slice).chain(timeout_then_ctrl_c));
        assert!(events.ends_with("ctrl+c"), "{events}");
    });
}
