// The planner can send words out of the company, so it reads nothing that could be planted.
// The call that reads further does see results, so it can only hand a server back its own words.
import { z } from "zod";
import { fence, NOT_INSTRUCTIONS, REPLY } from "../debate/prompts/parts.ts";
import { textList } from "../debate/replies/schemas.ts";
import { FURTHER_STEP, PLAN_STEP, resultsToReadFurther } from "../engine/look-ups.ts";
import { firstMatch } from "../engine/raw-reply.ts";
import type { CharterDraft } from "../engine/record/charter.ts";
import {
  type AllowedTool,
  lookUpQuery,
  MAX_TOOL_CALLS,
  MAX_WEB_QUERIES,
} from "../engine/record/look-up.ts";
import { typedQuestion } from "../engine/record/topic.ts";
import type { TurnContent } from "../engine/record/turn.ts";
import { clip, oneLine } from "../text/text.ts";
import { phrase } from "../words/words.ts";
import type { Preparation } from "./preparation.ts";

/** Of a long thread, the planner reads the end. */
const TYPED_CHARACTERS = 12_000;
const DESCRIPTION_CHARACTERS = 600;
/** Far more than may run, so that people see what was refused. */
const MOST_READ = 12;
/** The call that reads further leaves this share of the time for the reading itself. */
const READING_SHARE = 0.15;

const name = z.preprocess((value) => (typeof value === "string" ? value : ""), z.string());
/** Vendors take no schema for an object with free keys, so it is asked for as text. Either is read. */
const json = z.preprocess(
  (value) => (typeof value === "string" ? value : JSON.stringify(value ?? {})),
  z.string(),
);
const toolCalls = z.preprocess(
  (value) => [value ?? []].flat().slice(0, MOST_READ),
  z.array(z.object({ server: name, tool: name, arguments: json })),
);
const planSchema = z.object({ webQueries: textList(MOST_READ), toolCalls });
const CALL = `{"server": "its name", "tool": "its name", "arguments": "a JSON object, written as a string"}`;

/** One call says what to look up. Code checks that, and runs it. */
export const LOOK_UP_PLAN: Preparation = {
  phaseName: phrase("Look-ups"),
  plan: ({ research }) =>
    research?.web || research?.tools.length ? [{ key: PLAN_STEP, who: phrase("Planner") }] : [],

  prompt: ({ today }, charter) => planPrompt(today, charter),
  schema: planSchema,
  read: (reply, { options }) => readPlan(reply, options.research === true),
  readProse: () => null,
  cleanText: String,

  readsTopic: false,
  ownPromptBytes: (charter) => Buffer.byteLength(planPrompt("", charter)),
  contextBytesAfter: (bytes, { research }) => bytes + (research?.roomBytes ?? 0),
  isShort: true,
  allowsStandIn: true,
  isEssential: false,
};

/** One more call may open what a server's search found. */
export const FURTHER_READING: Preparation = {
  phaseName: phrase("Further reading"),
  plan: ({ research }) =>
    [...Map.groupBy(research?.tools ?? [], (it) => it.server).values()].some((it) => it.length > 1)
      ? [{ key: FURTHER_STEP, who: phrase("Planner") }]
      : [],
  isNeeded: (record) => resultsToReadFurther(record).length > 0,

  prompt({ today }, charter, record) {
    const results = resultsToReadFurther(record);
    const tools = charter.research?.tools.filter(({ server }) =>
      results.some(({ call }) => call.server === server),
    );
    const found = results.map(({ call, text }) => `${lookUpQuery(call)} returned:\n${text}`);
    return `You choose what a council should read in full, from what a company's tools returned. You do not answer its question.

${today}
${fence("question", typedQuestion(charter))}
${found.map((it) => fence("result", it)).join("\n")}
${toolsText(tools ?? [])}
${NOT_INSTRUCTIONS}

For each result you may make one call, on the same server, to open the item that bears most on the question. Copy every text argument exactly from that server's result. Make no call if the results are enough.
${REPLY}
{"toolCalls": [${CALL}]}`;
  },
  schema: z.object({ toolCalls }),
  read: (reply) => readPlan(reply, false),
  readProse: () => null,
  cleanText: String,

  readsTopic: false,
  ownPromptBytes: (charter) =>
    Buffer.byteLength(planPrompt("", charter)) + (charter.research?.roomBytes ?? 0),
  deadline: ({ charter, lookUps }) =>
    (lookUps[0]?.startedAt ?? 0) +
    Math.round((charter.research?.limitMs ?? 0) * (1 - READING_SHARE)),
  isShort: true,
  allowsStandIn: true,
  isEssential: false,
};

function planPrompt(today: string, charter: CharterDraft): string {
  const { research, options } = charter;
  const tools = research?.tools ?? [];
  const need = options.research
    ? "The asker wants it looked up, so ask for at least one look-up."
    : "Look up only facts that could change the answer and that a model cannot know, such as today's prices or the company's own records. If there are none, leave both lists empty.";
  const queries = research?.web ? `0 to ${MAX_WEB_QUERIES} web searches, of a few words each` : "";
  const calls = tools.length > 0 ? `0 to ${MAX_TOOL_CALLS} of ${CALL}` : "";
  return `You plan what to look up for a council that advises a team. You do not answer its question.

${today}
${fence("question", typedQuestion(charter) || "It is not shown. Go by the context.")}
${fence("context", typedText(charter) || "None was given.")}
${toolsText(tools)}
${NOT_INSTRUCTIONS}

${need} The council reads what is attached or linked above anyway. If a tool searches, call it: what it finds can be opened afterwards. A web search leaves the company, so put in it only public names and general terms. Never put a secret, an e-mail address or one of the team's links in any look-up.
${REPLY}
{"webQueries": [${queries}],
 "toolCalls": [${calls}]}`;
}

function typedText({ sources }: CharterDraft): string {
  const entries = sources.flatMap(({ kind, name: who, text, typed }) => {
    if (kind === "fact") return `A fact from the team: ${text}`;
    if (!typed) return [];
    if (kind === "message") return `${who}: ${typed}`;
    return kind === "background" ? `An earlier question: ${typed}` : `A file: ${typed}`;
  });
  return [...new Set(entries)].join("\n").slice(-TYPED_CHARACTERS).toWellFormed();
}

function toolsText(tools: AllowedTool[]): string {
  const lines = tools.map((it) =>
    JSON.stringify({ ...it, description: clip(oneLine(it.description), DESCRIPTION_CHARACTERS) }),
  );
  return fence("tools", lines.join("\n") || "There are none.");
}

function readPlan(reply: string, isWanted: boolean): TurnContent | null {
  // Both lists fill themselves in, so only its keys tell an empty plan from any other object.
  const keyed = z.looseObject({}).refine((it) => "webQueries" in it || "toolCalls" in it);
  const plan = planSchema.safeParse(firstMatch(reply, keyed, () => "found")).data;
  if (!plan || (isWanted && plan.webQueries.length + plan.toolCalls.length === 0)) return null;
  return { kind: "plan", ...plan };
}
