import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline/promises";
import { operator, TERMINAL, commandActor } from "../../adapters/terminal/identity.ts";
import { TerminalSession } from "../../adapters/terminal/session.ts";
import { stepsToPaste } from "../engine/paste.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import { isSealed } from "../engine/seal.ts";
import { pausedPhase, councilStatus } from "../engine/steps.ts";
import { COMMAND } from "../lib/package.ts";
import { Refusal } from "../lib/errors.ts";
import { NeedsConfirmation } from "../service/convene/budget.ts";
import { convene } from "../service/convene/convene.ts";
import type { Origin, ConveneRequest } from "../service/convene/request.ts";
import { InboundHandler } from "../chat/inbound.ts";
import { proceed } from "../service/actions/steer.ts";
import { currentView } from "../messages/posts.ts";
import { councilJson } from "../exports/json.ts";
import { wholeAnswer } from "../messages/all-answers.ts";
import { statusView } from "../messages/status.ts";
import { presentCouncil } from "../report/presentation/presentation.ts";
import type { Foreground } from "./foreground.ts";
import { print, printJson, printView, remark } from "./output.ts";
import { councilLanguage } from "../debate/language.ts";
import { printCouncilView } from "./council-view.ts";
import { inLanguage } from "../words/words.ts";

export interface WatchOptions {
  yes?: true;
  json?: true;
}

export function fromTerminal(): Origin {
  return { idempotencyKey: randomUUID(), asker: operator(), place: TERMINAL };
}

/** `--yes` answers the question about cost. It lifts no cap. */
export async function conveneAndWatch(
  foreground: Foreground,
  request: ConveneRequest,
  options: WatchOptions,
): Promise<CouncilRecord> {
  const { service } = foreground;
  const { charter } = await convene(service, commandActor(), request).catch(
    async (error: unknown) => {
      if (!(error instanceof NeedsConfirmation)) throw error;
      if (options.yes || (await askYesOrNo(`${error.message} Convene it?`)))
        return convene(service, commandActor(), error.request);
      throw new Refusal(`${error.message} Add --yes to convene it.`);
    },
  );
  if (charter.needsPosts) remark("It starts once the running bot has announced it in its thread.");
  return watchToEnd(foreground, charter.id, options);
}

export async function askYesOrNo(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  using reader = createInterface({ input: process.stdin, output: process.stderr });
  return /^y/i.test(await reader.question(`${question} [y/N] `));
}

/** Stays with a council until it ends, or waits for a person who is not at the keyboard. */
export async function watchToEnd(
  foreground: Foreground,
  id: string,
  { yes, json }: WatchOptions,
): Promise<CouncilRecord> {
  let record = await foreground.watch(id);
  while (councilStatus(record) === "waiting") {
    const pause = pausedPhase(record)?.pause;
    if (pause && yes) await proceed(foreground.service, commandActor(), id, pause);
    else if (json || !process.stdin.isTTY || !(await offerButtons(foreground, record))) break;
    record = await foreground.watch(id);
  }
  const status = councilStatus(record);
  if (status === "failed" || record.stop) process.exitCode = 1;
  if (json) printJson(councilJson(record));
  else printEnding(record);
  return record;
}

/** False once the person has left. */
async function offerButtons({ service }: Foreground, record: CouncilRecord): Promise<boolean> {
  const session = new TerminalSession();
  const handler = new InboundHandler(service, session.chat);
  try {
    const status = inLanguage(councilLanguage(record), () => statusView(record));
    session.show({ ...status, sections: [] });
    while ((await service.store.councils.load(record.charter.id)).revision === record.revision) {
      if (!(await session.converse(handler))) return false;
    }
    return true;
  } finally {
    session.close();
  }
}

function printEnding(record: CouncilRecord): void {
  const { id, verdict } = record.charter;
  const status = councilStatus(record);
  if (status === "waiting") return remark(`\n${nextCommands(record).join("\n")}`);
  if (record.stop) return remark(`Council ${id} was ${status}, so it has no verdict.`);
  printCouncilView(record, () => currentView(record));
  if (isSealed(record))
    return remark(`\nNext: ${COMMAND} view ${id} "YOUR VIEW" · ${COMMAND} open ${id}`);
  if (status !== "finished") return;
  if (verdict === "none") inLanguage(councilLanguage(record), () => printOtherAnswers(record));
  remark(`\nNext: ${COMMAND} decide ${id} · ${COMMAND} show ${id}`);
}

/** With no referee to choose, the reader gets every answer. The card has shown its own. */
function printOtherAnswers(record: CouncilRecord): void {
  const shown = presentCouncil(record);
  const others = shown.verdict.answers.filter((it) => it !== shown.verdict.best);
  if (others.length === 0) return;
  print("");
  printView({ sections: others.flatMap((it) => wholeAnswer(shown, it)) });
}

function nextCommands(record: CouncilRecord): string[] {
  const { id } = record.charter;
  if (pausedPhase(record)) return [`To open the next phase: ${COMMAND} resume ${id} [--fact TEXT]`];
  return [
    "For each of these, the command prints the prompt. Add --reply FILE to hand in the reply.",
    ...stepsToPaste(record).map(({ key }) => `  ${COMMAND} paste ${id} ${key}`),
  ];
}
