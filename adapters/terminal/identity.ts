import { randomUUID } from "node:crypto";
import { userInfo } from "node:os";
import type { Person, Place } from "../../src/engine/record/place.ts";
import type { Actor, Terms } from "../../src/service/service.ts";

/** Each run of the command is a thread of its own, in the one channel that a terminal is. */
export const TERMINAL: Place = {
  platform: "terminal",
  workspace: "",
  channel: "terminal",
  thread: randomUUID(),
};

/** Whoever runs the command can edit the settings, and watches their council where they are. */
export const TERMINAL_TERMS: Terms = { trusted: true, capped: false, needsPosts: false };

/** A command can name any council, since whoever runs it can read the whole database. */
export function commandActor(name?: string): Actor {
  return {
    ...TERMINAL_TERMS,
    person: name ? personNamed(name) : operator(),
    place: TERMINAL,
    reach: "every channel",
    direct: true,
    outsider: false,
    canRead: async () => false,
    isShared: async () => false,
    isInGroup: async () => false,
  };
}

export function operator(): Person {
  const { username } = userInfo();
  return { id: username, name: username };
}

/** Someone known only by a typed name, which stands in for their id. */
export function personNamed(name: string): Person {
  return { id: name, name };
}
