import { randomUUID } from "node:crypto";
import { commandActor } from "../../../adapters/terminal/identity.ts";
import { seatVocabulary } from "../../chat/context.ts";
import { parse } from "../../intent/parse.ts";
import { askQuestion } from "../../service/actions/later-work.ts";
import { readCouncil } from "../../service/actions/read.ts";
import { councilToRedo, redoRequest } from "../../service/convene/follow-up.ts";
import { wordsAlone } from "../../service/convene/gather.ts";
import { requireVerdict } from "../../service/change.ts";
import { councilJson } from "../../exports/json.ts";
import { answerView } from "../../messages/answer.ts";
import { summaryView } from "../../messages/summary.ts";
import { listExchanges } from "../../report/presentation/exchanges.ts";
import { Foreground } from "../foreground.ts";
import { printJson } from "../output.ts";
import { readConfig } from "../read-config.ts";
import { conveneAndWatch, fromTerminal, type WatchOptions } from "../watch.ts";
import { withStore } from "../with-store.ts";
import { printCouncilView } from "../council-view.ts";
import { isPasted } from "../../engine/record/model.ts";
import { readMessage } from "../../service/read-message.ts";
import type { Service } from "../../service/service.ts";
import { configFor } from "../../config/channels.ts";

export interface RedoOptions extends WatchOptions {
  fact?: string;
}

export function replyCommand(id: string, text: string, { json }: WatchOptions): Promise<void> {
  const config = readConfig();
  const { intent, isExact } = parse(
    { text, addressed: true, inCouncilThread: true },
    seatVocabulary(config),
  );
  // A program that asks for JSON reads the answer from `questions`, so it gets a model's.
  if (intent.intent === "summary" && !json) return printSummary(id);
  return Foreground.run(config, async (foreground) => {
    const { service } = foreground.runtime;
    const seatId = isExact ? undefined : await seatAsked(service, id, text);
    const input = { idempotencyKey: randomUUID(), text, mentions: [], seatId };
    const step = await askQuestion(service, commandActor(), id, input);
    const record = await foreground.watch(id);
    const exchange = listExchanges(record).find((it) => it.step === step);
    if (!exchange?.response) process.exitCode = 1;
    if (json) printJson(councilJson(record));
    else if (exchange) printCouncilView(record, () => answerView(record, exchange));
  });
}

/** Undefined, so that the referee answers, unless the reader finds that one seat is asked. */
async function seatAsked(service: Service, id: string, text: string): Promise<string | undefined> {
  const council = await readCouncil(service, commandActor(), id);
  const { place, replay, referee } = council.charter;
  // A question that is about to be refused goes to no model.
  if (replay || isPasted(referee) || !configFor(service.config, place).ask) return undefined;
  requireVerdict(council);
  const vocabulary = seatVocabulary(service.config);
  const { reading } = await readMessage(
    service,
    { ...commandActor(), place },
    { text, mentions: [], isInThread: true, council, vocabulary },
  );
  return reading?.intent.intent === "ask" ? reading.intent.seatId : undefined;
}

function printSummary(id: string): Promise<void> {
  return withStore(async (service) => {
    const record = await readCouncil(service, commandActor(), id);
    requireVerdict(record);
    printCouncilView(record, () => summaryView(record));
  });
}

export function redoCommand(id: string, options: RedoOptions): Promise<void> {
  return Foreground.run(readConfig(), async (foreground) => {
    const { service } = foreground;
    const parent = await councilToRedo(service, await readCouncil(service, commandActor(), id));
    const material = wordsAlone(options.fact ?? "");
    const request = await redoRequest(service, commandActor(), parent, {
      material,
      hasThread: false,
    });
    await conveneAndWatch(
      foreground,
      { ...fromTerminal(), place: parent.charter.place, ...request },
      options,
    );
  });
}
