//! The interface as a tab of the web page has it.

use std::num::NonZeroU16;
use std::rc::Rc;
use std::time::Instant;

use crate::clock::Clock;
use crate::format::code;
use crate::job::Jobs;
use crate::play::context::Context;
use crate::policy::{Page, Policy};
use crate::settings::action::Action;
use crate::store::files::Memory;
use crate::store::{Paths, Store, built_in};
use crate::ui::tab::{Frame, Tab, TabOptions};

const COLUMNS: NonZeroU16 = NonZeroU16::new(120).unwrap();
const ROWS: NonZeroU16 = NonZeroU16::new(40).unwrap();

/// A tab, and the terminal that its frames go to.
struct Browser {
    tab: Tab,
    terminal: vt100::Parser,
}

impl Browser {
    fn open(can_share_tabs: bool, has_buttons: bool) -> Self {
        let page = Page { address: "https://example.com/salo2-demo/".to_owned(), can_share_tabs };
        let store =
            Store::for_play_on(Rc::new(Memory::default()), Ok(Paths::on_page()), Policy::on_page(page));
        let make_context = |wake| Context::with(&store, Jobs::inline(wake, 100_000), Clock::SYSTEM);
        let options = TabOptions { columns: COLUMNS.get(), rows: ROWS.get(), has_buttons, resumes: false };
        let tab = Tab::open(make_context, &options, Instant::now()).unwrap();
        Self { tab, terminal: vt100::Parser::new(ROWS, COLUMNS, 0) }
    }

    fn follow_link_to(&mut self, id: &str) {
        self.tab.open_link(code::encode(&built_in::find(id).unwrap().level), Instant::now());
    }

    fn drop_file(&mut self, name: &str, bytes: &[u8]) {
        self.tab.open_file(name.to_owned(), bytes.to_vec(), Instant::now());
    }

    fn draw(&mut self) -> Frame {
        let frame = self.tab.draw(Instant::now());
        self.terminal.process(frame.escapes.as_bytes());
        self.tab.after_frame();
        frame
    }

    fn screen(&mut self) -> String {
        self.draw();
        self.terminal.screen().contents()
    }

    #[track_caller]
    fn expect(&mut self, text: &str) {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in:\n{screen}");
    }
}

#[test]
fn no_key_ends_the_game_in_a_tab() {
    let mut browser = Browser::open(true, false);
    assert!(!browser.screen().to_lowercase().contains("quit"));
    for key in ["\x1b", "\x03", "\x1a", "\r"] {
        browser.tab.receive(key, Instant::now());
    }
    browser.expect("1-1 The Door");
}

#[test]
fn another_tab_is_suggested_only_where_it_could_play() {
    let mut browser = Browser::open(true, false);
    browser.follow_link_to("two-buttons");
    browser.expect("needs 2 windows: open this page in another tab, or press N.");

    let mut browser = Browser::open(false, false);
    browser.follow_link_to("two-buttons");
    browser.expect("needs 2 windows: press N.");
}

#[test]
fn a_copied_link_opens_when_it_is_pasted_even_if_the_address_looks_like_a_code() {
    let mut sender = Browser::open(true, false);
    sender.follow_link_to("walls");
    sender.tab.receive("g", Instant::now());
    let link = sender.draw().clipboard.unwrap();
    assert!(link.starts_with("https://example.com/salo2-demo/#salo2-"));

    let mut friend = Browser::open(true, false);
    friend.tab.receive(&format!("\x1b[200~Try {link}!\x1b[201~"), Instant::now());
    friend.expect("0 acts · par 2");
}

#[test]
fn on_a_phone_the_key_row_is_buttons_and_a_question_has_only_its_own() {
    let labels = |frame: Frame| frame.buttons.into_iter().map(|button| button.label).collect::<Vec<_>>();
    let mut browser = Browser::open(true, true);
    browser.follow_link_to("walls");
    assert!(labels(browser.draw()).contains(&"C save".to_owned()));
    assert!(!browser.screen().contains("C save"));

    browser.tab.press_button(Action::Watch, Instant::now());
    assert_eq!(labels(browser.draw()), ["←", "↑", "↓", "→", "Y yes", "Esc no"]);
}

#[test]
fn a_dropped_file_is_progress_by_its_contents_and_its_name_only_chooses_the_error() {
    let progress = include_str!("../../../saves/v1/profiles/default/progress.ron");
    let mut browser = Browser::open(true, false);
    browser.drop_file("renamed.txt", format!("\u{feff}{}", progress.replace('\n', "\r\n")).as_bytes());
    browser.expect("are added to yours");
    browser.drop_file("progress.ron", progress.as_bytes());
    browser.expect("You already have every win");

    browser.drop_file("progress (1).ron", progress.replace("dailies", "days").as_bytes());
    browser.expect("dailies");
    browser.drop_file("levels.zip", b"PK");
    browser.expect("levels.zip: this is an archive");
    browser.drop_file("progress-bar.ron", br#"Salo(format: 2, title: "Bar", map: ["@+"])"#);
    browser.expect("0 acts");
}
