import { text } from "node:stream/consumers";
import { commandActor } from "../../../adapters/terminal/identity.ts";
import { inert } from "../../../adapters/terminal/render.ts";
import { readText } from "../../config/files.ts";
import { stepToPaste } from "../../engine/paste.ts";
import { pausedPhase } from "../../engine/steps.ts";
import { taskForStep } from "../../debate/tasks.ts";
import { Refusal } from "../../lib/errors.ts";
import { inversionRequest } from "../../service/convene/follow-up.ts";
import { paste, proceed } from "../../service/actions/steer.ts";
import { watchToEnd, conveneAndWatch, type WatchOptions } from "../watch.ts";
import { Foreground } from "../foreground.ts";
import { withStore } from "../with-store.ts";
import { print } from "../output.ts";
import { readConfig } from "../read-config.ts";
import { readCouncil } from "../../service/actions/read.ts";

// The commands that take up a council which already exists.

export interface ResumeOptions extends WatchOptions {
  fact?: string;
}

export interface PasteOptions extends WatchOptions {
  reply?: string;
  model?: string;
}

export function resumeCommand(id: string, options: ResumeOptions): Promise<void> {
  return Foreground.run(readConfig(), async (foreground) => {
    const { service } = foreground;
    const record = await readCouncil(service, commandActor(), id);
    const pause = pausedPhase(record)?.pause;
    if (pause) await proceed(service, commandActor(), id, pause, options.fact);
    else if (options.fact)
      throw new Refusal(`Council ${id} is not paused between phases, so it can take no fact.`);
    else await service.advance(record);
    await watchToEnd(foreground, id, options);
  });
}

export async function pasteCommand(id: string, key: string, options: PasteOptions): Promise<void> {
  if (options.reply === undefined) {
    return withStore(async (service) => {
      const record = await readCouncil(service, commandActor(), id);
      print(inert(taskForStep(record, stepToPaste(record, key)).prompt()));
    });
  }
  const reply = options.reply === "-" ? await text(process.stdin) : readText(options.reply);
  await Foreground.run(readConfig(), async (foreground) => {
    await paste(foreground.service, commandActor(), id, key, {
      reply,
      answeredBy: options.model ?? null,
    });
    await watchToEnd(foreground, id, options);
  });
}

export function invertCommand(id: string, options: WatchOptions): Promise<void> {
  return Foreground.run(readConfig(), async (foreground) => {
    const request = await inversionRequest(foreground.service, commandActor(), id);
    await conveneAndWatch(foreground, request, options);
  });
}
