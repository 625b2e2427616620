import type { Place } from "../engine/record/place.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import { channelIdIn, type Located, type Scope } from "../store/scope.ts";
import { mayRead, reaches, readsOpenChannels, requireRight } from "./access.ts";
import type { Actor, RecordService } from "./service.ts";

/** Who will see the answer. A whole channel is shown only its own councils. */
export type Audience = "actor" | "channel";

/** Runs a query over the channels that may be read, and no others. Only its first `count` rows are wanted. */
export type Within = <Row extends Located>(
  query: (scope: Scope) => Promise<Row[]>,
  count: number,
) => Promise<Row[]>;

export interface Found {
  records: CouncilRecord[];
  /** Older councils are still to be indexed, so some may be missing. */
  isPartial: boolean;
}

interface Reader {
  within: Within;
  allows: (place: Place) => Promise<boolean>;
}

/** Every search and list begins here. A reader serves one request, since who may read a channel can change. */
export async function readableBy(
  service: RecordService,
  actor: Actor,
  audience: Audience = "actor",
): Promise<Reader> {
  await requireRight(service, actor, "read");
  if (audience === "channel" || !readsOpenChannels(service, actor)) {
    return {
      within: (query) => query(reachableScope(actor)),
      allows: async (place) => reaches(actor, place),
    };
  }
  // Only a channel with a match is checked, so an error here would betray the match.
  const allows = (place: Place): Promise<boolean> =>
    mayRead(service, actor, place).catch(() => false);
  return { within: withinWorkspace(actor.place, allows), allows };
}

/**
 * The platform limits how often it is asked, so it is asked only about the channels of the first rows.
 * The query is then run again without those that it refused, so that they take no readable council's place.
 */
function withinWorkspace(workspaceOf: Place, allows: Reader["allows"]): Within {
  const answers = new Map<string, boolean>();
  return async (query, count) => {
    for (let checked = count; ; checked *= 2) {
      const except = [...answers.keys()].filter((key) => !answers.get(key));
      const rows = await query({ workspaceOf, except });
      const keys = new Set(rows.slice(0, checked).map(({ channel }) => channel));
      await Promise.all(
        [...keys.difference(answers)].map(async (key) =>
          answers.set(key, await allows({ ...workspaceOf, channel: channelIdIn(key) })),
        ),
      );
      const wanted = rows.slice(0, count);
      if (wanted.every(({ channel }) => answers.get(channel))) return wanted;
    }
  };
}

function reachableScope({ reach, place }: Actor): Scope {
  if (typeof reach === "object") return reach;
  return reach === "every channel" ? null : place;
}
