// Runs one search at a time. It sends each answer, and at the end the size that its memory has grown to.

import { initSync, runSearch } from "../../generated/salo";

declare const self: DedicatedWorkerGlobalScope;

self.onmessage = ({ data }: MessageEvent<{ module: WebAssembly.Module; task: Uint8Array }>) => {
  const { memory } = initSync({ module: data.module });
  runSearch(data.task, (answer) => self.postMessage(answer));
  self.postMessage(memory.buffer.byteLength);
};
