import { expect, test } from "vitest";
import { SAID } from "../fakes/panel.ts";
import { freshDatabaseUrl, freshRedisUrl, hasServers } from "../support/servers.ts";
import { QUESTION, terminal, terminalWithPanel } from "./terminal.ts";

test("ask prints the card, and its progress apart", async () => {
  const { council, panel, save } = await terminalWithPanel();
  save("load.txt", "\ufeffAbout 40 jobs a second.\r\nCafé hours only.\r\n");
  const { code, stdout, stderr } = await council("ask", QUESTION, "--context", "load.txt");

  expect(code).toBe(0);
  expect(stdout).toMatch(/^Use a Postgres table\n.*GPT dissents: “Use Redis queues”/);
  expect(stdout).toMatch(
    /room to spare\W+GPT disputes this.*GPT dissents: Use Redis queues\n“The peak load/s,
  );
  expect(stderr).toContain(`Visionary: “${SAID.dissent}”`);
  expect(stderr).toMatch(/Read load.txt\n.* about 7 calls/);
  expect(panel.calls()).toHaveLength(7);
  for (const { context } of panel.calls()) {
    expect(context).toContain("About 40 jobs a second.\n  Café hours only.");
  }
});

test.skipIf(!hasServers)("ask runs on Redis and PostgreSQL", async () => {
  const servers = { REDIS_URL: await freshRedisUrl(), DATABASE_URL: await freshDatabaseUrl() };
  const { json } = await terminalWithPanel({}, servers);
  expect(await json("ask", QUESTION)).toMatchObject({ status: "finished", cost: { calls: 7 } });
});

test("a council can be listed, decided and shown", async () => {
  const { council, json } = await terminalWithPanel();
  const { id } = await json("ask", QUESTION);
  expect((await council("list")).stdout).toMatch(new RegExp(`^${id} .* finished`));

  const undecided = await council("decide", id);
  expect(undecided.code).toBe(2);
  expect(undecided.stderr).toContain(`--bottom-line 2  ${SAID.dissent}`);
  expect(undecided.stderr).toContain(`--path B         ${SAID.paths[1]}`);
  expect((await council("decide", id, "--bottom-line", "3")).stderr).toContain("no bottom line 3");
  await council("decide", id, "--bottom-line", "1");

  await council("decide", id, "--path", "b", "--reason", "We expect growth", "--by", "Ops");
  const { stdout } = await council("show", id);
  expect(stdout).toMatch(/Decided by Ops on .*\nStart on Redis\nWhy: We expect growth/);
  expect(stdout).toContain(SAID.dissentClaim);
  expect(await json("show", id)).toMatchObject({
    decisions: [
      { choice: SAID.majority, camp: "K1", path: null },
      { camp: null, path: "B" },
    ],
    verdict: {
      camps: [
        {
          bottomLine: SAID.majority,
          position: `${SAID.majority}\n\n${SAID.majorityPlan}\n\n- ${SAID.agreed}\n- ${SAID.majorityClaim}`,
        },
        {},
      ],
    },
  });
});

test("a question with no subject is listed under the referee's title", async () => {
  const { council, json, save } = await terminalWithPanel();
  save("load.txt", "About 40 jobs a second.");
  await council("ask", "Thoughts?", "--context", "load.txt");
  expect((await council("list")).stdout).toContain(SAID.title);
  expect((await json("list")).councils).toMatchObject([
    { question: "Thoughts?", title: SAID.title },
  ]);
});

test("the terminal chat convenes, decides and goes deeper", async () => {
  const { typing, panel } = await terminalWithPanel();
  const decide = ["1", "1", "", "It is enough", "", "Bo", "2099-01-22"];
  const deeper = panel.reads("go deeper on polling", { intent: "follow-up", disputeId: "D1" });
  const lines = [`convene a council: ${QUESTION}`, ...decide, deeper, "quit"];
  const { code, stdout } = await typing(lines.join("\n"));

  expect(code).toBe(0);
  expect(stdout).toMatch(/GPT dissents.*Why: It is enough.*Follow-up to council/s);
  expect(panel.calls({ question: SAID.dispute })).toHaveLength(7);
});

test("with no model, start says how to add one and plays the labelled demo", async () => {
  const { code, stdout, stderr } = await terminal().council();
  expect(code).toBe(0);
  expect(stderr).toMatch(/No model is available.*OPENROUTER_API_KEY/);
  expect(stdout).toMatch(
    /^Demo replay · Ship on 18 Feb.*Skeptic disputes this.*Visionary dissents: /s,
  );
  expect(stdout).toMatch(/error was planted.*\nRead 14 messages · Recorded replies/);
});

test("under npm start, the next commands are ones that a checkout can run", async () => {
  const { stderr } = await terminal({ npm_lifecycle_event: "start" }).council();
  expect(stderr).toMatch(/npm start -- init\n.*Next: npm start -- decide \w+/s);
});

test("piped progress prints no heading with nothing under it", async () => {
  const { stderr } = await terminal().council("demo");
  expect(stderr).toMatch(/^Bottom lines so far\n• Pragmatist: /m);
  expect(stderr).toMatch(/^Done · .*\n\nNext: /m);
});

test.for([
  { args: ["doctor"], advice: /(npm start -- init.*){3}/s },
  { args: ["doctor"], env: { PORT: "none" }, advice: /run npm start -- doctor again/ },
  { args: ["list"], advice: /"npm start -- demo" or "npm start -- ask"/ },
  { args: ["show", "nothing"], advice: /"npm start -- list" shows/ },
  { args: ["ask", " "], advice: /as in: npm start -- ask "/ },
])("under npm start, $args advises what a checkout can run", async ({ args, env, advice }) => {
  const { council } = terminal({ ...env, npm_lifecycle_event: "start" });
  const { stdout, stderr } = await council(...args);
  expect(stdout + stderr).toMatch(advice);
});
