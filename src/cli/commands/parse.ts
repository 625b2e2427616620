import { createInterface } from "node:readline";
import { z } from "zod";
import { UsageError } from "../../lib/errors.ts";
import type { Config } from "../../config/config.ts";
import type { Utterance } from "../../intent/intent.ts";
import { parse } from "../../intent/parse.ts";
import { intentJson } from "../intent-json.ts";
import { seatVocabulary } from "../../chat/context.ts";
import { printJson } from "../output.ts";
import { readConfig } from "../read-config.ts";

const EXAMPLE = '{"text": "convene a council: lease or buy?", "addressed": false}';

const utterance = z.object({
  text: z.string(),
  addressed: z.boolean().default(false),
  inCouncilThread: z.boolean().default(false),
});

export async function parseCommand({ model }: { model?: boolean }): Promise<void> {
  const config = readConfig();
  if (model) return printReadings(config);
  for await (const it of readUtterances())
    printJson(intentJson(parse(it, seatVocabulary(config)).intent));
}

async function printReadings(config: Config): Promise<void> {
  // Without --model, the command needs neither the record nor a provider's library.
  const { Foreground } = await import("../foreground.ts");
  const { readUtterance } = await import("../read-utterance.ts");
  await Foreground.run(config, async ({ service }) => {
    for await (const it of readUtterances()) {
      const { intent, others, ...rest } = await readUtterance(service, it);
      printJson({ ...intentJson(intent), ...rest, others: others.map(intentJson) });
    }
  });
}

async function* readUtterances(): AsyncGenerator<Utterance> {
  let number = 0;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    number++;
    // Trimming also removes a byte order mark.
    const json = line.trim();
    if (json !== "") yield readLine(json, number);
  }
}

function readLine(json: string, number: number): Utterance {
  try {
    return utterance.parse(JSON.parse(json));
  } catch (cause) {
    const [issue] = cause instanceof z.ZodError ? cause.issues : [];
    const why = issue ? [...issue.path, issue.message].join(": ") : "it is not JSON";
    process.stdin.destroy();
    throw new UsageError(`Line ${number}: ${why}. Write one object a line, such as ${EXAMPLE}`, {
      cause,
    });
  }
}
