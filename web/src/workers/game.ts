// Runs the game for every tab, as a SharedWorker. Where there is none, it is one tab's own Worker.

import init, { Game } from "../../generated/salo";
import { announceLife, type FromWorker, holdLock, type ToWorker } from "../messages";
import { fetchWasm } from "../wasm";
import { FileStorage } from "./storage";

type Port = MessagePort | DedicatedWorkerGlobalScope;

/** A tab that is reloaded frees its lock within this time. */
const RELOAD_MS = 500;

const isShared = "onconnect" in self;
const ports = new Map<number, Port>();
let nextTab = 0;
let warning = "";
let isWaitingForOtherTab = false;
let nextFrame: number | undefined;

const storage = new FileStorage(warn);
const alive = announceLife();
const started = start();

function send(tab: number, message: FromWorker): void {
  ports.get(tab)?.postMessage(message);
}

function warn(text: string): void {
  if (text === warning) return;
  warning = text;
  for (const tab of ports.keys()) send(tab, { kind: "warning", text });
}

async function start(): Promise<Game> {
  const [files] = await Promise.all([loadFiles(), init({ module_or_path: fetchWasm() })]);
  return new Game(files, send);
}

/** Waits until no other worker has the files, since two would overwrite each other's. */
async function loadFiles(): ReturnType<FileStorage["load"]> {
  const otherTab = isShared
    ? "Another version of Salo is open in another tab. Close that, and this one begins."
    : "Salo is open in another tab, and this browser cannot join the two. Play there: N opens a second window.";
  const slow = setTimeout(() => {
    isWaitingForOtherTab = true;
    warn(otherTab);
  }, RELOAD_MS);
  const hasLock = await holdLock("salo-files").then(
    () => true,
    () => false,
  );
  clearTimeout(slow);
  isWaitingForOtherTab = false;
  warn("");

  if (hasLock || isShared) return storage.load();
  storage.refuse(isSecureContext ? "site data may be blocked" : "the page is not served over HTTPS");
  return [];
}

/** Lets `change` act on the game. Then draws what has changed, and stores it. */
async function update(change: (game: Game) => void): Promise<void> {
  try {
    const game = await started;
    change(game);
    const delay = game.draw();
    clearTimeout(nextFrame);
    if (delay !== undefined) nextFrame = setTimeout(() => update(() => {}), delay);
    void storage.save(game.takeChangedFiles());
  } catch (error) {
    // After a panic, the game's memory cannot be trusted. What has been stored is whole.
    for (const tab of ports.keys()) send(tab, { kind: "failed", cause: String(error) });
    self.close();
  }
}

function connect(port: Port): void {
  const tab = nextTab++;
  ports.set(tab, port);
  send(tab, { kind: "warning", text: warning });
  void alive.then((message) => message && send(tab, message));

  const receive = (message: ToWorker): void => {
    if (message.kind === "alive") {
      // A tab that crashes or is discarded cannot say so itself.
      void navigator.locks.request(message.lock, () => receive({ kind: "close" }));
      return;
    }
    // Drop keys that are pressed at the blank screen. They would all be played once the other tab has closed.
    if (isWaitingForOtherTab && message.kind === "input") return;
    if (message.kind === "close") ports.delete(tab);
    void update((game) => game.handle(tab, message));
  };
  port.onmessage = (event: MessageEvent<ToWorker>) => receive(event.data);
}

if (isShared) {
  (self as unknown as SharedWorkerGlobalScope).onconnect = (event) => event.ports.forEach(connect);
} else {
  connect(self as DedicatedWorkerGlobalScope);
}
