import { createInterface } from "node:readline";
import { z } from "zod";
import { UsageError } from "../../lib/errors.ts";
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

export async function parseCommand(): Promise<void> {
  const vocabulary = seatVocabulary(readConfig());
  let number = 0;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    number++;
    // Trimming also removes a byte order mark.
    const json = line.trim();
    if (json === "") continue;
    const { intent } = parse(readLine(json, number), vocabulary);
    printJson(intentJson(intent));
  }
}

function readLine(json: string, number: number): z.infer<typeof utterance> {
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
