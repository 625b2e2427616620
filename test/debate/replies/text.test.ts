import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { z } from "zod";
import { withoutReasoning } from "../../../src/engine/raw-reply.ts";
import { anonymiser } from "../../../src/debate/prompts/anonymise.ts";
import { openDisputes, followUpContext } from "../../../src/debate/follow-up.ts";
import { readProseOpening } from "../../../src/debate/replies/read-prose.ts";
import { readOpening } from "../../../src/debate/replies/read-json.ts";
import * as schemas from "../../../src/debate/replies/schemas.ts";
import { computeVerdict } from "../../../src/debate/verdict/verdict.ts";
import { convene, opening, sample } from "../../support/council.ts";
import { thirdPartyDir } from "../../support/third-party.ts";

const CLEAN = JSON.stringify(opening("skeptic"));

test.for([
  `\`\`\`json\n${CLEAN}\n\`\`\``,
  `Sure! Here it is: ${CLEAN} Hope that helps.`,
  CLEAN.replace(/}$/, ",}"),
  CLEAN.replaceAll('"', "'"),
  CLEAN.replace('"stepAside":null', '"stepAside":"None"'),
  `\uFEFF${CLEAN}`,
  `<think>Perhaps {"position": "No."}</think>\n${CLEAN}`,
  `<THINKING>a</THINKING><thought>b</thought>${CLEAN}`,
  `The opening tag was in the template.</think>${CLEAN}`,
  `${CLEAN}<think>Never closed`,
])("an untidy reply reads as the clean one, case %#", (reply) => {
  expect(readOpening(withoutReasoning(reply))).toEqual(readOpening(CLEAN));
  expect(readOpening(CLEAN).opening.bottomLine).toBe("Opening position 2.");
});

test.for(["%", "Here:\n```json\n%\n```", "<think>Hm.</think>%"])(
  "a think tag that a seat talks about stays in %j",
  (form) => {
    const answer = "Strip <think> and </think> tags.";
    const reply = form.replace("%", JSON.stringify(opening("skeptic", { answer })));
    expect(readOpening(withoutReasoning(reply)).opening.answer).toBe(answer);
  },
);

test.skipIf(!thirdPartyDir)(
  "long Markdown from four vendors is kept whole, under a plain first sentence",
  () => {
    const lines = readFileSync(`${thirdPartyDir}/prose-answers/answers.jsonl`, "utf8").trim();
    const answers = lines.split("\n").map((line) => JSON.parse(line).response);
    expect(answers).toHaveLength(4);
    for (const answer of answers) {
      expect(readOpening(answer)).toBeNull();
      const { position, lines, answer: kept } = readProseOpening(answer).opening;
      expect(kept).toBe(answer.trim());
      expect(lines.length).toBeGreaterThan(12);
      expect(position).not.toMatch(/\*\*|```|^#|\n/);
    }
  },
);

const anonymise = anonymiser(convene());

test.for([
  ["As Claude, I prefer Postgres.", "I prefer Postgres."],
  ["As the Skeptic, I doubt it.", "I doubt it."],
  ["I'm Gemini 2.5 Pro, and queues are fine.", "Queues are fine."],
  ["As a large language model trained by Google, I doubt it.", "I doubt it."],
  ["From the Visionary's perspective, go big.", "Go big."],
  ["- **Speaking as the Skeptic, wait.**", "- ** wait.**"],
  ["Use Redis. — GPT-5", "Use Redis."],
])("self-identification goes: %s", ([text, expected]) => {
  expect(anonymise(text)).toBe(expected);
});

test.for([
  "Claude costs more than Gemini for this load.",
  "As Claude, GPT and Gemini all cost less now, switch.",
  "It is not as good as Claude, I think.",
  "Pick a vendor such as OpenAI, I suggest.",
])("a vendor that is talked about stays: %s", (text) => {
  expect(anonymise(text)).toBe(text);
});

test.for(["first-release/queue", "first-release/licence", "offer"])(
  "a follow-up to %s gets sides but no lean",
  (name) => {
    const record = sample(name);
    const verdict = computeVerdict(record);
    const disputes = openDisputes(verdict);
    const [dispute] = disputes;

    const { point, sources } = followUpContext(record, dispute);
    const context = sources.map(({ text }) => text).join("\n");
    expect(point).toBe(dispute.point);
    expect(sources.slice(0, -1)).toEqual(record.charter.sources);
    for (const { view } of dispute.sides) expect(context).toContain(view);
    const { lean } = verdict.map;
    for (const withheld of [lean.text, lean.unless, "Pragmatist", "Skeptic", "Visionary"]) {
      expect(context).not.toContain(withheld);
    }
  },
);

function nodesOf(node) {
  const children = [...Object.values(node.properties ?? {}), node.items ?? [], node.anyOf ?? []];
  return [node, ...children.flat().flatMap(nodesOf)];
}

test.for(Object.entries(schemas).filter(([name]) => name.endsWith("Schema")))(
  "%s uses only what every vendor accepts",
  ([, schema]) => {
    const { $schema: _, ...root } = z.toJSONSchema(schema);
    const portable = "type properties required additionalProperties items enum anyOf".split(" ");
    const nodes = nodesOf(root);
    expect(root.type).toBe("object");
    expect(portable).toEqual(expect.arrayContaining([...new Set(nodes.flatMap(Object.keys))]));
    for (const node of nodes.filter(({ type }) => type === "object")) {
      expect(node.required).toEqual(Object.keys(node.properties));
      expect(node.additionalProperties).toBe(false);
    }
    expect(nodes.filter((it) => it.anyOf ?? Array.isArray(it.type)).length).toBeLessThanOrEqual(16);
  },
);
