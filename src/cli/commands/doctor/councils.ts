import { flowRules } from "../../../engine/flows.ts";
import { TERMINAL } from "../../../../adapters/terminal/identity.ts";
import { configFor } from "../../../config/channels.ts";
import type { Config } from "../../../config/config.ts";
import { splitSeat } from "../../../config/panels.ts";
import { isPriced, withCeiling } from "../../../engine/ceiling.ts";
import type { Charter } from "../../../engine/record/charter.ts";
import { COMMAND } from "../../../lib/package.ts";
import { type Catalog, discoverModels, modelName } from "../../../models/catalog.ts";
import { allowedCatalog } from "../../../service/convene/allowed-providers.ts";
import { seatPanel } from "../../../service/convene/seating/seating.ts";
import { plural } from "../../../text/text.ts";
import { examine, fail, type Finding, ok } from "./finding.ts";

const TOPIC = { question: "Should we build this ourselves or buy it?", context: "" };

type Cap = [setting: string, allowed: number | undefined, needed: number];

/** Seats a council everywhere that the settings differ, and calls no model. */
export async function checkCouncils(config: Config): Promise<Finding[]> {
  const catalog = await discoverModels(config);
  if (catalog.models.length === 0) {
    const fix =
      config.providers.length > 0 ? "Fix a provider above" : `Add a key with ${COMMAND} init`;
    return [fail("Default council", `There is no model to seat. ${fix}.`)];
  }
  const cast = [...config.panels].filter(([, { seats }]) =>
    seats.some((seat) => splitSeat(seat).casting?.includes("/")),
  );
  const findings = await Promise.all([
    examine("Default council", () => {
      const charter = defaultCouncil(catalog, config);
      const seats = charter.seats.map(({ model }) => modelName(model)).join(", ");
      return [
        ok("Default council", `${seats}, with ${modelName(charter.referee)} as referee`),
        checkBudget("Budget", charter, capsOn(charter, config)),
      ];
    }),
    ...cast.map(([name]) =>
      examine(`Panel ${name}`, () => {
        seatPanel(catalog, config, { seats: [name] }, TOPIC);
        return [ok(`Panel ${name}`, "can be seated")];
      }),
    ),
    ...[...config.channels.keys()].map((id) =>
      examine(`Channel ${id}`, () => [checkChannel(catalog, config, id)]),
    ),
  ]);
  return findings.flat();
}

function checkChannel(catalog: Catalog, config: Config, channel: string): Finding {
  const subject = `Channel ${channel}`;
  const own = configFor(config, { channel });
  const allowed = allowedCatalog(catalog, own);
  if (allowed.models.length === 0) {
    if (own.allowedProviders?.includes("paste")) return ok(subject, "paste-in councils only");
    return fail(
      subject,
      `Its providers (${own.allowedProviders?.join(", ")}) leave no model. Set one of them up, list one of its models, or allow another provider.`,
    );
  }
  const charter = defaultCouncil(allowed, own);
  return checkBudget(subject, charter, [
    ...capsOn(charter, own),
    ["its own budget.perDayUsd", own.channelBudget.perDayUsd, charter.ceiling.usd],
    ["its own budget.perMonthUsd", own.channelBudget.perMonthUsd, charter.ceiling.usd],
  ]);
}

function capsOn(charter: Charter, { budget }: Config): Cap[] {
  const { usd, calls, tokens } = charter.ceiling;
  const periods = ["perCouncil", "perDay", "perMonth"] as const;
  return [
    ["budget.councilsPerPersonPerDay", budget.councilsPerPersonPerDay, 1],
    ...periods.map((period): Cap => [`budget.${period}Usd`, budget[`${period}Usd`], usd]),
    ...(isPriced(charter) ? [] : periods).flatMap((period): Cap[] => [
      [`budget.unpriced.${period}.calls`, budget.unpriced[period].calls, calls],
      [`budget.unpriced.${period}.tokens`, budget.unpriced[period].tokens, tokens],
    ]),
  ];
}

function checkBudget(subject: string, charter: Charter, caps: Cap[]): Finding {
  const { usd, calls, tokens } = charter.ceiling;
  const ceiling = isPriced(charter)
    ? `$${usd.toFixed(2)}`
    : `${plural(calls, "call")} and ${tokens} tokens, on models not all priced`;
  const raises = caps
    .filter(([, allowed = Infinity, needed]) => needed > allowed)
    .map(([setting, , needed]) => `${setting} to ${needed}`);
  if (raises.length === 0) return ok(subject, `a default council fits, at most ${ceiling}`);
  return fail(
    subject,
    `A default council does not fit: it reserves ${ceiling}. Raise ${raises.join(" and ")} or more, or choose cheaper models.`,
  );
}

/** A short question with the team's notes, and nothing else asked for. */
function defaultCouncil(catalog: Catalog, config: Config): Charter {
  const { seats, referee, standIns, tier, effort, replyTokens } = seatPanel(
    catalog,
    config,
    {},
    TOPIC,
  );
  return withCeiling({
    id: "",
    question: TOPIC.question,
    sources: config.notes.map((it) => ({ kind: "note", link: null, ...it })),
    asker: { id: "", name: "" },
    place: TERMINAL,
    needsPosts: false,
    aliases: [],
    unread: [],
    remarks: [],
    warnings: [],
    parent: null,
    precedent: null,
    options: {},
    summaryWords: null,
    flow: "parallel",
    rounds: flowRules().defaultRounds,
    verdict: "lean",
    grounders: false,
    seats,
    referee,
    standIns,
    tier,
    seed: 0,
    roundMs: 0,
    effort,
    replyTokens,
    replay: false,
  });
}
