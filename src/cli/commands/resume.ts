import { text } from "node:stream/consumers";
import { operator } from "../../../adapters/terminal/identity.ts";
import { inert } from "../../../adapters/terminal/render.ts";
import { readText } from "../../config/files.ts";
import { stepToPaste } from "../../council/flow/paste.ts";
import { gatedPhase } from "../../council/flow/steps.ts";
import { taskOf } from "../../council/flow/tasks.ts";
import { Refusal } from "../../lib/errors.ts";
import { inversionRequest } from "../../service/convene/follow-up.ts";
import { paste, proceed } from "../../service/actions/steer.ts";
import { watchToEnd, conveneAndWatch, type WatchOptions } from "../watch.ts";
import { Foreground } from "../foreground.ts";
import { withStore } from "../with-store.ts";
import { print } from "../output.ts";
import { readConfig } from "../read-config.ts";

// The commands that take up a council which already exists.

export interface ResumeOptions extends WatchOptions {
  fact?: string;
}

export interface PasteOptions extends WatchOptions {
  reply?: string;
  model?: string;
}

export function resume(id: string, options: ResumeOptions): Promise<void> {
  return Foreground.run(readConfig(), async (foreground) => {
    const { service } = foreground;
    const record = await service.store.councils.load(id);
    const gate = gatedPhase(record)?.gate;
    if (gate) await proceed(service, id, { gate, by: operator(), fact: options.fact ?? "" });
    else if (options.fact)
      throw new Refusal(`Council ${id} is not paused between phases, so it can take no fact.`);
    else await service.advance(record);
    await watchToEnd(foreground, id, options);
  });
}

export async function pasteCommand(id: string, key: string, options: PasteOptions): Promise<void> {
  if (options.reply === undefined) {
    return withStore(async ({ councils }) => {
      const record = await councils.load(id);
      print(inert(taskOf(record, stepToPaste(record, key)).prompt()));
    });
  }
  const reply = options.reply === "-" ? await text(process.stdin) : readText(options.reply);
  await Foreground.run(readConfig(), async (foreground) => {
    await paste(foreground.service, id, key, {
      by: operator(),
      reply,
      answeredBy: options.model ?? null,
    });
    await watchToEnd(foreground, id, options);
  });
}

export function invertCommand(id: string, options: WatchOptions): Promise<void> {
  return Foreground.run(readConfig(), async (foreground) => {
    const { service } = foreground;
    const request = await inversionRequest(
      service,
      await service.store.councils.load(id),
      operator(),
    );
    await conveneAndWatch(foreground, request, options);
  });
}
