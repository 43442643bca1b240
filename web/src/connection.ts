// Joins this tab to the game worker.

import type { FromWorker } from "./messages";
import gameUrl from "./workers/game?worker&url";

export type Connection = { port: MessagePort | Worker; isShared: boolean };

export async function connect(receive: (message: FromWorker) => void): Promise<Connection> {
  try {
    return await join(new SharedWorker(gameUrl), receive);
  } catch {
    // The browser has no SharedWorker, or refuses one because the player has blocked site data.
    return await join(new Worker(gameUrl), receive);
  }
}

/** Waits for the worker's first message, which it sends at once. */
function join(worker: SharedWorker | Worker, receive: (message: FromWorker) => void): Promise<Connection> {
  const port = worker instanceof Worker ? worker : worker.port;
  return new Promise((joined, failed) => {
    worker.onerror = failed;
    port.onmessage = (event: MessageEvent<FromWorker>) => {
      joined({ port, isShared: port !== worker });
      receive(event.data);
    };
  });
}
