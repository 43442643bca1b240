// The messages between a tab and the game worker. Most are the Rust game's own, from `src/web/messages.rs`.

import type { ToGame, ToTab } from "../generated/salo";

/** The sender holds this Web Lock for as long as it lives. So whoever gets it next knows that the sender is gone. */
type Alive = { kind: "alive"; lock: string };

export type ToWorker = ToGame | Alive;

export type FromWorker = ToTab | Alive | { kind: "warning"; text: string };

/** Takes a Web Lock, and never lets it go. */
export function holdLock(name: string): Promise<void> {
  return new Promise((held, failed) => {
    const holdForever = (): Promise<never> => new Promise(() => held());
    navigator.locks.request(name, holdForever).catch(failed);
  });
}

/** Returns the message that lets others learn of this tab's or worker's end, if the browser allows Web Locks here. */
export async function announceLife(): Promise<Alive | undefined> {
  try {
    const lock = `salo-alive-${crypto.randomUUID()}`;
    await holdLock(lock);
    return { kind: "alive", lock };
  } catch {
    return undefined;
  }
}
