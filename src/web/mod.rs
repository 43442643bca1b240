//! The game as WebAssembly, for the web page. This is to a browser what `cli` is to a shell.
//!
//! The page's TypeScript is in `web/src`, and runs in three kinds of thread:
//!
//! ```text
//! a tab            xterm.js, the buttons, and whatever else needs the document.
//! the game worker  One for all tabs. Its `Game` runs a `ui::tab::Tab` for each, on one set of files in memory.
//!                  It copies those files to IndexedDB as they change.
//! a search worker  Runs one background job of one tab, and is ended when that job is dropped.
//! ```
//!
//! | File | Job |
//! | --- | --- |
//! | `game.rs` | The `Game`, which the game worker calls. |
//! | `messages.rs` | What a tab and the game say to each other. Their TypeScript types are made from it. |
//! | `searches.rs` | Turns jobs and their answers into bytes, and runs them in a search worker. |

mod game;
mod messages;
mod searches;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(message: &str);
}

/// Without this hook, the browser's console would say of a panic only that it was "unreachable".
#[wasm_bindgen(start)]
fn log_panics() {
    std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
}
