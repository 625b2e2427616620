import { setFlagsFromString } from "node:v8";

/**
 * On a machine with memory to spare, V8 lets garbage grow to several times what is alive. This bounds
 * the old generation. The young one can be bounded only at launch, as `npm start` and the image do.
 */
export function keepHeapSmall(): void {
  setFlagsFromString("--heap-growing-percent=50");
}
