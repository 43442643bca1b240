//! What a screen can ask of the web page, which has a browser's own ways to handle files.

/// Something for the page to do after the next frame.
#[derive(Debug, PartialEq, Eq)]
pub enum PageRequest {
    /// Gives the player a file to keep.
    Download { name: String, text: String },
    /// Lets the player choose a file, which then arrives as if it had been dropped.
    ChooseFile,
    /// Lets the player edit the final room's slot file, which has this name and text.
    EditSlotFile { name: String, text: String },
}
