import { setFlagsFromString } from "node:v8";

/**
 * On a machine with memory to spare, V8 lets garbage grow to several times what is alive. For a bot
 * that runs beside other things, these trade a little collecting for a third less memory.
 */
export function keepHeapSmall(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=100");
}
