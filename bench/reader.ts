// Scores the exact grammar and the reader on labelled messages. The configured model is paid for each.
// npm run bench:reader -- FILE.jsonl
import { readFileSync } from "node:fs";
import PQueue from "p-queue";
import { z } from "zod";
import { readConfig } from "../src/cli/read-config.ts";
import { readUtterance, type UtteranceReading } from "../src/cli/read-utterance.ts";
import type { ReaderInput } from "../src/intent/reader.ts";
import { createLog } from "../src/lib/log.ts";
import { Runtime } from "../src/runtime/runtime.ts";

/** This measures how well a model reads, not how fast. */
const READER_MS = 120_000;
const CALLS_AT_ONCE = 4;

const SAMPLE_COUNCIL: ReaderInput["council"] = {
  title: "Kafka or SQS for order events?",
  state: "finished",
  isDecided: false,
  seats: [
    { id: "builder", name: "Claude (Builder)" },
    { id: "critic", name: "GPT (Critic)" },
    { id: "skeptic", name: "Gemini (Skeptic)" },
  ],
  choices: [
    { id: "C1", text: "Use SQS", isShown: true },
    { id: "C2", text: "Use Kafka", isShown: false },
  ],
  disputes: [{ id: "D1", text: "Whether order events will need to be replayed" }],
};

const START_A_COUNCIL = ["convene", "follow-up", "redo", "invert"];
/** A decision is not here, since it only opens a form. */
const PERMANENT = ["view", "remember", "forget-note", "unseal", "cancel"];

const labelledMessage = z.object({
  text: z.string(),
  intent: z.string().transform((it) => (it === "free" ? "none" : it)),
  lang: z.string(),
  addressed: z.boolean(),
  inCouncilThread: z.boolean(),
});

type Result = z.infer<typeof labelledMessage> & { reading: UtteranceReading };

/** A fallback that happens to match the label is not the reader's work. */
function isRight({ intent, reading }: Result): boolean {
  return !reading.failure && reading.intent.intent === intent;
}

function actsUnasked({ intent: label, reading }: Result, intents: string[]): boolean {
  const { intent, sure, failure } = reading;
  const waitsForButton = (!sure && !failure) || ("confirm" in intent && intent.confirm);
  return intents.includes(intent.intent) && intent.intent !== label && !waitsForButton;
}

function printScore(name: string, results: Result[]): void {
  console.log(`${name}: ${results.filter(isRight).length}/${results.length}`);
}

function printResults(results: Result[]): void {
  const count = (holds: (result: Result) => boolean): number => results.filter(holds).length;
  const { english = [], other = [] } = Object.groupBy(results, ({ lang }) =>
    lang === "en" ? "english" : "other",
  );
  printScore("Right", results);
  printScore("English", english);
  printScore("Other languages", other);
  console.log(`Not read: ${count((it) => it.reading.failure !== undefined)}`);
  console.log(`Left to a button: ${count((it) => !it.reading.sure && !it.reading.failure)}`);
  console.log(`Permanent, against the label: ${count((it) => actsUnasked(it, PERMANENT))}`);
  console.log(
    `Paid council, against the label: ${count((it) => actsUnasked(it, START_A_COUNCIL))}`,
  );
  for (const { text, intent, reading } of results.filter((it) => !isRight(it))) {
    const how = reading.failure ?? (reading.sure ? "sure" : "not sure");
    console.log(
      `Miss: ${intent} read as ${reading.intent.intent} (${how}): ${JSON.stringify(text)}`,
    );
  }
}

const [file] = process.argv.slice(2);
if (!file) throw new Error("Name a file of labelled messages: npm run bench:reader -- FILE.jsonl");
const messages = readFileSync(file, "utf8")
  .split("\n")
  .filter((line) => line.trim() !== "")
  .map((line) => labelledMessage.parse(JSON.parse(line)));

const config = readConfig();
const timing = { ...config.timing, readerMs: READER_MS };
const runtime = await Runtime.open({ ...config, timing }, createLog(config.logLevel ?? "error"));
try {
  const results = await new PQueue({ concurrency: CALLS_AT_ONCE }).addAll(
    messages.map((message) => async () => ({
      ...message,
      reading: await readUtterance(runtime.service, message, SAMPLE_COUNCIL),
    })),
  );
  printResults(results);
} finally {
  await runtime.close();
}
