import { configFor } from "../config/channels.ts";
import type { Config } from "../config/config.ts";
import type { AllowList } from "../config/policy-file.ts";
import { channelKey, homeChannel, type Person, type Place } from "../engine/record/place.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import { Refusal } from "../lib/errors.ts";
import type { Actor, RecordService } from "./service.ts";
import { openIfDue } from "./seal.ts";
import { t } from "../words/words.ts";

/** To `convene` is also to steer a council or shape what it reads: whatever can spend money. */
export type Right = "read" | "convene" | "decide";

/** Every action begins here, or at `councilFor`. */
export async function requireRight(
  service: RecordService,
  actor: Actor,
  right: Right,
): Promise<void> {
  if (actor.trusted) return;
  const { place, direct, outsider } = actor;
  const config = requireConfig(service);
  const { access } = configFor(config, place);
  if (!isServed(config, place, direct)) {
    throw new Refusal(
      direct
        ? t(
            "Council is not switched on in direct messages. An admin can change that under access in council.yaml.",
          )
        : t(
            "Council is not switched on here. An admin can change that under access in council.yaml.",
          ),
    );
  }
  if (outsider && !access.outsiders) {
    throw new Refusal(
      t("Council answers only members of the organisation that runs it. Ask one of them."),
    );
  }
  const allowList = right === "read" ? undefined : access[right];
  if (!allowList || (await isIn(actor, allowList)) || (await isIn(actor, access.admins))) return;
  throw new Refusal(
    right === "decide"
      ? t(
          "You are not among those who may record decisions here. An admin can add you to access.decide in council.yaml.",
        )
      : t(
          "You are not among those who may convene councils here. An admin can add you to access.convene in council.yaml.",
        ),
  );
}

/** An id can come from a client, so a council beyond the actor's reach is as good as absent. */
export async function councilFor(
  service: RecordService,
  actor: Actor,
  id: string,
  right: Right | "asker or admin",
): Promise<CouncilRecord> {
  await requireRight(service, actor, right === "asker or admin" ? "read" : right);
  const { councils } = service.store;
  const record = await (actor.reach === "every channel" ? councils.load(id) : councils.find(id));
  if (!record || !reaches(actor, record.charter.place))
    throw new Refusal(t("There is no such council in this channel."));
  if (right === "asker or admin") await requireAskerOrAdmin(service, actor, record);
  return openIfDue(service.store, record);
}

export function reaches(actor: Actor, place: Place): boolean {
  const { reach } = actor;
  if (typeof reach === "object") return reach.channels.includes(place.channel);
  return reach === "every channel" || isOwnChannel(actor, place);
}

export function isOwnChannel(actor: Actor, place: Place): boolean {
  return channelKey(place) === channelKey(actor.place);
}

/** Whether their reading may go beyond their channel, to the open ones that `mayRead` allows. */
export function readsOpenChannels({ config }: RecordService, actor: Actor): boolean {
  const { reach, outsider, place } = actor;
  const isOn = config?.searchOpenChannels ?? false;
  return isOn && reach === "own channel" && !outsider && place.workspace !== "";
}

/** The one rule for every search and list. It gives no right to act: that is `councilFor`. */
export async function mayRead(
  service: RecordService,
  actor: Actor,
  place: Place,
): Promise<boolean> {
  if (reaches(actor, place)) return true;
  return (
    readsOpenChannels(service, actor) &&
    place.platform === actor.place.platform &&
    place.workspace === actor.place.workspace &&
    homeChannel(place) === place.channel &&
    isServed(requireConfig(service), place, false) &&
    actor.canRead({ ...place, thread: null })
  );
}

export function isServed({ access }: Config, place: Place, direct: boolean): boolean {
  if (direct && place.platform === "discord") return access.discordDirectMessages;
  return (
    (access.workspaces?.includes(place.workspace) ?? true) &&
    (access.channels?.includes(homeChannel(place)) ?? true)
  );
}

async function requireAskerOrAdmin(
  service: RecordService,
  actor: Actor,
  { charter: { asker } }: CouncilRecord,
): Promise<void> {
  if (await isAmongOrAdmin(service, actor, [asker])) return;
  throw new Refusal(t("Only {asker}, who asked, or an admin can do that.", { asker: asker.name }));
}

export async function isAmongOrAdmin(
  service: RecordService,
  actor: Actor,
  people: Person[],
): Promise<boolean> {
  if (actor.trusted || people.some(({ id }) => id === actor.person.id)) return true;
  return isIn(actor, configFor(requireConfig(service), actor.place).access.admins);
}

function requireConfig({ config }: RecordService): Config {
  if (!config) throw new Error("Without the settings, only a trusted actor can be served.");
  return config;
}

export async function isIn(actor: Actor, allowList: AllowList | undefined): Promise<boolean> {
  if (!allowList) return false;
  const { people, groups } = allowList;
  return people.includes(actor.person.id) || (groups.length > 0 && actor.isInGroup(groups));
}
