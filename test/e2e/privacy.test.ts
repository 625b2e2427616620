import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Redis } from "ioredis";
import { Client } from "pg";
import { describe, expect, test, vi } from "vitest";
import { replyTo, SAID } from "../fakes/panel.ts";
import { onEachPlatform, SHORT_LEASE, useScene } from "./scene.ts";
import { WAIT } from "../support/thread.ts";

const MARKER = "zebracorp";
/** How a zip file begins. Its text is compressed, so the marker does not show in it. */
const ZIP = "PK\u0003\u0004";
/** In two parts, so that no scanner takes this file for a leak. */
const TOKEN = ["ghp", "wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"].join("_");

/** Every row of every table and every value in Redis, or else every byte of the SQLite files. */
async function everythingStored({ env, cwd }) {
  if (!env.DATABASE_URL)
    return readdirSync(cwd)
      .map((name) => readFileSync(join(cwd, name), "latin1"))
      .join();
  const [client, redis] = [new Client(env.DATABASE_URL), new Redis(env.REDIS_URL)];
  await client.connect();
  const { rows } = await client.query(
    "select query_to_xml('table ' || tablename, true, true, '')::text from pg_tables where schemaname = 'public'",
  );
  const hashes = await Promise.all(
    (await redis.keys("*")).map((key) => redis.hgetall(key).catch(() => key)),
  );
  await Promise.all([client.end(), redis.quit()]);
  return JSON.stringify([rows, hashes]).toLowerCase();
}

function forgetting(scene) {
  test("after forget, a marker word is in no table, index, queue or post", async () => {
    const channel = "deals";
    const undo = scene.panel.override({ question: MARKER }, ({ prompt }) =>
      replyTo(prompt).replace("Traffic stays level", MARKER),
    );
    const command = await scene.summon("", { channel });
    void command.submit({ question: `Should we sell the job processor to ${MARKER}?` });
    const thread = await command.thread();
    const yesterday = new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);
    await thread.decide({
      choice: SAID.paths[0],
      reason: `${MARKER} pays well`,
      revisit: yesterday,
    });
    await thread.whisper("How did it turn out?");
    const { id } = (await thread.record()).charter;
    thread.say("go deeper on polling");
    await thread.card("Follow-up", 1);
    undo();
    thread.say(scene.panel.reads(`@council is ${MARKER}'s price right?`, { intent: "ask" }));
    await thread.whisper(SAID.response);
    thread.say(
      scene.panel.reads(`@council you missed that ${MARKER} pays late`, {
        intent: "redo",
        sure: false,
        fact: `${MARKER} pays late`,
      }),
    );
    await thread.whisper("I am not sure");
    thread.say(`@council object: ${MARKER} is a rival`);
    await thread.card("is a rival");
    thread.say("@council tl;dr");
    await thread.whisper("at no cost");
    const files = scene.chat.files().length;
    thread.say("@council export as ADR");
    await vi.waitFor(() => expect(scene.chat.files()).toHaveLength(files + 1), WAIT);
    await scene
      .say(
        scene.panel.reads("@council what did we decide about selling?", {
          intent: "search",
          question: "selling",
        }),
        { channel },
      )
      .whisper("pays well");
    const later = await scene.convene("should we sell the job processor?", { channel });
    expect(JSON.stringify((await later.thread.record()).attempts)).toContain(MARKER);
    later.thread.say("@council export as zip");
    await vi.waitFor(() => expect(scene.chat.everything()).toContain(ZIP), WAIT);
    expect(await everythingStored(scene)).toContain(MARKER);
    const { total } = await scene.store.stats(null, 0);

    expect((await scene.council("forget", id)).stdout.match(/Forgot/g)).toHaveLength(2);
    expect(await everythingStored(scene)).not.toContain(MARKER);
    await vi.waitFor(() => expect(scene.chat.everything()).not.toContain(MARKER), WAIT);
    await vi.waitFor(() => expect(scene.chat.everything()).not.toContain(ZIP), WAIT);
    await thread.whisper(`Council ${id}, convened on`);
    expect(JSON.stringify(await later.thread.record())).not.toContain(MARKER);
    expect((await scene.council("show", id)).stdout).toMatch(
      /was forgotten.*7 calls.*anthropic\/claude/s,
    );
    expect((await scene.council("export", id)).code).toBe(1);
    expect((await scene.store.stats(null, 0)).total).toEqual(total);
  });

  test("a removed note is neither stored nor repeated", async () => {
    const channel = "notes";
    await scene.say("@council remember: okapicorp is buying us", { channel }).whisper("Saved");
    const reply = await scene.say("@council forget note 1", { channel }).whisper("Removed");
    expect(reply.text).not.toContain("okapicorp");
    expect((await everythingStored(scene)).includes("okapicorp")).toBe(false);
  });

  test("forgetting a running council stops it, and keeps no late reply", async () => {
    const release = scene.panel.hold();
    const thread = scene.say(`@council convene a council: should we sue ${MARKER}?`);
    await vi.waitFor(() => expect(scene.panel.calls()).toHaveLength(3), WAIT);
    await scene.council("forget", (await scene.store.queries.latest(1))[0].id);
    release();
    await thread.whisper("was forgotten");
    expect(await everythingStored(scene)).not.toContain(MARKER);
    expect(scene.panel.calls()).toHaveLength(3);
  });
}

onEachPlatform(
  (scene) => {
    forgetting(scene);

    test("secrets are masked before they are sent or stored, and the status says so", async () => {
      const thread = scene.say(`The deploy token is ${TOKEN}`);
      const files = [
        {
          name: "env.txt",
          mimeType: "text/plain",
          content: "DB=postgres://app:s3cr3tPw9@db.internal:5432/x",
        },
      ];
      thread.say(`@council convene a council: should we rotate ${TOKEN}?`, { files });
      await thread.status(/^Done.*Masked 3 secrets/);
      const exposed =
        JSON.stringify(scene.panel.calls()) +
        scene.chat.everything() +
        (await everythingStored(scene));
      expect(exposed).not.toMatch(/wWPw5k4a|s3cr3tPw9/i);
    });
  },
  {
    env: SHORT_LEASE,
  },
);

describe("on SQLite", () => forgetting(useScene("slack", { serverless: true, env: SHORT_LEASE })));
