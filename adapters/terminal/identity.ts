import { randomUUID } from "node:crypto";
import { userInfo } from "node:os";
import type { Person, Place } from "../../src/council/record/place.ts";

/** Each run of the command is a thread of its own, in the one channel that a terminal is. */
export const TERMINAL: Place = {
  platform: "terminal",
  workspace: "",
  channel: "terminal",
  thread: randomUUID(),
};

export function operator(): Person {
  const { username } = userInfo();
  return { id: username, name: username };
}
