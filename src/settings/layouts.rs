//! Keyboards of other alphabets. A key there stands for the one that a US keyboard has in its place.

use super::keys::{Key, Keymap};

const US: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,./";

/// Each has its language, and what the keys of [`US`] type. A space is a key that types no character of its own.
/// Those that share an alphabet are told apart by the locale, or by a letter that only one of them has.
const LAYOUTS: [(&str, &str); 9] = [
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

/// The layout that the player seems to be typing in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    /// The one that the locale names, if any.
    usual: Option<&'static str>,
    /// `None` after a Latin letter.
    current: Option<&'static str>,
}

impl Layout {
    /// `language` is the first part of a locale, such as `el`.
    pub fn of(language: &str) -> Self {
        let usual = LAYOUTS.iter().find(|(its, _)| *its == language).map(|(_, keys)| *keys);
        Self { usual, current: usual }
    }

    /// Takes note of a key that was pressed. It matters since the Greek `Q`, for one, types a semicolon.
    pub fn hear(&mut self, key: Key) {
        if let Key::Char(c) = key
            && c.is_alphabetic()
        {
            self.current = self.that_types(c).filter(|_| !c.is_ascii());
        }
    }

    /// What a pressed key stands for. Hebrew has `/` where Q is, so a default binding yields to the layout in use.
    pub fn key_meant(self, key: Key, keys: &Keymap) -> Key {
        if keys.is_bound_by_the_player(key) { key } else { self.place_of(key).unwrap_or(key) }
    }

    /// The US key in the place of `key`, if that is of another layout.
    fn place_of(self, key: Key) -> Option<Key> {
        let place =
            |c| self.that_types(c)?.chars().zip(US.chars()).find(|(own, _)| *own == c).map(|(_, us)| us);
        match key {
            Key::Char(' ') => None,
            Key::Char(c) => place(c).map(Key::Char),
            Key::Ctrl(c) => place(c).map(Key::Ctrl),
            _ => None,
        }
    }

    fn that_types(self, c: char) -> Option<&'static str> {
        let others = self.usual.into_iter().chain(LAYOUTS.map(|(_, keys)| keys)).filter(|_| !c.is_ascii());
        self.current.into_iter().chain(others).find(|keys| keys.contains(c))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places(language: &str, typed: &str) -> String {
        let mut layout = Layout::of(language);
        let place = |c| {
            layout.hear(Key::Char(c));
            layout.place_of(Key::Char(c)).map_or("-".to_owned(), Key::name)
        };
        typed.chars().map(place).collect()
    }

    #[test]
    fn a_key_of_another_alphabet_is_the_one_in_its_place() {
        assert!(LAYOUTS.iter().all(|(_, keys)| keys.chars().count() == US.len()));
        assert_eq!(places("en", "цфывусмйяі"), "wasdecvqzs");
        assert_eq!(places("en", "ςασδεψω; a;"), "wasdecvq---");
        assert_eq!(places("el", ";"), "q");
        assert_eq!(places("sr", "сц"), "sc");
        assert_eq!(places("en", "сњс"), "cws");
        assert_eq!(places("en", "קב/é"), "ecq-");
    }
}
