import { marked } from "marked";
import { expect, test } from "vitest";
import { renderBlocks, renderNotification } from "../../adapters/slack/render.ts";
import { beginAttempt, endAttempt, REPAIR } from "../../src/engine/attempts.ts";
import { applyEvent, findTurn } from "../../src/engine/record/record.ts";
import { totalSpend } from "../../src/engine/ceiling.ts";
import { dueSteps } from "../../src/engine/steps.ts";
import { computeVerdict } from "../../src/debate/verdict/verdict.ts";
import { cardView } from "../../src/report/card/card.ts";
import { decisionForm } from "../../src/messages/forms/decision.ts";
import { deeperForm } from "../../src/messages/forms/deeper.ts";
import { recordFile } from "../../src/report/full-record/chapters.ts";
import { recordPage } from "../../src/report/full-record/pages.ts";
import { statusView } from "../../src/messages/status.ts";
import { councilWording } from "../../src/report/wording.ts";
import { liveParts } from "../fakes/discord/markup.ts";
import { ASKER, convene, Failed, textOf } from "../support/council.ts";
import { forHostileCouncils, PAYLOADS, REASONING, stepsIn } from "../support/hostile.ts";
import { PLATFORMS } from "../support/platforms.ts";
import { inWords } from "../../src/words/words.ts";

// The guarantees about how a council is run. Those about its verdict are in the file beside this.

const isOpening = ({ step }) => step.startsWith("r1-");

function everythingShown(record) {
  const views = [statusView, cardView, decisionForm, deeperForm, recordFile];
  return JSON.stringify(views.map((view) => view(record)));
}

function decide(record, choice) {
  const decision = { by: ASKER, kind: "other", choice, reason: choice, source: choice };
  return applyEvent(
    record,
    { type: "decided", decision: { ...decision, cites: [], revisitOn: null } },
    0,
  );
}

test("1. blind first: no opening prompt holds a seat's words, and none is shown early", async () => {
  await forHostileCouncils(({ record, history }) => {
    const { flow, seats } = record.charter;
    const openings = record.attempts.filter(isOpening);
    for (const { step, prompt } of flow === "sequential" ? [] : openings) {
      const ownGroup = flow === "dual" ? step.split("-", 2).join("-") : "nobody";
      const peers = stepsIn(prompt).filter((key) => key !== "framing" && !key.startsWith(ownGroup));
      expect(peers).toEqual([]);
      const first = record.attempts.find((it) => it.step === step).prompt;
      expect([first, `${first}\n\n${REPAIR}`]).toContain(prompt);
    }
    const matters = openings.map(({ prompt }) => prompt.match(/<question>.*<\/context>/s)[0]);
    expect(new Set(matters).size).toBe(1);

    const lastBlind = history.findLast(
      ({ turns }) => turns.filter((it) => it.seat).length < seats.length,
    );
    expect(lastBlind.attempts.filter((it) => !isOpening(it) && it.step !== "framing")).toEqual([]);
    expect(stepsIn(everythingShown(lastBlind)).filter((key) => key !== "framing")).toEqual([]);
  });
});

test("2. names removed: readers get labels, each in its own order, and no reasoning", async () => {
  await forHostileCouncils(({ record }) => {
    const { seats, referee, standIns } = record.charter;
    const models = [...seats.map((seat) => seat.model), referee, ...standIns];
    const names = [...models.map(({ family }) => family), ...seats.map(({ name }) => name)];
    const anyName = new RegExp([...names, "Anthropic", REASONING].join("|"), "i");
    for (const { prompt } of record.attempts) {
      const read = prompt
        .replace(/^Your lens: .*$/m, "")
        .replaceAll(/Tag-[\w-]+|⚠ GPT disputes/g, "");
      expect(read).not.toMatch(anyName);
    }
    expect(everythingShown(record)).not.toContain(REASONING);

    const critics = record.attempts.filter((it) => it.step.startsWith("r2-") && it.number === 1);
    expect(new Set(critics.map(({ saw }) => saw.filter((key) => key !== "framing")[1])).size).toBe(
      critics.length,
    );
  });
});

test("7. a person decides: nothing is preselected, and a change appends", async () => {
  await forHostileCouncils(({ record }) => {
    expect(record.decisions).toEqual([]);
    expect(cardView(record).title).not.toContain("· decided");
    const { options, value: preselected, ...choice } = decisionForm(record).fields[0];
    expect(preselected).toBeUndefined();
    expect(Object.keys(choice).toSorted()).toEqual(["kind", "label", "name", "required"]);
    for (const { detail: _, ...option } of options) {
      expect(Object.keys(option)).toEqual(["value", "label"]);
    }
    expect(options.slice(-3).map(({ value }) => value)).toEqual(["other", "not-yet", "close"]);
    expect(new Set(options.map(({ value }) => value)).size).toBe(options.length);

    const changed = decide(decide(record, "Take Redis"), "Take Postgres");
    expect(changed.decisions.map((it) => it.choice)).toEqual(["Take Redis", "Take Postgres"]);
    expect(recordFile(changed).content).toMatch(/Take Redis.*Take Postgres/s);
    expect(textOf(cardView(changed))).toContain("Take Postgres");
  });
});

function expectNothingSilent({ record, history, sent }) {
  const { seats, ceiling, expectedCalls } = record.charter;
  const announcement = textOf(statusView(history[0]));
  for (const { name, model } of seats) expect(announcement).toContain(`${name} (${model.family})`);
  expect(announcement).toContain(`about ${expectedCalls} calls`);
  expect(announcement).toContain(`at most ${ceiling.calls} calls and $${ceiling.usd.toFixed(2)}`);
  const unannounced = convene({
    flow: record.charter.flow,
    place: { ...record.charter.place, platform: "slack" },
  });
  expect(beginAttempt(unannounced, dueSteps(unannounced)[0].key, 0).call).toBeNull();

  for (const measure of ["calls", "tokens", "usd"]) {
    const most = Math.max(...history.map(({ attempts }) => totalSpend(attempts)[measure]));
    expect(most).toBeLessThanOrEqual(ceiling[measure]);
  }

  expect(record.attempts).toHaveLength(sent.length);
  for (const { step, call, reply } of sent) {
    const stored = record.attempts.find((it) => it.step === step && it.number === call.number);
    expect(stored.prompt).toBe(call.prompt);
    expect(stored.result?.raw ?? null).toBe(reply instanceof Failed ? reply.result.raw : reply);
    expect(stored.saw).toEqual(expect.arrayContaining(stepsIn(stored.prompt)));
  }

  const firstLines = cardView(record).sections[0].lines.map(({ text }) => text);
  for (const { id } of seats) {
    const name = councilWording(record).models([id]);
    const missed = record.turns.findLast((turn) => turn.seat === id && turn.kind === "failed");
    if (missed)
      expect(firstLines.find((it) => it.startsWith(name))).toContain(inWords(missed.cause));
  }
}

test.for([{}, { calls: 6 }, { usd: 0.2 }, { tokens: 20_000 }])(
  "8. nothing is silent: announced, stored, and within the ceiling %j",
  async (ceiling) => {
    if (Object.keys(ceiling).length === 0) await forHostileCouncils(expectNothingSilent);
    else await forHostileCouncils(expectNothingSilent, { ceiling }, 10);
  },
);

test("9. paid once: a step that is stored or in flight is not asked again; a lost one costs", async () => {
  await forHostileCouncils(({ record, history }) => {
    const steps = record.turns.map(({ step }) => step);
    expect(new Set(steps).size).toBe(steps.length);
    for (const [index, then] of history.entries()) {
      // A job can be delivered twice, and a worker that lost its lease can still report.
      const attempt = then.attempts[index % then.attempts.length];
      if (!attempt) continue;
      if (attempt.endedAt === null || findTurn(then, attempt.step)) {
        expect(beginAttempt(then, attempt.step, Infinity)).toEqual({ events: [], call: null });
      }
      if (attempt.endedAt !== null) expect(endAttempt(then, attempt, null, 0)).toEqual([]);
    }
    for (const attempt of record.attempts) {
      expect(attempt.startedAt).toBeLessThan(findTurn(record, attempt.step).at);
      if (!attempt.result) expect(totalSpend([attempt]).usd).toBeGreaterThan(0);
    }
  });
});

const FENCE =
  /<\s*\/?\s*(?:question|context|your-answer|answer|statements|camps|disputes|proposals|checks)\b/gi;

function fencesFor({ step, saw }, record) {
  const { flow, verdict } = record.charter;
  const authors = new Set(saw.flatMap((key) => /^r\d-(\w+)/.exec(key)?.[1] ?? []));
  const answers = [...authors].map(() => "answer");
  const isMapped = verdict === "map" || computeVerdict(record).camps.length > 1;
  if (step.startsWith("referee")) return [...answers, ...(isMapped ? ["camps"] : [])];
  if (step.endsWith("freethinker")) return [];
  if (isOpening({ step }) && flow === "dual")
    return ["proposals", "checks"].slice(0, Math.max(1, saw.length));
  if (isOpening({ step }) || step === "framing") return answers;
  return [...answers.with(0, "your-answer"), ...(step.startsWith("r2-") ? [] : ["disputes"])];
}

test("10. text stays text: nothing pings, unfurls, runs as HTML or closes a fence", async () => {
  await forHostileCouncils(({ record: undecided }) => {
    const record = decide(undecided, PAYLOADS.slice(0, 5).join("\n"));
    for (const attempt of record.attempts) {
      const tags = ["question", "context", ...fencesFor(attempt, record)];
      expect(attempt.prompt.match(FENCE)).toEqual(tags.flatMap((tag) => [`<${tag}`, `</${tag}`]));
    }

    const { slack, discord } = PLATFORMS;
    const viewsFor = ({ fits }) => [
      statusView(record),
      cardView(record, fits),
      ...["question", "seat0"].map((page) => recordPage(record, page, fits)),
    ];
    for (const view of viewsFor(slack)) {
      expect(slack.markup(view) + renderNotification(view)).not.toMatch(/<|:\/\//);
      // An answer is rich text, in which only an element of its own can ping or link.
      expect(JSON.stringify(renderBlocks(view, null))).not.toMatch(
        /"type":"(?:link|user|usergroup|channel|broadcast)"/,
      );
    }
    for (const view of viewsFor(discord)) expect(liveParts(discord.markup(view))).toEqual([]);

    const html = marked.parse(recordFile(record).content);
    expect(
      html.match(
        /<(?!\/?(?:h[1-4]|p|ul|ol(?: start="\d+")?|li|blockquote|strong|em|del|pre|code(?: class="language-text")?)>)[^>]*>/g,
      ),
    ).toBeNull();
  });
});
