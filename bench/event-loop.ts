// How long one reply or message holds the event loop: node scripts/launch.js bench/event-loop.ts
import { seatVocabulary } from "../src/chat/context.ts";
import { loadConfig } from "../src/config/config.ts";
import { parse } from "../src/intent/parse.ts";
import { maskSecrets } from "../src/service/secrets.ts";
import { beginAttempt, endAttempt } from "../src/engine/attempts.ts";
import { applyEvent } from "../src/engine/record/record.ts";
import { convene } from "../test/support/council.ts";

const fill = (piece, length) => piece.repeat(Math.ceil(length / piece.length)).slice(0, length);
const REPLIES = [
  '{"a": "b" "c',
  '{"claims": ["x", ',
  "{",
  '"',
  "```json {",
  "<think>",
  "</think>x",
  "- *a [b ",
  "> ",
  "Word and word. ",
  "word ",
  "**_",
  "|a|b|\n",
];
const MESSAGES = [
  "convene a council ",
  "should we, or not? ",
  "with 3 rounds, ",
  "a ",
  "sk-",
  "https://a:b@",
  "-----BEGIN EC PRIVATE KEY----- ",
];

async function report(what, piece, work) {
  await work();
  const start = performance.now();
  await work();
  console.log(`${Math.round(performance.now() - start)} ms\t${what} of ${JSON.stringify(piece)}`);
}

/** Both the first attempt and the repair, after which the reply is read as prose. */
function read(raw) {
  const result = { raw, answeredBy: null, usage: null, costUsd: 0, failure: null };
  let record = convene();
  for (const number of [1, 2]) {
    const step = "r1-skeptic";
    for (const event of beginAttempt(record, step, 0).events) record = applyEvent(record, event, 0);
    for (const event of endAttempt(record, { step, number }, result, 0))
      record = applyEvent(record, event, 0);
  }
}

for (const piece of REPLIES)
  await report("two replies", piece, () => read(`${fill(piece, 99_999)}}`));

const vocabulary = seatVocabulary(loadConfig({}, import.meta.dirname));
for (const piece of MESSAGES) {
  const text = `@council ${fill(piece, 32_000)}`;
  await report("parsing a message", piece, () =>
    parse({ text, addressed: true, inCouncilThread: true }, vocabulary),
  );
  await report("masking a message", piece, () => maskSecrets(text));
}
