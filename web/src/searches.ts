// Runs this tab's searches, each in a worker of its own. The game worker cannot: a SharedWorker may start no others.

import type { ToWorker } from "./messages";
import { fetchWasm } from "./wasm";
import SearchWorker from "./workers/search?worker&inline";

/** A worker never gives memory back, so it is used again only if it has taken less than this. */
const MAX_IDLE_BYTES = 32 << 20;

export class Searches {
  private readonly running = new Map<number, Worker>();
  private idle: Worker | undefined;
  private module: Promise<WebAssembly.Module> | undefined;

  constructor(
    private readonly send: (message: ToWorker) => void,
    private readonly fail: (cause: string) => void,
  ) {}

  /** Loads the code, once. After that, searches work even if the server is gone or has a newer version. */
  load(): Promise<WebAssembly.Module> {
    this.module ??= fetchWasm().then((bytes) => WebAssembly.compile(bytes));
    return this.module;
  }

  start(search: number, task: Uint8Array): void {
    const worker = this.idle ?? new SearchWorker();
    this.idle = undefined;
    this.running.set(search, worker);
    worker.onerror = (error) => this.fail(error.message);
    worker.onmessage = ({ data }: MessageEvent<Uint8Array | number>) => {
      if (typeof data === "number") this.finish(search, data);
      else this.send({ kind: "searchAnswer", search, answer: data });
    };
    this.load().then(
      (module) => worker.postMessage({ module, task }),
      (error) => this.fail(String(error)),
    );
  }

  stop(search: number): void {
    this.running.get(search)?.terminate();
    this.running.delete(search);
  }

  private finish(search: number, memoryBytes: number): void {
    if (!this.idle && memoryBytes < MAX_IDLE_BYTES) {
      this.idle = this.running.get(search);
      this.running.delete(search);
    }
    this.stop(search);
  }
}
