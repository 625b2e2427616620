const MB = 2 ** 20;

export const FILE_BYTES = 30 * MB;
export const UNPACKED_BYTES = 200 * MB;
/** For the process that reads one document. */
export const MEMORY_BYTES = 512 * MB;
export const TIME_MS = 30_000;
export const READERS_AT_ONCE = 2;
