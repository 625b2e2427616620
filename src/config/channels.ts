import { homeChannel, type Place } from "../engine/record/place.ts";
import type { Config } from "./config.ts";
import { channelDefaults } from "./defaults.ts";
import { isAbove } from "./schema-parts.ts";

/** The settings as they stand in one channel. Its own caps by day and month are `channelBudget`. */
export type ChannelConfig = Config & {
  /** Null allows every provider. */
  allowedProviders: string[] | null;
  channelBudget: { perDayUsd?: number | undefined; perMonthUsd?: number | undefined };
};

export function configFor(config: Config, place: Pick<Place, "channel">): ChannelConfig {
  const own = config.channels.get(homeChannel(place)) ?? {};
  const {
    perCouncilUsd = config.budget.perCouncilUsd,
    confirmAboveUsd = config.budget.confirmAboveUsd,
    ...channelBudget
  } = own.budget ?? {};
  const { tier = config.tier, maxTier = config.maxTier } = own;
  return {
    ...config,
    tier: tier !== "auto" && isAbove(tier, maxTier) ? maxTier : tier,
    maxTier,
    defaults: channelDefaults(config.defaults, own),
    timeZone: own.timeZone ?? config.timeZone,
    language: own.language ?? config.language,
    ask: own.ask ?? config.ask,
    sealHours: own.sealHours ?? config.sealHours,
    nudgeDays: own.nudgeDays ?? config.nudgeDays,
    documents: own.documents ?? config.documents,
    images: own.images ?? config.images,
    links: own.links ?? config.links,
    retentionDays: own.retentionDays ?? config.retentionDays,
    budget: { ...config.budget, perCouncilUsd, confirmAboveUsd },
    access: { ...config.access, ...own.access },
    allowedProviders: own.providers ?? null,
    channelBudget,
  };
}
