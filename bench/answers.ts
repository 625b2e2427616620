// Usage: node bench/answers.ts FOLDER
// Runs the threads in answers.json through the product's own prompts, with replies from files, so
// that any model can play. Each run writes the prompts that are due, as FOLDER/STEP/ID.prompt.txt,
// and reads the ID.reply.txt beside each. Run it again after each batch, until it prints the scores.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fitsSlack } from "../adapters/slack/render.ts";
import { threadCardView } from "../src/report/card/card.ts";
import { run } from "../test/support/council.ts";
import { conveneOn } from "../test/support/threads.ts";

const CASES = JSON.parse(readFileSync(new URL("answers.json", import.meta.url), "utf8"));
const folder = process.argv[2];

/** Writes the prompt, and gives its reply if there is one yet. */
function exchange(step, id, prompt) {
  const path = join(folder, step, id);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.prompt.txt`, prompt);
  return existsSync(`${path}.reply.txt`) ? readFileSync(`${path}.reply.txt`, "utf8").trim() : null;
}

/** Null until every step has its reply. A reply that needs a repair stops the run. */
function council(thread) {
  let waitingIn = Infinity;
  const record = run(conveneOn(thread), ({ step, call }) => {
    if (step.round > waitingIn || (step.round === waitingIn && call.number > 1)) return "";
    if (call.number > 1)
      throw new Error(`${step.key}/${thread.id} has a reply that cannot be used.`);
    const reply = exchange(step.key, thread.id, call.prompt);
    if (reply === null) waitingIn = step.round;
    return reply ?? "";
  });
  return waitingIn === Infinity ? record : null;
}

function threadText({ thread, files = [] as { name: string; text: string }[] }) {
  const attached = files.map(({ name, text }) => `Attached, ${name}:\n${text}`);
  return ["Today is Thursday 31 December 2026.", thread, ...attached].join("\n\n");
}

/** As Markdown, which is how the plain answer is written. */
function cardText(record) {
  const spanText = ({ text, bold, code }) => (code ? `\`${text}\`` : bold ? `**${text}**` : text);
  const lineText = ({ text, spans, style, number, depth = 0 }) => {
    if (style === "code") return `\`\`\`\n${text}\n\`\`\``;
    const marker = { bullet: number ? `${number}. ` : "- ", quote: "> " }[style] ?? "";
    const words = spans?.map(spanText).join("") ?? text;
    return (
      "  ".repeat(depth) + marker + (style === "quote" ? words.replaceAll("\n", "\n> ") : words)
    );
  };
  const sections = threadCardView(record, fitsSlack).sections.map(({ heading, lines, quiet }) => {
    const text = [...(heading ? [`**${heading}**`] : []), ...lines.map(lineText)].join("\n");
    return quiet ? `<small>${text}</small>` : text;
  });
  return sections.join("\n\n");
}

function judgePrompt(thread, [first, second]) {
  return `A team asked its chat bot for advice. Two replies follow.

<thread>
${threadText(thread)}
</thread>
<reply number="1">
${first}
</reply>
<reply number="2">
${second}
</reply>

A good answer holds these:
${thread.good.map((item, index) => `${index + 1}. ${item}`).join("\n")}

Say which items each reply holds in substance. Then say which reply the person who asked would rather have got, all things considered: right, complete, easy to act on and quick to read. Give a reply no credit for saying that it was checked.
Reply with one JSON object and nothing else:
{"holds": [[item numbers in reply 1], [item numbers in reply 2]], "why": "two sentences", "prefers": 1 or 2}`;
}

/** What a person waits for with one camp: the longest opening, the longest critique and the referee. */
function charactersAwaited({ attempts }) {
  const longest = (prefix) =>
    Math.max(
      ...attempts.filter(({ step }) => step.startsWith(prefix)).map((it) => it.result.raw.length),
    );
  return longest("r1") + longest("r2") + longest("referee");
}

function score(thread, index) {
  const assistant = `You are a team's assistant in its chat, which shows Markdown but no headings or tables. Answer the last message.\n\n${threadText(thread)}`;
  const [plain, record] = [exchange("plain", thread.id, assistant), council(thread)];
  if (!plain || !record) return [];
  // The card is first in every other pair.
  const place = index % 2;
  const pair = place === 0 ? [cardText(record), plain] : [plain, cardText(record)];
  const reply = exchange("judge", thread.id, judgePrompt(thread, pair));
  if (!reply) return [];
  const { holds, prefers } = JSON.parse(reply);
  return {
    id: thread.id,
    items: thread.good.length,
    card: holds[place].length,
    plain: holds[1 - place].length,
    prefersCard: Number(prefers === place + 1),
    isSplit: Number(record.turns.at(-1).map !== null),
    awaited: charactersAwaited(record),
    plainLength: plain.length,
  };
}

const rows = CASES.flatMap(score);
if (rows.length < CASES.length) console.log(`Prompts in ${folder} are waiting for replies.`);
else {
  const sum = (name, list = rows) => list.reduce((total, row) => total + row[name], 0);
  const oneCamp = rows.filter(({ isSplit }) => !isSplit);
  console.table(rows);
  console.log(`Items of ${sum("items")}: card ${sum("card")}, plain answer ${sum("plain")}.`);
  console.log(`The card was preferred in ${sum("prefersCard")} of ${rows.length}.`);
  const ratio = sum("awaited", oneCamp) / sum("plainLength", oneCamp);
  console.log(`With one camp, the output awaited is ${ratio.toFixed(2)} times a plain answer's.`);
}
