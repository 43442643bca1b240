//! Parsers for the arguments that are paths.
//!
//! All of them normalize the path with [`typed_path::from_argument`], which expands a leading `~`, for example.
//! They differ in how they treat `-`.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::store::typed_path;

/// Returns a parser that leaves `-` as it is, for the command to interpret.
pub fn any() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(typed_path::from_argument)
}

/// Returns a parser for a path that is read. On Unix, `-` means standard input.
pub fn input() -> impl TypedValueParser<Value = PathBuf> {
    any().map(|path| if cfg!(unix) && means_standard_stream(&path) { "/dev/stdin".into() } else { path })
}

/// Returns a parser for a path that is written and cannot be standard output. It rejects `-`, since nobody
/// means to create a file of that name.
pub fn output() -> impl TypedValueParser<Value = PathBuf> {
    let message = "this cannot be standard output; for the name itself, write ./-";
    any().try_map(move |path| if means_standard_stream(&path) { Err(message) } else { Ok(path) })
}

/// Whether `path` is `-`, and no file has that name.
fn means_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-" && !path.exists()
}
