//! A macro for the frozen copy of an enum that has no fields.

/// Declares an enum for a file to hold, with `From` conversions to and from the game's own enum.
///
/// ```text
/// frozen_enum!(StoredGame for Game { Salo = Salo, Windup = Windup });
/// ```
///
/// Left of each `=` is the variant in the file, which must never change. Right of it is the game's variant, which
/// may be renamed freely.
macro_rules! frozen_enum {
    (
        $(#[$enum_attribute:meta])*
        $frozen:ident for $live:ty {
            $($(#[$variant_attribute:meta])* $frozen_variant:ident = $live_variant:ident),* $(,)?
        }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "lowercase")]
        $(#[$enum_attribute])*
        pub enum $frozen {
            $($(#[$variant_attribute])* $frozen_variant),*
        }

        impl From<$frozen> for $live {
            fn from(frozen: $frozen) -> Self {
                match frozen {
                    $($frozen::$frozen_variant => Self::$live_variant),*
                }
            }
        }

        impl From<$live> for $frozen {
            fn from(live: $live) -> Self {
                match live {
                    $(<$live>::$live_variant => Self::$frozen_variant),*
                }
            }
        }
    };
}
