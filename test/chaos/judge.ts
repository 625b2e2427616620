import type { Attempt, CouncilRecord } from "../../src/engine/record/record.ts";
import { lookUpQuery } from "../../src/engine/record/look-up.ts";
import { MAX_ATTEMPTS } from "../../src/engine/ceiling.ts";
import { councilStatus } from "../../src/engine/steps.ts";
import { type Outage, ROUND_SECONDS } from "./faults.ts";
import type { Ask, Choice, People } from "./people.ts";
import type { Stage } from "./stage.ts";
import { isRefusalNote, type Troubles } from "./troubles.ts";
import { NO_KEY, type Received, stepOf } from "./vendors.ts";
import { inWords } from "../../src/words/words.ts";

/** A sender's hanging up and another's request can reach the vendors in either order. */
const CROSSING_MS = 250;
/** What a platform holds against a process that is dead, frozen or without its database. */
const LATENESS = /within 3 s|Unknown interaction|expired_trigger_id/;
/** Unlike Slack, the fake repeats a press whose ack was lost, and its trigger is spent by then. */
const REPEATED_PRESS = /exchanged_trigger_id/;

/** Compares what the platforms show and the vendors received with the record. */
export class Judge {
  problems: { rule: string; detail: string }[] = [];
  counts: Record<string, number> = {};
  #stage: Stage;
  #people: People;
  #outages: Outage[];
  #troubles: Troubles;

  constructor(stage: Stage, people: People, outages: Outage[], troubles: Troubles) {
    this.#troubles = troubles;
    this.#stage = stage;
    this.#people = people;
    this.#outages = outages;
  }

  check(holds: unknown, rule: string, detail: string) {
    if (!holds) this.problems.push({ rule, detail });
  }

  async judgeAll() {
    const { store, vendors, chats, members } = this.#stage;
    const records = [];
    for (const { id } of await store.queries.latest(1e6))
      records.push(await store.councils.load(id));
    const recordsOf = Map.groupBy(records, ({ charter }) => charter.question);
    const requestsOf = Map.groupBy(vendors.received, ({ question }) => question);
    for (const ask of this.#people.asks) {
      const own = recordsOf.get(ask.question) ?? [];
      this.#judgeAsk(ask, own, requestsOf.get(ask.question) ?? []);
      requestsOf.delete(ask.question);
    }
    this.check(requestsOf.size === 0, "unrecorded request", [...requestsOf.keys()].join(" "));
    for (const choice of this.#people.choices)
      this.#judgeChoice(choice, recordsOf.get(choice.ask.question) ?? []);
    this.#judgeKeyless(records);
    for (const violation of Object.values(chats).flatMap((chat) => chat.violations)) {
      if (LATENESS.test(violation)) this.#count("late answers to a platform");
      else this.check(REPEATED_PRESS.test(violation), "platform rule", violation);
    }
    for (const { wasKilled, exited, name, logs } of members.flatMap(({ bots }) => bots)) {
      const code = await Promise.race([Promise.resolve(exited), Promise.resolve("alive")]);
      this.check(
        wasKilled || code === "alive",
        "crash",
        JSON.stringify({ name, logs: logs.slice(-12) }),
      );
    }
  }

  #count(what: string, more = 1) {
    this.counts[what] = (this.counts[what] ?? 0) + more;
  }

  #outagesOf(kind: Outage["kind"], from: number, to: number): Outage[] {
    return this.#outages.filter((it) => it.kind === kind && it.from <= to && it.to >= from);
  }

  #wasFrozen({ sender }: Received, from: number, to: number): boolean {
    return this.#outagesOf("freeze", from, to).some(({ name }) => name === sender);
  }

  /** Only a refused post, or a like question that is decided, calls for any answer besides the council. */
  #judgeNotes(ask: Ask, notes, about: string) {
    const refusal = this.#troubles.refusals.get(ask);
    if (refusal) this.check(refusal.wasTold, "silent refusal", about);
    for (const note of notes.filter(({ text }) => !text.startsWith("This may have been decided")))
      this.check(refusal && isRefusalNote(note), "stray answer", `${about}: ${note.text}`);
  }

  #judgeKeyless(records: CouncilRecord[]) {
    const { keyless, vendors } = this.#stage;
    for (const { bot } of keyless) {
      const hasWarned = bot.logs.some(({ msg }) => msg.includes("takes no turns for"));
      this.check(hasWarned, "worker without a key", "it gave no warning");
    }
    const hasSent = vendors.received.some(({ sender }) => sender === NO_KEY);
    this.check(!hasSent, "worker without a key", "it sent a request");
    for (const { charter, turns } of records) {
      const spoiled = turns.find(({ cause }) => cause && inWords(cause).includes("has no key"));
      this.check(!spoiled, "worker without a key", `it failed a turn of "${charter.question}"`);
    }
  }

  /** A seat whose vendor is down is given up only when its next wait would use up the round. */
  #judgePatience(step: string, attempts: Attempt[], cause: string) {
    const last = attempts.at(-1);
    const paid = attempts.filter(({ result }) => !result?.turnedAway);
    const wasDown = last.result?.turnedAway && last.result.failure.kind === "unavailable";
    if (!wasDown || paid.length >= MAX_ATTEMPTS || cause.includes("ceiling")) return;
    this.#count("turns lost to a vendor's outage");
    const longestWaitMs = 1_000 * 2 ** (attempts.length - 1);
    const usedMs = last.endedAt - attempts[0].startedAt + longestWaitMs;
    this.check(usedMs >= 900 * ROUND_SECONDS, "gave up early", `${step} after ${usedMs} ms`);
  }

  #judgeAsk(ask: Ask, records: CouncilRecord[], requests: Received[]) {
    const { statuses, cards, notes } = this.#people.shown(ask);
    const about = `${ask.platform}, "${ask.question}"`;
    this.#count("messages");
    this.#judgeNotes(ask, notes, about);
    this.check(records.length > 0, "lost message", about);
    this.check(records.length < 2, "second council", about);
    if (records.length !== 1) return;

    const [record] = records;
    const status = councilStatus(record);
    this.#count(status === "failed" ? "ended in a stated failure" : "ended in a verdict");
    this.check(cards.length === 1, "one card", `${about} has ${cards.length}`);
    this.check(statuses.length === 1, "one status", `${about} has ${statuses.length}`);
    const ending = { finished: "Done", failed: "Failed" }[status];
    const hasEnded = ({ text, buttons }) =>
      text.startsWith(`${ending} · `) && !buttons.includes("Stop");
    this.check(ending && statuses.every(hasEnded), "left running", `${about} is ${status}`);
    if (status === "failed") {
      const causes = record.turns.flatMap(({ cause }) =>
        cause ? inWords(cause).slice(0, 20) : [],
      );
      const isStated = causes.every((cause) => cards[0]?.text.includes(cause));
      this.check(isStated, "unclear failure", `${about}: ${cards[0]?.text}`);
    }
    for (const [step, alike] of Map.groupBy(requests, (it) => it.step))
      this.#judgeStep(record, step, alike);
    const fees = this.#judgeLookUps(record, about);
    if (cards[0]) this.#judgeCost(record, requests, fees, cards[0].text, about);
  }

  /** Returns what the search service would bill. */
  #judgeLookUps({ charter, lookUps }: CouncilRecord, about: string): number {
    const sent = this.#stage.lookUps.queries.filter((it) => it.endsWith(charter.question));
    const stored = lookUps.map(({ target }) => lookUpQuery(target));
    for (const list of [sent, stored])
      this.check(new Set(list).size === list.length, "repeated look-up", about);
    this.check(
      sent.every((it) => stored.includes(it)),
      "unrecorded look-up",
      about,
    );
    // A call is refused, and so has no result, when its server did not list its tools in time.
    const mayRefuse = charter.research?.unreachable.length > 0;
    this.check(
      lookUps.every(({ result, refusal }) => result || (refusal && mayRefuse)),
      "look-up left open",
      about,
    );
    const problems = lookUps.flatMap(({ result }) =>
      result?.problem ? inWords(result.problem) : [],
    );
    this.#count("searches", sent.length);
    this.#count("searches that hung", sent.filter((it) => it.startsWith("hang")).length);
    this.#count(
      "tool servers that died",
      problems.filter((it) => it.includes("stopped before")).length,
    );
    this.#count(
      "look-ups recorded as lost",
      lookUps.filter(({ result }) => result?.costUsd === null).length,
    );
    return sent.length * charter.research.web.worstUsd;
  }

  #judgeStep(record: CouncilRecord, step: string, requests: Received[]) {
    const attempts = record.attempts.filter(({ prompt }) => stepOf(prompt) === step);
    const turn = record.turns.find((it) => it.step === attempts[0]?.step);
    if (turn?.cause) this.#judgePatience(step, attempts, inWords(turn.cause));
    const unmatched = new Set(attempts);
    for (const request of requests) {
      const { sender, openedAt, closedAt } = request;
      const attempt = unmatched
        .values()
        .find((it) => it.prompt === request.prompt && it.model.id === request.model);
      this.check(unmatched.delete(attempt), "unrecorded request", step);
      if (turn && openedAt > turn.at) this.#judgeLate(request, attempts, turn.at);
      const rival = requests.find(
        (it) =>
          it.openedAt > openedAt &&
          it.openedAt < (closedAt ?? Infinity) - CROSSING_MS &&
          !this.#wasFrozen(request, openedAt - 1_000, it.openedAt) &&
          !this.#wasFrozen(it, it.openedAt - 1_000, it.openedAt),
      );
      this.check(!rival, "two live holders", `${step} by ${sender} and ${rival?.sender}`);
    }
    const cut = requests.filter(({ sender, closedAt, fault }) =>
      this.#outages.some(
        (it) => it.kind === "kill" && it.name === sender && closedAt > it.from && fault !== "hang",
      ),
    );
    const lost = attempts.filter(({ result }) => result === null);
    this.#count("vendor requests", requests.length);
    this.#count("calls cut off by a kill", cut.length);
    this.#count("attempts recorded as lost", lost.length);
    this.check(lost.length >= cut.length, "uncosted call", `${step} was cut off by a kill`);
  }

  #judgeLate(request: Received, attempts: Attempt[], turnAt: number) {
    const { step, sender, openedAt } = request;
    const wasBegunInTime = attempts.every(({ startedAt }) => startedAt <= turnAt);
    const endings = attempts.map(({ result }) =>
      result ? (result.failure?.kind ?? "reply") : "lost",
    );
    // The turn is this very request's timeout, which passed while it was on its way.
    const hadTimedOut = endings.at(-1) === "timeout" && !endings.includes("lost");
    // A process that is frozen as it sends a request cannot know that it is late.
    const wasHeldUp = this.#wasFrozen(request, openedAt - 1_000, openedAt);
    if (wasBegunInTime && hadTimedOut) return this.#count("requests that timed out on their way");
    if (wasBegunInTime && wasHeldUp)
      return this.#count("requests sent late by a process on waking");
    const detail = `${step} by ${sender}, ${openedAt - turnAt} ms after (${endings.join(", ")})`;
    this.check(false, "requested after its turn", detail);
  }

  /** The card owns up to every call that was not turned away, and to at least what the vendors would bill. */
  #judgeCost(
    { attempts }: CouncilRecord,
    requests: Received[],
    fees: number,
    card: string,
    about: string,
  ) {
    const [receipt, calls, upTo, usd] =
      /(\d+) calls? · (up to |under )?\$([\d.]+)/.exec(card) ?? [];
    const billed = requests.reduce((sum, { billedUsd }) => sum + billedUsd, fees);
    const turnedAway = attempts.filter(({ result }) => result?.turnedAway).length;
    const served = requests.filter(({ billedUsd }) => billedUsd > 0).length;
    const isHonest =
      Number(calls) === attempts.length - turnedAway &&
      Number(calls) >= served &&
      Number(usd) >= billed - 0.0051 &&
      (upTo === "up to " || attempts.every(({ result }) => result));
    const facts = `${attempts.length} attempts, ${turnedAway} turned away, and $${billed.toFixed(2)} billed`;
    this.check(isHonest, "uncosted call", `${about} shows "${receipt}" for ${facts}`);
  }

  #judgeChoice({ ask, reason, ackMs, wasTold }: Choice, records: CouncilRecord[]) {
    const stored = records.flatMap((it) => it.decisions).filter((it) => it.reason === reason);
    const about = `${ask.platform}, "${ask.question}"`;
    if (stored.length > 0) {
      this.#count("decisions recorded");
      this.check(stored.length === 1, "second decision", about);
      const isShown = this.#people.shown(ask).cards.some(({ text }) => text.includes(reason));
      return this.check(isShown, "decision not on its card", about);
    }
    if (ackMs === undefined || wasTold()) return this.#count("decisions visibly turned away");
    this.check(false, "lost decision", about);
  }
}
