import { type Expression, sql, type SqlBool } from "kysely";
import { channelKey, type Place } from "../engine/record/place.ts";

/** One channel, several by id, a workspace less some of its channels, or with null the whole record. */
export type Scope =
  | Place
  | { channels: string[] }
  | { workspaceOf: Place; except: string[] }
  | null;

export interface Located {
  id: string;
  /** As `channelKey` gives it. */
  channel: string;
}

/** The channel's own id, out of its `channelKey`. */
export function channelIdIn(key: string): string {
  return key.split(":").at(-1) ?? "";
}

/** A condition on the `councils` table. */
export function isWithin(scope: Scope): Expression<SqlBool> {
  if (!scope) return sql`true`;
  if ("channel" in scope) return sql`channel = ${channelKey(scope)}`;
  if ("channels" in scope) {
    const matches = scope.channels.map((id) => sql`channel like ${`%:${id}`}`);
    return sql`(${sql.join(matches, sql` or `)})`;
  }
  const prefix = channelKey({ ...scope.workspaceOf, channel: "" });
  // PostgreSQL can tell how many rows a `like` leaves. Of a `substr` it assumes next to none.
  return sql`channel like ${`${prefix}%`} and channel not in (${sql.join(["", ...scope.except])})`;
}
