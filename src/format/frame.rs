//! Binary files are postcard, in frames: a length and a CRC-32, both four bytes and little-endian, and that many bytes.

use std::io::Read;

use serde::Serialize;

pub fn encode(entry: &impl Serialize) -> Vec<u8> {
    // Encoding to a vector fails only for a sequence of unknown length, and these have none.
    postcard::to_allocvec(entry).unwrap_or_default()
}

pub fn write_frame(entries: &[u8]) -> Vec<u8> {
    [&(entries.len() as u32).to_le_bytes(), &crc32fast::hash(entries).to_le_bytes(), entries].concat()
}

/// Adds the contents of the next frame to `entries`. It gives `None` if the frame is not whole.
pub fn read_frame(input: &mut impl Read, entries: &mut Vec<u8>) -> Option<()> {
    let (mut length, mut checksum) = ([0; 4], [0; 4]);
    input.read_exact(&mut length).and_then(|()| input.read_exact(&mut checksum)).ok()?;
    let (start, length) = (entries.len(), u32::from_le_bytes(length));
    let read = input.take(length.into()).read_to_end(entries).ok()?;
    let is_whole =
        read == length as usize && crc32fast::hash(&entries[start..]) == u32::from_le_bytes(checksum);
    // No frame is empty, but a run of zeros would pass for some.
    (is_whole && read > 0).then_some(())
}
