//! Random damage to the bytes of a file, for fuzzing the parsers.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

/// Pieces of text that are likely to confuse a parser, separated by spaces.
const AWKWARD_TOKENS: &str = "( ) [ ] { } , : ' \" \\ r#\" /* // - 0 255 256 99999999999999999999 é \u{1b} \\u{1b} \0 None Some( @ + true";

/// Generates one to three edits of any kind.
pub fn any_damage() -> impl Strategy<Value = Damage> {
    let tokens: Vec<&str> = AWKWARD_TOKENS.split(' ').collect();
    let kind = prop_oneof![
        Just(EditKind::Remove),
        Just(EditKind::Repeat),
        select(tokens).prop_map(EditKind::Insert),
        any::<u8>().prop_map(EditKind::SetByte),
        (b' '..=b'~').prop_map(EditKind::SetByte),
        (b'0'..=b'9').prop_map(EditKind::SetDigits),
    ];
    let edit =
        (any::<Index>(), 0..12_usize, kind).prop_map(|(start, length, kind)| Edit { start, length, kind });
    vec(edit, 1..=3).prop_map(Damage)
}

/// Generates one edit that sets a byte to a small number.
///
/// This suits binary formats, in which most other edits make the parser fail before it gets far.
pub fn any_single_byte_damage() -> impl Strategy<Value = Damage> {
    (any::<Index>(), 0..16_u8)
        .prop_map(|(start, byte)| Damage(vec![Edit { start, length: 1, kind: EditKind::SetByte(byte) }]))
}

/// A list of edits that can be applied to bytes of any length.
#[derive(Clone, Debug)]
pub struct Damage(Vec<Edit>);

impl Damage {
    /// Returns a damaged copy of `bytes`.
    pub fn applied_to(&self, bytes: &[u8]) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        for edit in &self.0 {
            edit.apply(&mut bytes);
        }
        bytes
    }
}

/// One change to a span of bytes. A span that would run past the end is cut short.
#[derive(Clone, Debug)]
struct Edit {
    start: Index,
    length: usize,
    kind: EditKind,
}

#[derive(Clone, Copy, Debug)]
enum EditKind {
    /// Removes the span.
    Remove,
    /// Doubles the span.
    Repeat,
    /// Inserts text before the span.
    Insert(&'static str),
    /// Overwrites the byte at which the span starts.
    SetByte(u8),
    /// Overwrites every digit in the span.
    SetDigits(u8),
}

impl Edit {
    fn apply(&self, bytes: &mut Vec<u8>) {
        let start = self.start.index(bytes.len() + 1);
        let span = start..bytes.len().min(start + self.length);
        match self.kind {
            EditKind::Remove => {
                bytes.drain(span);
            }
            EditKind::Repeat => {
                bytes.splice(start..start, bytes[span].to_vec());
            }
            EditKind::Insert(text) => {
                bytes.splice(start..start, text.bytes());
            }
            EditKind::SetByte(new) => {
                if let Some(byte) = bytes.get_mut(start) {
                    *byte = new;
                }
            }
            EditKind::SetDigits(new) => {
                for digit in bytes[span].iter_mut().filter(|byte| byte.is_ascii_digit()) {
                    *digit = new;
                }
            }
        }
    }
}
