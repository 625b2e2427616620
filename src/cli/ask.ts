import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import { operator, TERMINAL } from "../../adapters/terminal/here.ts";
import { render } from "../../adapters/terminal/render.ts";
import { readText } from "../config/files.ts";
import type { CouncilRecord } from "../council/record.ts";
import { statusOf } from "../council/steps.ts";
import { messageOf, UsageError } from "../errors.ts";
import { choosePanel } from "../models/panel.ts";
import { convene, type Origin, requireQuestion } from "../service/convene.ts";
import { conveneDemo } from "../service/demo.ts";
import type { Service } from "../service/service.ts";
import { cardView } from "../views/card.ts";
import { councilJson } from "../views/json.ts";
import { Foreground } from "./foreground.ts";
import { print, printJson, readConfig, remark } from "./setup.ts";

export interface AskOptions {
  context?: string;
  yes?: true;
  json?: true;
}

export async function ask(question: string, options: AskOptions): Promise<void> {
  if (!question.trim()) {
    throw new UsageError(
      'The question is empty. Give one, as in: council ask "Should we build or buy?"',
    );
  }
  requireQuestion(question);
  const context = options.context ? readText(options.context) : "";
  const sources = options.context ? [`Read ${basename(options.context)}`] : [];
  await Foreground.run(readConfig(), async (foreground) => {
    const { service } = foreground;
    await requireModels(service);
    const petition = { ...fromTerminal(), question, context, sources, aliases: [], parent: null };
    const { charter } = await convene(service, petition);
    report(await foreground.watch(charter.id), options.json);
  });
}

export async function demo(): Promise<void> {
  await Foreground.run(readConfig(), playDemo);
}

export async function playDemo(foreground: Foreground): Promise<void> {
  const { charter } = await conveneDemo(foreground.service, fromTerminal());
  report(await foreground.watch(charter.id));
}

/** Having no model is a matter of configuration here, where the one who asks can put it right. */
export async function requireModels(service: Service): Promise<void> {
  const catalog = await service.catalog();
  try {
    choosePanel(catalog, 1);
  } catch (error) {
    throw new UsageError(messageOf(error), { cause: error });
  }
  for (const problem of catalog.problems) remark(problem);
}

function report(record: CouncilRecord, asJson = false): void {
  const { id } = record.charter;
  const status = statusOf(record);
  if (status !== "finished") process.exitCode = 1;
  if (asJson) return printJson(councilJson(record));
  if (status !== "stopped") print(render(cardView(record), process.stdout));
  if (status === "finished") remark(`\nNext: council decide ${id} · council show ${id}`);
}

function fromTerminal(): Origin {
  return { source: randomUUID(), asker: operator(), place: TERMINAL };
}
