// One tab of the page. It joins a terminal to the game worker, and does what only a document can.
// `src/web/mod.rs` explains how the parts fit together.

import type { TabFrame } from "../generated/salo";
import { Buttons } from "./buttons";
import { connect } from "./connection";
import * as elements from "./elements";
import { chooseFile, copy, download, listenForFiles, showText } from "./files";
import { announceLife, type FromWorker, type ToWorker } from "./messages";
import { Searches } from "./searches";

/** The warning that stays for as long as it is true. Any other covers it only until the next key. */
let lastingWarning = "";
let hasFailed = false;

// xterm.js is large, so it is loaded only now, while the worker loads the game.
const [{ port, isShared }, { openTerminal }] = await Promise.all([
  connect(receive),
  import("./terminal"),
]).catch((error) => {
  fail("a part of it could not be loaded");
  throw error;
});

const hasButtons = matchMedia("(pointer: coarse)").matches;
elements.buttons.hidden = !hasButtons;
const terminal = openTerminal(elements.screen);
const buttons =
  hasButtons && terminal.textarea
    ? new Buttons(terminal.textarea, (action) => send({ kind: "button", action }))
    : undefined;
const searches = new Searches(send, (cause) => showWarning(`A search has failed (${cause}).`));

// The tests and the benchmark read the screen through this.
Object.assign(window, { terminal });

function send(message: ToWorker): void {
  port.postMessage(message);
}

/** Shows `text` in the bar above the game, or hides the bar if `text` is empty. */
function showWarning(text: string): void {
  elements.warning.textContent = text;
  elements.warning.hidden = text === "";
  elements.warning.className = "shown";
}

function setLastingWarning(text: string): void {
  lastingWarning = text;
  showWarning(text);
}

function fail(cause: string): void {
  hasFailed = true;
  setLastingWarning(`Salo has stopped (${cause}). Reload the page to go on.`);
}

function draw(frame: TabFrame): void {
  terminal.write(frame.escapes);
  document.body.style.background = frame.margin;
  buttons?.update(frame);
  // A reload keeps the state, and so comes back to the level. A link is taken out, or a reload would open it again.
  if (history.state?.isInLevel !== frame.isInLevel || location.hash) {
    history.replaceState({ isInLevel: frame.isInLevel }, "", location.pathname + location.search);
  }
}

function receive(message: FromWorker): unknown {
  switch (message.kind) {
    case "frame":
      return draw(message);
    case "copy":
      return copy(message.text);
    case "download":
      return download(message.name, message.text);
    case "chooseFile":
      return chooseFile();
    case "editSlotFile":
      return showText(message.name, message.text, (text) => send({ kind: "slotFile", text }));
    case "startSearch":
      return searches.start(message.search, message.task);
    case "stopSearch":
      return searches.stop(message.search);
    case "warning":
      return setLastingWarning(message.text);
    case "failed":
      return fail(message.cause);
    case "alive":
      // A phone may end the worker while the tab is in the background.
      return navigator.locks.request(message.lock, { mode: "shared" }, () => hasFailed || location.reload());
  }
}

function openLink(address: string): void {
  const fragment = new URL(address).hash.slice(1);
  if (fragment) send({ kind: "link", fragment });
}

send({
  kind: "open",
  columns: terminal.cols,
  rows: terminal.rows,
  hasButtons,
  resumes: history.state?.isInLevel === true && !location.hash,
  address: location.origin + location.pathname,
  canShareTabs: isShared,
});
openLink(location.href);
void announceLife().then((message) => message && send(message));

// Load the searches' code before it is needed, but late enough not to slow the first frame.
setTimeout(() => searches.load(), 2000);
terminal.onData((text) => send({ kind: "input", text }));
terminal.onKey(() => showWarning(lastingWarning));
terminal.onResize(({ cols, rows }) => send({ kind: "resize", columns: cols, rows }));
listenForFiles(send, showWarning);
addEventListener("hashchange", (event) => openLink(event.newURL));
addEventListener("pagehide", () => send({ kind: "close" }));
// The Back button can restore a page whose game has been closed.
addEventListener("pageshow", (event) => event.persisted && location.reload());
// A click on the margin must not take the keys from the game.
addEventListener("click", () => elements.dialog.open || terminal.focus());
// Unless it is asked, a browser may delete the game when it is short of space.
addEventListener(hasButtons ? "click" : "keydown", () => navigator.storage?.persist?.(), {
  once: true,
  capture: true,
});
