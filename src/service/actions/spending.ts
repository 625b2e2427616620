import { configFor } from "../../config/channels.ts";
import { sumAmounts } from "../../engine/ceiling.ts";
import type { Amount } from "../../engine/record/charter.ts";
import { homeChannel, type Place } from "../../engine/record/place.ts";
import { isIn, requireRight } from "../access.ts";
import type { Actor, Service } from "../service.ts";

export interface Spend extends Amount {
  /** Null on another platform than the actor's, or in the terminal. */
  place: Place | null;
  person: string | null;
}

/** This month's: all for an administrator, one channel's for that channel's own, and null for others. */
export async function readSpending(service: Service, actor: Actor): Promise<Spend[] | null> {
  await requireRight(service, actor, "read");
  const { config, store } = service;
  const seesAll = await isIn(actor, config.access.admins);
  if (!seesAll && !(await isIn(actor, configFor(config, actor.place).access.admins))) return null;
  return (await store.charges.thisMonth()).flatMap((row): Spend[] => {
    const [platform, workspace = "", channel = ""] = row.channel.split(":");
    if (!seesAll && channel !== homeChannel(actor.place)) return [];
    const amount = sumAmounts([row]);
    if (platform !== actor.place.platform) return [{ ...amount, place: null, person: null }];
    return [
      { ...amount, place: { platform, workspace, channel, thread: null }, person: row.person },
    ];
  });
}
