//! Everything that is stored or shared, as text and bytes. It opens no file.
//!
//! Each kind of file has its own version, and types of its own that are frozen once released. They are never
//! the rules' types, so a change to those changes no file.

/// Declares a file's enum, and its conversions to and from the enum that it stands for.
macro_rules! frozen_enum {
    ($(#[$attribute:meta])* $name:ident for $live:ty { $($(#[$each:meta])* $written:ident = $meant:ident),* $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "lowercase")]
        $(#[$attribute])*
        pub enum $name {
            $($(#[$each])* $written),*
        }

        impl From<$name> for $live {
            fn from(written: $name) -> Self {
                match written {
                    $($name::$written => Self::$meant),*
                }
            }
        }

        impl From<$live> for $name {
            fn from(meant: $live) -> Self {
                match meant {
                    $(<$live>::$meant => Self::$written),*
                }
            }
        }
    };
}

pub mod attempt;
pub mod bookmark;
pub mod code;
pub mod code_search;
mod document;
pub mod draft;
mod encoding;
mod fingerprint;
mod frame;
pub mod index;
pub mod last_room;
pub mod level;
pub mod map;
pub mod original;
mod outline;
pub mod pack;
mod pack_hash;
pub mod pack_record;
mod pairs;
pub mod parked;
mod parse_error;
pub mod progress;
mod quotes;
mod rewrite;
mod saves;
pub mod settings;
pub mod slot_file;
pub mod ssh;
pub mod status;
mod syntax_error;
#[cfg(test)]
mod tests;
mod tokens;

pub use encoding::decode;
pub use fingerprint::fingerprint;
pub use parse_error::ParseError;

/// The most that a level or settings file may hold.
pub const MAX_TEXT_BYTES: usize = 1 << 20;
