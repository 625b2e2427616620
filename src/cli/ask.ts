import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import { operator, TERMINAL } from "../../adapters/terminal/here.ts";
import type { Config } from "../config/config.ts";
import { readProse } from "../config/files.ts";
import type { Options } from "../council/options.ts";
import { messageOf, Refusal, UsageError } from "../errors.ts";
import { parse } from "../intent/parse.ts";
import { choosePanel } from "../models/panel.ts";
import { requireQuestion } from "../service/limits.ts";
import type { Origin } from "../service/petition.ts";
import { conveneDemo } from "../service/demo.ts";
import { linksIn, named } from "../service/material.ts";
import { seatPanel } from "../service/seating.ts";
import type { Service } from "../service/service.ts";
import { vocabularyOf } from "../service/vocabulary.ts";
import { attend, conveneAttended, type AttendOptions } from "./attend.ts";
import { Foreground } from "./foreground.ts";
import { readConfig, remark } from "./setup.ts";

export type AskOptions = AttendOptions &
  Pick<Options, "flow" | "rounds" | "tier" | "seats" | "verdict" | "referee" | "paste"> & {
    panel?: number | "all";
    /** Commander sets it unless `--no-grounders` is given. */
    grounders: boolean;
    context?: string;
  };

export async function ask(text: string, flags: AskOptions): Promise<void> {
  if (!text.trim()) {
    throw new UsageError(
      'The question is empty. Give one, as in: council ask "Should we build or buy?"',
    );
  }
  requireQuestion(text);
  const config = readConfig();
  const { question, options: worded } = understand(text, config);
  const options = { ...worded, ...optionsIn(flags) };
  const context = flags.context ? readProse(flags.context) : "";
  const sources = [
    ...named("Read", flags.context ? [basename(flags.context)] : []),
    ...named("Not read:", linksIn(question)),
  ];

  await Foreground.run(config, async (foreground) => {
    const { service } = foreground;
    const catalog = await service.catalog();
    asUsage(() => seatPanel(catalog, config, options, { question, context }));
    for (const problem of catalog.problems) remark(problem);
    const petition = {
      ...fromTerminal(),
      question,
      context,
      sources,
      options,
      aliases: [],
      parent: null,
    };
    await conveneAttended(foreground, petition, flags);
  });
}

export async function demo(): Promise<void> {
  await Foreground.run(readConfig(), playDemo);
}

export async function playDemo(foreground: Foreground): Promise<void> {
  const { charter } = await conveneDemo(foreground.service, fromTerminal());
  await attend(foreground, charter.id, {});
}

export async function requireModels(service: Service): Promise<void> {
  const catalog = await service.catalog();
  choosePanel(catalog, 1);
  for (const problem of catalog.problems) remark(problem);
}

/** The command is the request, so words that ask for nothing in particular are the question. */
function understand(text: string, config: Config): { question: string; options: Options } {
  const intent = parse({ text, addressed: true, inCouncilThread: false }, vocabularyOf(config));
  if (intent.intent === "invalid") throw new UsageError(intent.problem);
  const isWorded =
    intent.intent === "convene" ||
    (intent.intent === "offer" && Object.keys(intent.options).length > 0);
  return isWorded ? intent : { question: text, options: {} };
}

function optionsIn({
  flow,
  rounds,
  tier,
  seats,
  verdict,
  referee,
  paste,
  panel,
  grounders,
}: AskOptions): Options {
  const options = { flow, rounds, tier, seats, verdict, referee, paste, panelSize: panel };
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return { ...Object.fromEntries(given), ...(!grounders && { grounders: false }) };
}

/** A panel that cannot be seated is a matter of usage here, where the asker can put it right. */
function asUsage(check: () => unknown): void {
  try {
    check();
  } catch (error) {
    throw error instanceof Refusal ? new UsageError(messageOf(error), { cause: error }) : error;
  }
}

function fromTerminal(): Origin {
  return { source: randomUUID(), asker: operator(), place: TERMINAL };
}
