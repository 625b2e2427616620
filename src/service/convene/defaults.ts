import type { Config } from "../../config/config.ts";
import { toLensId } from "../../config/lenses.ts";
import { splitSeat } from "../../config/panels.ts";
import { GROUPS, DEFAULT_FLOW, flowRules } from "../../engine/flows.ts";
import type { Options } from "../../engine/record/options.ts";
import type { ConveneRequest } from "./request.ts";

/** Fills in what a person left unsaid. A default that conflicts with what they said is left out. */
export function withDefaults(
  asked: Options,
  { defaults, panels }: Pick<Config, "defaults" | "panels">,
  parent: ConveneRequest["parent"],
): Options {
  // A redo or an inversion repeats its parent. A follow-up keeps the panel, and is blind.
  if (parent && parent.relation !== "follow-up") return asked;
  const flow =
    asked.flow ?? (parent || !takesFlow(asked, defaults.flow) ? undefined : defaults.flow);
  const isUsualFlow = (flow ?? DEFAULT_FLOW) === (defaults.flow ?? DEFAULT_FLOW);
  const rounds = asked.rounds ?? (isUsualFlow ? defaults.rounds : undefined);

  const { panel } = defaults;
  const seats = panels.get(toLensId(panel ?? ""))?.seats ?? [];
  const hasPasteSeat = seats.some((seat) => splitSeat(seat).casting?.toLowerCase() === "paste");
  const takesPanel =
    !parent &&
    !flowRules(flow).hasGroups &&
    !asksForSeats(asked) &&
    !(asked.sealed && hasPasteSeat);
  return {
    ...asked,
    ...(flow && { flow }),
    ...(rounds !== undefined && { rounds }),
    ...(panel && takesPanel && { seats: [panel] }),
  };
}

function asksForSeats({ seats = [], panelSize, vendors }: Options): boolean {
  return seats.length > 0 || panelSize !== undefined || vendors === true;
}

function takesFlow(asked: Options, flow: Options["flow"]): boolean {
  if (flowRules(flow).isSteered) return !asked.sealed;
  if (!flowRules(flow).hasGroups) return true;
  const isGroup = (seat: string): boolean =>
    GROUPS.some(({ id }) => id === toLensId(splitSeat(seat).name));
  return !asksForSeats({ ...asked, seats: asked.seats?.filter((seat) => !isGroup(seat)) });
}
