//! Lets the game's keys work on keyboards of other alphabets.
//!
//! A terminal reports which character was typed, and not which key was pressed. On a Russian keyboard the keys in the
//! places of W, A, S and D type `ц`, `ф`, `ы` and `в`. This file maps such a character to the one that a US keyboard
//! has in the same place, so that nobody has to switch layouts in order to play.

use super::keys::{Key, Keymap};

/// The characters that a layout types with its three rows of letter keys, from the top left.
/// A space stands for a key that types no character of its own.
type KeyRows = &'static str;

const US: KeyRows = "qwertyuiop[]asdfghjkl;'zxcvbnm,./";

/// The known layouts, by language code. Layouts that share an alphabet are told apart by the locale, or by a letter
/// that only one of them has.
const LAYOUTS: [(&str, KeyRows); 9] = [
    ("ru", "йцукенгшщзхъфывапролджэячсмитьбю "),
    ("uk", "йцукенгшщзхїфівапролджєячсмитьбю "),
    ("be", "йцукенгшўзх фывапролджэячсмітьбю "),
    ("sr", "љњертзуиопшђасдфгхјклчћжџцвбнм   "),
    ("mk", "љњертѕуиопшѓасдфгхјклчќзџцвбнм   "),
    ("bg", ",уеишщксдзц;ьяаожгтнвмчюйъэфхпрлб"),
    ("el", ";ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ   "),
    ("he", "/'קראטוןםפ  שדגכעיחלךף זסבהנמצתץ."),
    ("ar", "ضصثقفغعهخحجدشسيبلاتنمكطئءؤر ىةوزظ"),
];

/// A running guess at the layout that the player is typing in.
#[derive(Clone, Copy, Debug, Default)]
pub struct KeyboardLayout {
    /// The layout for the locale's language, if it is one of [`LAYOUTS`].
    from_locale: Option<KeyRows>,
    /// The layout of the last letter that was typed. It is `None` after a Latin letter.
    current: Option<KeyRows>,
}

impl KeyboardLayout {
    /// Starts with the layout for `language`, which is the first part of a locale, such as `el`.
    pub fn for_language(language: &str) -> Self {
        let from_locale = LAYOUTS.iter().find(|(code, _)| *code == language).map(|(_, rows)| *rows);
        Self { from_locale, current: from_locale }
    }

    /// Updates the guess from a key that was pressed.
    ///
    /// Punctuation can only be understood from the letters before it. For example, `;` is the Q key if the player is
    /// typing in Greek.
    pub fn observe(&mut self, key: Key) {
        if let Key::Char(c) = key
            && c.is_alphabetic()
        {
            self.current = if c.is_ascii() { None } else { self.layout_with(c) };
        }
    }

    /// Returns the key to look up in `keymap` when `key` is pressed.
    ///
    /// A key that the player has bound themselves is not translated. Any other is, even if it has a default binding:
    /// Hebrew has `/` in the place of Q, so there `/` acts as Q.
    pub fn translate(self, key: Key, keymap: &Keymap) -> Key {
        if keymap.has_custom_binding(key) { key } else { self.to_us_key(key).unwrap_or(key) }
    }

    /// Returns the key that a US keyboard has in the place of `key`, or `None` if `key` is not from another layout.
    fn to_us_key(self, key: Key) -> Option<Key> {
        match key {
            Key::Char(' ') => None,
            Key::Char(c) => self.to_us_char(c).map(Key::Char),
            Key::Ctrl(c) => self.to_us_char(c).map(Key::Ctrl),
            _ => None,
        }
    }

    fn to_us_char(self, typed: char) -> Option<char> {
        let position = self.layout_with(typed)?.chars().position(|c| c == typed)?;
        US.chars().nth(position)
    }

    /// Returns the likeliest layout that has `c`: the current one, then the locale's, and then any other.
    fn layout_with(self, c: char) -> Option<KeyRows> {
        if self.current.is_some_and(|rows| rows.contains(c)) {
            return self.current;
        }
        // Several layouts have ASCII punctuation, so it does not show that the player has switched layouts.
        if c.is_ascii() {
            return None;
        }
        self.from_locale.into_iter().chain(LAYOUTS.map(|(_, rows)| rows)).find(|rows| rows.contains(c))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the US key for each character that is `typed`, with `-` for one that is left as it is.
    fn us_keys(language: &str, typed: &str) -> String {
        let mut layout = KeyboardLayout::for_language(language);
        let mut names = String::new();
        for key in typed.chars().map(Key::Char) {
            layout.observe(key);
            names += &layout.to_us_key(key).map_or("-".to_owned(), Key::name);
        }
        names
    }

    #[test]
    fn every_layout_has_as_many_keys_as_the_us_layout() {
        for (language, rows) in LAYOUTS {
            assert_eq!(rows.chars().count(), US.len(), "layout {language}");
        }
    }

    #[test]
    fn a_key_of_another_alphabet_acts_as_the_us_key_in_its_place() {
        assert_eq!(us_keys("en", "цфывусмйяі"), "wasdecvqzs");
    }

    #[test]
    fn punctuation_is_translated_by_the_layout_of_the_last_letter_or_the_locale() {
        // Greek has `;` in the place of Q. After the Latin `a`, it is a plain semicolon again.
        assert_eq!(us_keys("en", "ςασδεψω; a;"), "wasdecvq---");
        assert_eq!(us_keys("el", ";"), "q");
        // Hebrew has `/` in the place of Q, and no known layout has `é`.
        assert_eq!(us_keys("en", "קב/é"), "ecq-");
    }

    #[test]
    fn cyrillic_layouts_are_told_apart_by_the_locale_or_by_a_letter() {
        assert_eq!(us_keys("sr", "сц"), "sc");
        // The Cyrillic `с` is the C key in Russian. After the Serbian `њ`, it is the S key.
        assert_eq!(us_keys("en", "сњс"), "cws");
    }
}
