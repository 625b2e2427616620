// What people and an agent do to the record that becomes a fixture.
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { replyTo, SAID, startPanel } from "../fakes/panel.ts";
import { MAIN, runCouncil } from "../support/bot.ts";
import { pdfOf } from "../support/pdf.ts";

const QUESTION = "should our job processor use Redis queues or a Postgres table?";
const FACT = "The peak is 40 jobs a second";
const PDF = { name: "load.pdf", mimeType: "application/pdf", content: pdfOf([FACT]) };
const IMAGE = {
  name: "graph.png",
  mimeType: "image/png",
  content: Buffer.from(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
    "base64",
  ),
};

async function until(read) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(100)) {
    const found = await read();
    if (found) return found;
  }
  throw new Error(`Waited a minute for ${read}`);
}

function quoting({ prompt, context }) {
  const [, source] = /\[(S\d+)\] load\.pdf/.exec(context);
  const evidence = [FACT, "Nobody wrote this sentence"].map((quote, index) => ({
    claim: index + 1,
    source,
    quote,
  }));
  return JSON.stringify({ ...JSON.parse(replyTo(prompt)), evidence });
}

export class History {
  #stage;

  /** The running bot's fakes, its store, and the `env` and `cwd` that it was started with. */
  constructor(stage) {
    this.#stage = stage;
  }

  /** Returns the id of the offer that it leaves saved. */
  async play(): Promise<string> {
    await this.#decidedCouncil();
    await this.#sealedCouncils();
    const offer = await this.#agent();
    await this.#lookedUpCouncil();
    await this.#otherFlows();
    await this.#unfinishedWork();
    return offer;
  }

  async #decidedCouncil() {
    const { slack, panel } = this.#stage;
    panel.override({ kind: "opening", context: FACT }, quoting);
    slack.say({ text: "@council remember: nobody is on call at night" });
    const { thread } = slack.say({ text: "", forward: { text: "Our Redis contract ends soon." } });
    const where = { thread, files: [PDF, IMAGE] };
    const first = await this.#say(`convene a council: ${QUESTION} Café 日本語`, "Done", where);
    await this.#council(
      "reply",
      first.id,
      panel.reads("Why does the skeptic think that?", { intent: "ask", seatId: "skeptic" }),
    );
    slack.say({ thread, user: "Bo", text: "@council object: it will not scale" });
    await this.#untilRecord(first.id, ({ stances }) => stances.length > 0);
    const decision = ["--path", "A", "--reason", "Fewer servers", "--revisit", "2099-01-01"];
    await this.#council("decide", first.id, ...decision, "--owner", "Cy", "--due", "2098-01-01");
    await this.#council("review", first.id, "--result", "mixed", "--note", "Some lock waits");
    await this.#council("decide", first.id, "--done");
    await this.#say("redo: we already run Redis", "Done", { thread });
    await this.#say("go deeper: polling", "Done", { thread });
    await this.#say("invert that", "Done", { thread });
  }

  /** One that has been opened, and one that has not. */
  async #sealedCouncils() {
    const { slack } = this.#stage;
    for (const channel of ["opened", "sealed"]) {
      const ask = `convene a council, ask the team first: ${QUESTION}`;
      const { id, status } = await this.#say(ask, "ready, and sealed", { channel });
      const { form } = await until(async () => {
        const answer = await slack.press(status, "Add my view", "Bo");
        return answer.form && answer;
      });
      await slack.submit(form, { other: SAID.dissent, reason: "We will grow." }, "Bo");
      await this.#untilRecord(id, ({ stances }) => stances.length > 0);
      if (channel === "sealed") return;
      await slack.press(status, "Open the answers");
      await this.#untilRecord(id, ({ posts }) => posts.card?.state === "posted");
    }
  }

  async #agent(): Promise<string> {
    await this.#convene({ question: QUESTION, choices: [SAID.majority, SAID.dissent] });
    const thrifty = await startPanel({ settings: { budget: { confirmAboveUsd: 0.01 } } });
    const { command } = await this.#convene({ question: "Should we shard?" }, thrifty.env);
    await thrifty.close();
    return command.split(" ").at(-1);
  }

  /** In German, with a search, and closed without a decision. */
  async #lookedUpCouncil() {
    const plan = JSON.stringify({ webQueries: ["redis preis"], toolCalls: [] });
    const undo = this.#stage.panel.override({ kind: "plan" }, plan);
    const { id } = await this.#say("Berufe einen Rat ein: Lohnt sich Redis für uns?", "Fertig");
    await this.#council("decide", id, "--not-needed");
    undo();
  }

  async #otherFlows() {
    const undo = this.#stage.panel.override({ kind: "opening", lens: "Skeptic" }, { status: 402 });
    for (const flow of ["debate", "sequential", "dual"])
      await this.#say(`convene a council flow=${flow}: ${QUESTION}`, "Done");
    await this.#say(`convene a council flow=guided: ${QUESTION}`, "Paused");
    await this.#say(`convene a council seats=critic@paste,builder: ${QUESTION}`, "Blind round 1/2");
    const { id } = await this.#say("convene a council: should we close the office?", "Done");
    await this.#council("forget", id);
    await this.#untilRecord(id, ({ backlog }) => !backlog);
    undo();
  }

  /** A card that Slack refused, and an image that no model has read yet. */
  async #unfinishedWork() {
    const { slack, panel } = this.#stage;
    const release = panel.hold({ kind: "opening" });
    const { id } = await this.#say(`convene a council: ${QUESTION}`, "", { channel: "left" });
    await until(() => panel.calls().at(-1).kind === "opening");
    slack.removeBot("left");
    release();
    await this.#untilRecord(id, ({ posts }) => posts.card?.state === "refused");
    panel.clear();
    panel.hold();
    slack.say({ text: "@council convene a council: is this graph bad news?", files: [IMAGE] });
    await until(() => panel.calls({ kind: "image" })[0]);
  }

  /** Says something in Slack, and gives its council once the status shows `shown`. */
  async #say(text, shown, where = {}) {
    const { slack, store } = this.#stage;
    const before = (await store.queries.latest(100)).length;
    const { thread } = slack.say({ text: `@council ${text}`, ...where });
    return until(async () => {
      const all = await store.queries.latest(100);
      if (all.length === before) return null;
      const { posts } = await store.councils.load(all[0].id);
      const status = slack.posts(thread).find((post) => post.id === posts.status?.messageId);
      return status?.text.includes(shown) && { id: all[0].id, status };
    });
  }

  #untilRecord(id, isReady) {
    return until(async () => isReady(await this.#stage.store.councils.load(id)));
  }

  async #council(...args) {
    const { env, cwd } = this.#stage;
    const { code, stderr } = await runCouncil(args, { env, cwd });
    if (code !== 0) throw new Error(stderr);
  }

  async #convene(input, otherEnv = {}) {
    const { env, cwd } = this.#stage;
    const client = new Client({ name: "fixture", version: "1" });
    const command = { command: process.execPath, args: [MAIN, "mcp"] };
    await client.connect(
      new StdioClientTransport({ ...command, env: { ...env, ...otherEnv }, cwd }),
    );
    const result = await client.callTool({ name: "convene", arguments: input });
    await client.close();
    if (result.isError) throw new Error(result.content[0].text);
    return result.structuredContent;
  }
}
