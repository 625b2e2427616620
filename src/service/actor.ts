import type { Person, Place } from "../council/record/place.ts";

/** What a front end says of everyone who comes through it. */
export interface Terms {
  /** They can edit the settings, so no access rule binds them. */
  trusted: boolean;
  /** The daily cap for one person, and the guard against a repeated question, apply to them. */
  capped: boolean;
  /** Their councils are shown by posts, and start only once one has announced them. */
  needsPosts: boolean;
}

/** Whoever asks the service for something. */
export interface Actor extends Terms {
  person: Person;
  place: Place;
  /** The councils that they can read and act on. A list gives channels' ids. */
  reach: "own channel" | "every channel" | { channels: string[] };
  direct: boolean;
  outsider: boolean;
  /** Whether they are in any of these groups, as council.yaml names them. */
  isInGroup(groups: string[]): Promise<boolean>;
  /** Whether that is an open channel which they can read now, by the platform's own word. */
  canRead(place: Place): Promise<boolean>;
  /** Their own time zone, where the front end knows it. */
  timeZone?(): Promise<string | null>;
}
