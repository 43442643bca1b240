//! The pieces that binary files are made of: values encoded with postcard, inside checksummed frames.
//!
//! ```text
//! frame = length (4 bytes), CRC-32 (4 bytes), contents (`length` bytes)
//! ```
//!
//! Both numbers are little-endian. The checksum reveals a frame that was only partly written.

use std::io::Read;

use serde::Serialize;

/// Encodes `value` with postcard.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    // Encoding to a vector fails only for a sequence of unknown length, and our types have none.
    postcard::to_allocvec(value).unwrap_or_default()
}

/// Returns a frame that holds `contents`, which must not be empty.
pub fn write_frame(contents: &[u8]) -> Vec<u8> {
    let length = contents.len() as u32;
    [&length.to_le_bytes(), &crc32fast::hash(contents).to_le_bytes(), contents].concat()
}

/// Appends the contents of the next frame to `output`. If the frame is cut short or damaged, this returns `None`,
/// and may have appended some of it.
pub fn read_frame(input: &mut impl Read, output: &mut Vec<u8>) -> Option<()> {
    let length = read_u32(input)?;
    let checksum = read_u32(input)?;
    let start = output.len();
    input.take(length.into()).read_to_end(output).ok()?;

    let contents = &output[start..];
    // A run of zeros would pass for empty frames, whose checksum is 0.
    let is_valid = length > 0 && contents.len() == length as usize && crc32fast::hash(contents) == checksum;
    is_valid.then_some(())
}

fn read_u32(input: &mut impl Read) -> Option<u32> {
    let mut bytes = [0; 4];
    input.read_exact(&mut bytes).ok()?;
    Some(u32::from_le_bytes(bytes))
}
