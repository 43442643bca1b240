//! The game of every tab, on one set of files in memory.

use std::collections::BTreeMap;
use std::rc::Rc;

use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};
use js_sys::{Date, Function};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};
use web_time::Instant;

use super::messages::{Opening, StoredFile, ToGame, ToTab};
use super::searches::Searches;
use crate::clock::Clock;
use crate::job::Jobs;
use crate::play::context::Context;
use crate::policy::{Page, Policy};
use crate::settings::action::ACTIONS;
use crate::store::files::Memory;
use crate::store::{Paths, Store};
use crate::ui::tab::{Tab, TabOptions};

const BROWSER_CLOCK: Clock = Clock { read_time: browser_time, read_zone: browser_zone };

/// Every tab's game. The worker calls [`Self::handle`] with each message, and [`Self::draw`] after that.
#[wasm_bindgen]
pub struct Game {
    files: Memory,
    /// The open tabs, by the ids that the worker has given them.
    tabs: BTreeMap<u32, OpenTab>,
    send: Function,
}

struct OpenTab {
    tab: Tab,
    searches: Searches,
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(
        files: Vec<Ts<StoredFile>>,
        #[wasm_bindgen(unchecked_param_type = "(tab: number, message: ToTab) => void")] send: Function,
    ) -> Result<Self, JsError> {
        let files: Vec<StoredFile> = files.iter().map(Ts::to_rust).collect::<Result<_, _>>()?;
        Ok(Self {
            files: Memory::from_changes(files.into_iter().map(Into::into)),
            tabs: BTreeMap::new(),
            send,
        })
    }

    /// Handles a message from the tab with this id.
    pub fn handle(&mut self, id: u32, message: Ts<ToGame>) -> Result<(), JsError> {
        self.handle_message(id, message.to_rust()?);
        Ok(())
    }

    /// Sends a frame to each tab that needs one. Returns in how many milliseconds to call this again, if at all.
    pub fn draw(&mut self) -> Option<f64> {
        for (&id, OpenTab { tab, searches }) in &mut self.tabs {
            let now = Instant::now();
            if tab.needs_frame(now) {
                send(&self.send, id, ToTab::from_frame(tab.draw(now)));
                tab.after_frame();
                send(&self.send, id, searches.take_messages());
            }
        }

        let now = Instant::now();
        let next_frame =
            |open: &OpenTab| if open.tab.needs_frame(now) { Some(now) } else { open.tab.deadline() };
        let earliest = self.tabs.values().filter_map(next_frame).min()?;
        Some((earliest.saturating_duration_since(now).as_secs_f64() * 1000.0).ceil())
    }

    /// Returns the files that have changed since the last call.
    #[wasm_bindgen(js_name = takeChangedFiles)]
    pub fn take_changed_files(&self) -> Result<Vec<Ts<StoredFile>>, JsError> {
        self.files.take_changes().into_iter().map(|change| Ok(StoredFile::from(change).into_ts()?)).collect()
    }
}

impl Game {
    fn handle_message(&mut self, id: u32, message: ToGame) {
        let now = Instant::now();
        let Some(OpenTab { tab, searches }) = self.tabs.get_mut(&id) else {
            if let ToGame::Open(opening) = message {
                self.open(id, opening);
            }
            return;
        };
        match message {
            ToGame::Open(_) => {}
            ToGame::Input { text } => tab.receive(&text, now),
            ToGame::Button { action } => {
                if let Some(spec) = ACTIONS.iter().find(|spec| spec.id == action) {
                    tab.press_button(spec.action, now);
                }
            }
            ToGame::Resize { columns, rows } => tab.resize(columns, rows),
            ToGame::Link { fragment } => tab.open_link(fragment, now),
            ToGame::File { name, bytes } => tab.open_file(name, bytes.into_vec(), now),
            ToGame::SlotFile { text } => tab.write_slot_file(&text),
            ToGame::SearchAnswer { search, answer } => searches.deliver(search, &answer),
            ToGame::Close => self.close(id),
        }
    }

    fn open(&mut self, id: u32, opening: Opening) {
        let Opening { columns, rows, has_buttons, resumes, address, can_share_tabs } = opening;
        let policy = Policy::on_page(Page { address, can_share_tabs });
        let store = Store::for_play_on(Rc::new(self.files.clone()), Ok(Paths::on_page()), policy);
        let searches = Searches::default();
        let make_context = |wake| {
            let jobs = Jobs::queued(searches.queue.clone(), wake, store.policy.max_search_states);
            Context::with(&store, jobs, BROWSER_CLOCK)
        };

        match Tab::open(make_context, &TabOptions { columns, rows, has_buttons, resumes }, Instant::now()) {
            Ok(tab) => _ = self.tabs.insert(id, OpenTab { tab, searches }),
            Err(error) => send(&self.send, id, vec![ToTab::Failed { cause: error.to_string() }]),
        }
    }

    fn close(&mut self, id: u32) {
        if let Some(open) = self.tabs.remove(&id) {
            open.tab.close();
        }
        // Freeing a window's lock changes no file, so no watcher reports it.
        for open in self.tabs.values() {
            open.tab.wake();
        }
    }
}

fn send(callback: &Function, tab: u32, messages: Vec<ToTab>) {
    for message in messages.iter().flat_map(Tsify::into_ts) {
        let _ = callback.call2(&JsValue::NULL, &tab.into(), &message.into());
    }
}

fn browser_time() -> Timestamp {
    Timestamp::from_millisecond(Date::now() as i64).unwrap_or_default()
}

/// Returns the present offset from UTC, which is all that today's date needs.
fn browser_zone() -> TimeZone {
    let minutes_behind_utc = Date::new_0().get_timezone_offset() as i32;
    TimeZone::fixed(Offset::from_seconds(-minutes_behind_utc * 60).unwrap_or(Offset::UTC))
}
