// Fetches the Rust game's code.

import wasmUrl from "../generated/salo_bg.wasm?url";

/** Returns bytes, because a browser compiles a response only if the server knows the type of a `.wasm` file. */
export async function fetchWasm(): Promise<ArrayBuffer> {
  const response = await fetch(wasmUrl);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${response.url}`);
  return response.arrayBuffer();
}
