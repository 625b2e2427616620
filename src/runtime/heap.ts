import { setFlagsFromString } from "node:v8";

/** The flags that V8 takes while running. `npm start` and the image also bound the young generation. */
export function keepHeapSmall(): void {
  // On a machine with memory to spare, V8 lets garbage grow to several times what is alive.
  setFlagsFromString("--heap-growing-percent=25");
  // Optimising undici's HTTP parser takes 25 MB, which the process often keeps, for little gain.
  setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");
}
