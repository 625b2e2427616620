import type { Config } from "../../../config/config.ts";
import type { Charter } from "../../../engine/record/charter.ts";
import { isPasted, PASTED } from "../../../engine/record/model.ts";
import type { Options, Tier } from "../../../engine/record/options.ts";
import type { Catalog } from "../../../models/catalog.ts";
import { choosePanel, type Casting, type Panel, type PanelRequest } from "../../../models/panel.ts";
import { familyKey } from "../../../models/preference.ts";
import { readCasting, requireCasting } from "./casting.ts";
import { nameSeats } from "./names.ts";
import { drawRoster } from "./roster.ts";
import { type Thinking, thinkingAt, chooseTier, type WeighedTopic } from "./tier.ts";
import { phrase, type Phrase } from "../../../words/words.ts";

export type Seating = Pick<Charter, "seats" | "referee" | "standIns" | "tier"> &
  Thinking & {
    /** A few words each, for the status line. */
    remarks: Phrase[];
    /** What the named panel tells its seats. Mostly empty. */
    context: string;
  };

/** Turns what a person asked for into seats and models, or refuses with what is allowed. */
export function seatPanel(
  catalog: Catalog,
  config: Config,
  options: Options,
  topic: WeighedTopic,
): Seating {
  const families = options.paste ? null : new Set(catalog.models.map(familyKey)).size;
  const { parts, remarks, context } = drawRoster(config, options, families);
  const { tier, remarks: picked } = chooseTier(config, options, topic);
  const cast = (written: string | null): Casting | null => {
    if (written !== null) requireCasting(written);
    if (options.paste) return PASTED;
    return written === null ? null : readCasting(catalog, config.maxTier, written);
  };

  // Neighbours get different models, so the seats of one lens are cast side by side.
  const order = [...Map.groupBy(parts, ({ lens }) => lens).values()].flat();
  const castings = order.map(({ casting }) => cast(casting));
  const referee = cast(options.referee?.trim() ?? null);
  const wanted = { tier, maxTier: config.maxTier, castings, referee };
  const panel = choosePanel(catalog, parts.length, wanted);
  const seats = nameSeats(
    parts.map((part) => ({ lens: part.lens, model: panel.seats[order.indexOf(part)] ?? PASTED })),
  );

  const tiers = castings.map((casting) => casting ?? tier).filter(isTier);
  const seatedTier = tiers.includes(tier) || new Set(tiers).size > 1 ? tier : (tiers[0] ?? null);
  return {
    ...panel,
    seats,
    tier: seatedTier,
    // Models that were named reason as hard as those of the tier would have.
    ...thinkingAt(seatedTier ?? tier, config),
    remarks: [
      ...(castings.includes(null) ? picked : []),
      ...idleTiers(catalog, wanted, panel),
      ...remarks,
    ],
    context,
  };
}

function isTier(casting: Casting | null): casting is Tier {
  return typeof casting === "string";
}

/** A remark for each tier that was asked for and gave the same panel as medium would. */
function idleTiers(catalog: Catalog, wanted: Required<PanelRequest>, panel: Panel): Phrase[] {
  const { tier, castings, referee } = wanted;
  if ([...panel.seats, panel.referee].every(isPasted)) return [];
  const asked = [...castings.map((casting) => casting ?? tier), referee];
  return (["light", "heavy"] as const)
    .filter((idle) => {
      if (!asked.includes(idle)) return false;
      const swap = (casting: Casting | null): Casting | null =>
        casting === idle ? "medium" : casting;
      const usual = choosePanel(catalog, castings.length, {
        ...wanted,
        tier: tier === idle ? "medium" : tier,
        castings: castings.map(swap),
        referee: swap(referee),
      });
      const isSame = usual.seats.every((model, seat) => model === panel.seats[seat]);
      return isSame && usual.referee === panel.referee;
    })
    .map((idle) =>
      phrase(
        "The {tier, select, light {light} other {heavy}} tier has no models of its own: these are the nearest",
        { tier: idle },
      ),
    );
}
