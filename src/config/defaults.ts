import { z } from "zod";
import { FLOWS, flowRules } from "../engine/flows.ts";
import { MAX_ROUNDS } from "../engine/record/options.ts";
import { toLensId } from "./lenses.ts";
import { name } from "./schema-parts.ts";
import { parseYaml } from "./yaml.ts";

/** What a council gets where its asker is silent, overall and in a channel. */
export const defaults = {
  panel: name.optional().describe("The named panel of a council that asks for no seats."),
  flow: z.enum(FLOWS).optional().describe("The flow of a council that asks for none."),
  rounds: z
    .int()
    .min(1)
    .max(MAX_ROUNDS)
    .optional()
    .describe("The rounds of a council that asks for no number and no other flow."),
};

const level = z.object(defaults);
export type Defaults = z.infer<typeof level>;

/** The overall defaults of a YAML file. Its channels' are checked too, against the panels that exist. */
export function readDefaults(path: string, text: string, panels: string[]): Defaults {
  const checked = level.superRefine(({ panel, flow }, context) => {
    const report = (message: string): void =>
      context.addIssue({ code: "custom", path: ["panel"], message });
    if (panel === undefined) return;
    if (!panels.includes(toLensId(panel)))
      report(`names no panel. Add it under panels, or use one of ${panels.join(", ")}`);
    else if (flowRules(flow).hasGroups)
      report(`does not go with flow: ${flow}, which has its own two groups. Remove one of them`);
  });
  const file = checked.safeExtend({ channels: z.record(z.string(), checked).optional() });
  const { panel, flow, rounds } = parseYaml(path, text, file);
  return { panel, flow, rounds };
}

/** A channel's own panel sets aside an overall flow that takes none. */
export function channelDefaults(overall: Defaults, own: Defaults): Defaults {
  const inheritedFlow = own.panel && flowRules(overall.flow).hasGroups ? undefined : overall.flow;
  return {
    panel: own.panel ?? overall.panel,
    flow: own.flow ?? inheritedFlow,
    rounds: own.rounds ?? overall.rounds,
  };
}
