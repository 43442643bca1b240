//! The messages between a tab and the game, and the form in which a file is stored.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tsify::Tsify;

use crate::settings::action::ACTIONS;
use crate::store::files::{FileChange, NodeContents};
use crate::ui::page_request::PageRequest;
use crate::ui::tab::Frame;

/// A message from a tab. The first is `Open`.
#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum ToGame {
    Open(Opening),
    /// Keys, clicks or a paste, as the terminal encodes them.
    Input {
        text: String,
    },
    /// The button for the action with this id has been tapped.
    Button {
        action: String,
    },
    Resize {
        columns: u16,
        rows: u16,
    },
    /// The page's address has this after its `#`.
    Link {
        fragment: String,
    },
    File {
        name: String,
        #[tsify(type = "Uint8Array")]
        bytes: ByteBuf,
    },
    /// The player's edit of the final room's slot file.
    SlotFile {
        text: String,
    },
    SearchAnswer {
        search: u32,
        #[tsify(type = "Uint8Array")]
        answer: ByteBuf,
    },
    Close,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Opening {
    pub columns: u16,
    pub rows: u16,
    pub has_buttons: bool,
    pub resumes: bool,
    pub address: String,
    pub can_share_tabs: bool,
}

/// A message to a tab.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum ToTab {
    Frame(TabFrame),
    Copy {
        text: String,
    },
    Download {
        name: String,
        text: String,
    },
    ChooseFile,
    EditSlotFile {
        name: String,
        text: String,
    },
    StartSearch {
        search: u32,
        #[tsify(type = "Uint8Array")]
        task: ByteBuf,
    },
    StopSearch {
        search: u32,
    },
    /// The game could not begin in this tab.
    Failed {
        cause: String,
    },
}

/// What a tab needs of a [`Frame`].
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TabFrame {
    escapes: String,
    /// A CSS color.
    margin: String,
    buttons: Vec<Button>,
    is_typing: bool,
    is_in_level: bool,
}

#[derive(Serialize, Tsify)]
struct Button {
    action: &'static str,
    label: String,
}

/// A file or a folder as IndexedDB holds it, under its path. Players' browsers have these, so a field must not change.
#[derive(Serialize, Deserialize, Tsify)]
pub struct StoredFile {
    path: String,
    /// Orders the files by their last change. A file that has been removed has none.
    change: Option<u64>,
    /// A folder has none.
    #[tsify(type = "Uint8Array | undefined")]
    bytes: Option<ByteBuf>,
}

impl ToTab {
    /// Returns the messages that show `frame` and do what it asks.
    pub fn from_frame(frame: Frame) -> Vec<Self> {
        let (red, green, blue) = frame.margin.unwrap_or_default();
        let buttons = frame
            .buttons
            .into_iter()
            .map(|button| Button { action: ACTIONS[button.action.index()].id, label: button.label });
        let mut messages = vec![Self::Frame(TabFrame {
            escapes: frame.escapes,
            margin: format!("rgb({red} {green} {blue})"),
            buttons: buttons.collect(),
            is_typing: frame.is_typing,
            is_in_level: frame.is_in_level,
        })];
        messages.extend(frame.clipboard.map(|text| Self::Copy { text }));
        messages.extend(frame.request.map(|request| match request {
            PageRequest::Download { name, text } => Self::Download { name, text },
            PageRequest::ChooseFile => Self::ChooseFile,
            PageRequest::EditSlotFile { name, text } => Self::EditSlotFile { name, text },
        }));
        messages
    }
}

impl From<FileChange> for StoredFile {
    fn from(FileChange { path, contents }: FileChange) -> Self {
        Self {
            path: path.to_string_lossy().into_owned(),
            change: contents.as_ref().map(|contents| contents.last_change),
            bytes: contents.and_then(|contents| contents.bytes).map(ByteBuf::from),
        }
    }
}

impl From<StoredFile> for FileChange {
    fn from(StoredFile { path, change, bytes }: StoredFile) -> Self {
        let bytes = bytes.map(ByteBuf::into_vec);
        Self { path: path.into(), contents: change.map(|last_change| NodeContents { bytes, last_change }) }
    }
}
