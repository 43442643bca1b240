//! Reads the arguments that are paths.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::store::typed_path;

/// For a path whose command gives `-` a meaning of its own, or none.
pub fn any() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(typed_path::from_argument)
}

/// For what is read, where `-` is standard input.
pub fn source() -> impl TypedValueParser<Value = PathBuf> {
    any().map(|path| if cfg!(unix) && is_a_bare_dash(&path) { "/dev/stdin".into() } else { path })
}

/// For what is written and cannot be standard output. Nobody means a file called `-`.
pub fn target() -> impl TypedValueParser<Value = PathBuf> {
    let refusal = "this cannot be standard output; for the name itself, write ./-";
    any().try_map(move |path| if is_a_bare_dash(&path) { Err(refusal) } else { Ok(path) })
}

fn is_a_bare_dash(path: &Path) -> bool {
    path.as_os_str() == "-" && !path.exists()
}
