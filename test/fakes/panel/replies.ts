// Replies are written from the prompt alone, as a model's are, so they suit any seats and seed.

export const SAID = {
  majority: "Use a Postgres table",
  dissent: "Use Redis queues",
  majorityPlan: "Add the table to the database that the team already runs.",
  dissentPlan: "Set Redis up now, before the load outgrows a table.",
  image: "A graph of lock waits, which peak at 900 ms on Mondays.",
  response: "Because the load is small, and the team knows Postgres.",
  title: "Where to queue jobs",
  agreed: "Jobs must be safe to run twice.",
  majorityClaim: "A table handles this load with room to spare.",
  dissentClaim: "Polling a table will slow the main database.",
  dispute: "Will polling slow the main database?",
  majorityView: "No, the load is small.",
  dissentView: "Yes, once traffic grows.",
  paths: ["Start on a table", "Start on Redis"],
  summary: "The team runs Postgres, and expects little growth.",
  neutral: "Which store suits the job processor?",
  ask: "How many jobs arrive at the peak?",
  inverted: "Surely a Postgres table beats Redis queues here?",
  addition: "Nobody has priced either option.",
  why: "Nobody has measured that.",
  objection: "The peak load is still a guess.",
  advice: "Ship the table this sprint and watch the lock waits.",
};

export interface Script {
  /** The lenses that take the other side. None gives a unanimous council. */
  dissenters?: string[];
}

/** The first kind whose pattern matches writes the reply. A new kind of prompt is a new row. */
const KINDS = [
  { kind: "question", pattern: /^<asked>$/m, write: response },
  { kind: "image", pattern: /^You write down what an image/, write: () => ({ text: SAID.image }) },
  {
    kind: "plan",
    pattern: /^You plan what to look up/,
    write: () => ({ webQueries: [], toolCalls: [] }),
  },
  {
    kind: "further",
    pattern: /^You choose what a council should read/,
    write: () => ({ toolCalls: [] }),
  },
  { kind: "summary", pattern: /^You summarise/, write: () => ({ summary: SAID.summary }) },
  {
    kind: "framing",
    pattern: /^You are the coordinator/,
    write: () => ({ question: SAID.neutral, asks: [SAID.ask] }),
  },
  {
    kind: "inversion",
    pattern: /^You rewrite a question/,
    write: () => ({ question: SAID.inverted }),
  },
  {
    kind: "freethinker",
    pattern: /^You are your group's freethinker/m,
    write: () => ({ notes: SAID.paths }),
  },
  {
    kind: "grounder",
    pattern: /^You are the grounder/,
    write: () => ({ notes: ["Supported.", "Untested."] }),
  },
  { kind: "plain", pattern: /^You are a team's assistant/, write: () => SAID.majority },
  { kind: "judge", pattern: /^You check which points/, write: () => ({ quotes: [null] }) },
  { kind: "referee", pattern: /^You are the referee/, write: ruling },
  { kind: "critique", pattern: /^<your-answer>$/m, write: critique },
  { kind: "opening", pattern: /^"stepAside"/m, write: opening },
];

function rowFor(prompt: string) {
  const row = KINDS.find(({ pattern }) => pattern.test(prompt));
  if (!row) throw new Error(`No reply is scripted for this prompt: ${prompt.slice(0, 200)}`);
  return row;
}

export const kindOf = (prompt: string): string => rowFor(prompt).kind;

export const lensOf = (prompt: string) =>
  /^Your lens: (?:The )?(.+?)\. /m.exec(prompt)?.[1] ?? null;

/** The text inside the first fence with this tag. */
export const fenced = (prompt: string, tag: string): string =>
  new RegExp(`^<${tag}>\\n(.*?)\\n</${tag}>$`, "ms").exec(prompt)?.[1] ?? "";

/** A valid reply, as JSON text. By default the Visionary dissents, and the referee leans away. */
export function replyTo(
  prompt: string,
  { dissenters = ["Visionary", "Divergent group"] }: Script = {},
): string {
  return JSON.stringify(rowFor(prompt).write(prompt, { dissenters }));
}

function opening(prompt, { dissenters }) {
  const dissents = dissenters.includes(lensOf(prompt));
  const [plan, claim] = dissents
    ? [SAID.dissentPlan, SAID.dissentClaim]
    : [SAID.majorityPlan, SAID.majorityClaim];
  return {
    answer: `${plan}\n\n- ${SAID.agreed}\n- ${claim}`,
    bottomLine: dissents ? SAID.dissent : SAID.majority,
    evidence: [],
    assumptions: [dissents ? "Traffic grows tenfold." : "Traffic stays level."],
    risks: ["The forecast could be wrong."],
    unknowns: ["How many jobs arrive at the peak?"],
    wouldChangeMind: "A load test that shows otherwise.",
    confidence: "medium",
    stepAside: null,
  };
}

/** Each entry that has an id, such as `[A2] - Jobs must be safe`, without its bullet or label. */
function entriesIn(text) {
  const entries = text.matchAll(
    /^ *\[([A-Z]\d+)\] (?:- |An addition: |Not posted \(.*?\): )?(.*)$/gm,
  );
  return [...entries].map(([, id, says]) => ({ id, says }));
}

function answersIn(prompt) {
  const answers = prompt.matchAll(/^<answer label="(\w+)">\n(.*?)\n<\/answer>$/gms);
  return [...answers].map(([, letter, text]) => ({ letter, text }));
}

const bottomLineIn = (text) => /^Bottom line: (.*)$/m.exec(text)?.[1];

/** Disputes the other side's reason, and finds every other line right. */
function critique(prompt) {
  const own = fenced(prompt, "your-answer");
  const isWrong = ({ says }) =>
    [SAID.majorityClaim, SAID.dissentClaim].includes(says) && !own.includes(says);
  const reviews = answersIn(prompt).map(({ letter, text }) => ({
    answer: letter,
    sameConclusion: bottomLineIn(text) === bottomLineIn(own),
    right: entriesIn(text).flatMap((it) => (isWrong(it) ? [] : it.id)),
    wrong: entriesIn(text).flatMap((it) => (isWrong(it) ? { line: it.id, why: SAID.why } : [])),
    missed: [SAID.addition],
  }));
  const against = [...fenced(prompt, "disputes").matchAll(/^Against (Y\d+)/gm)];
  return {
    rebuttals: against.map(([, line]) => ({
      line,
      stance: "stand",
      note: "It follows from the load.",
    })),
    reviews,
    backs: "mine",
    objection: reviews.every((it) => it.sameConclusion) ? null : SAID.objection,
    answer: null,
    bottomLine: null,
  };
}

/** Picks the first answer of the majority, and maps the debate if it is asked to. */
function ruling(prompt) {
  const answers = answersIn(prompt);
  const best = answers.find(({ text }) => text.includes(SAID.majorityClaim)) ?? answers[0];
  const add = entriesIn(best.text).find(({ says }) => says === SAID.addition)?.id ?? [];
  const pick = { title: SAID.title, best: best.letter, add: [add].flat() };
  return prompt.includes('\n"crux"') ? { ...map(prompt), ...pick } : pick;
}

function map(prompt) {
  const entries = answersIn(prompt).flatMap(({ text }) => entriesIn(text));
  const citing = (text) => entries.filter(({ says }) => says === text).map(({ id }) => id);
  const [majority, dissent] = [citing(SAID.majorityClaim), citing(SAID.dissentClaim)];
  const camps = [...fenced(prompt, "camps").matchAll(/^(.+?): (.*)$/gm)];
  const leanedTo = camps.find((camp) => camp[2].split(", ").includes(majority[0]?.[0]));
  const sides = [
    { view: SAID.majorityView, assumption: "Traffic stays level.", cites: majority },
    { view: SAID.dissentView, assumption: "Traffic grows tenfold.", cites: dissent },
  ];
  const dispute = { point: SAID.dispute, stakes: "Page speed.", resolver: "A load test.", sides };
  const paths = [
    { name: SAID.paths[0], when: "Traffic stays level.", cites: majority },
    { name: SAID.paths[1], when: "Traffic grows.", cites: dissent },
  ];
  return {
    crux: "It turns on how fast the load grows.",
    agreements: [{ point: "Make jobs repeatable.", cites: citing(SAID.agreed) }],
    disputes: majority.length > 0 && dissent.length > 0 ? [dispute] : [],
    paths: paths.filter(({ cites }) => cites.length > 0),
    risks: [{ risk: "A wrong forecast.", cites: citing("The forecast could be wrong.") }],
    unknowns: [],
    lean: {
      camp: leanedTo?.[1] ?? null,
      advice: SAID.advice,
      unless: "A load test fails.",
      cites: majority,
    },
  };
}

function response(prompt) {
  const cites = fenced(prompt, "statements").match(/^\S+(?= \[round 1, line)/m) ?? [];
  return { answer: SAID.response, isInRecord: true, cites: [...cites], evidence: [] };
}
