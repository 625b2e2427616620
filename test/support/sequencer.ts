import { BaseSequencer } from "vitest/node";

/** Folders whose tests wait on real processes or a browser, the longest first. */
const SLOW = ["/test/chaos/", "/test/exports/html/", "/test/e2e/", "/test/cli/"];

function rankOf({ moduleId }) {
  const rank = SLOW.findIndex((folder) => moduleId.includes(folder));
  return rank === -1 ? SLOW.length : rank;
}

/** Vitest goes by a file's size until it has timings, and would leave the short fault run to last. */
export class SlowFirst extends BaseSequencer {
  override async sort(files) {
    return (await super.sort(files)).toSorted((a, b) => rankOf(a) - rankOf(b));
  }
}
