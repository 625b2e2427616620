import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { Client } from "pg";
import { describe, expect, onTestFinished, test } from "vitest";
import { hasServers } from "../support/servers.ts";
import { onEachPlatform, useScene } from "./scene.ts";
import { WAIT } from "../support/thread.ts";

const QUESTION = "Redis queues or a Postgres table?";
const CRON = { choice: "Something else", other: "Use cron" };
const choicesIn = async (thread) => (await thread.record()).decisions.map(({ choice }) => choice);

/** Waits until the bot has dealt with both, which it does without a word. */
async function sendTwice({ cwd }, form, values) {
  using database = new DatabaseSync(join(cwd, "council.db"), { readOnly: true });
  const settled = () =>
    database.prepare("select key from inbox where message is null").all().length;
  const before = settled();
  void form.submit(values);
  void form.submit(values);
  await expect.poll(settled, WAIT).toBe(before + 2);
}

onEachPlatform(
  (scene) => {
    test("a form that is sent again is recorded once, and a new one with its words again", async () => {
      const { thread, card } = await scene.convene(QUESTION);
      const { id } = (await thread.record()).charter;
      const viewsOf = async () => (await thread.record()).stances.map(({ choice }) => choice);
      const addView = async (other) => {
        const form = await thread.openForm(card, "Add my view");
        await sendTwice(scene, form, { choice: "Something else", other });
      };
      for (const words of ["Use cron", "Use a table", "Use cron"]) await addView(words);
      expect(await viewsOf()).toEqual(["Use cron", "Use a table", "Use cron"]);

      await sendTwice(scene, await thread.openForm(card, "Record decision"), CRON);
      expect(await choicesIn(thread)).toEqual(["Use cron"]);

      const { form } = await scene.chat.pressForged(card, `review:${id}:0`);
      const submit = (values) => scene.chat.submit(form, values);
      await sendTwice(scene, { submit }, { result: form.fields[0].options[0].value });
      expect((await thread.record()).outcomeReviews).toHaveLength(1);
    });

    test("a form that was refused is refused again, and taken once it is corrected", async () => {
      const { thread, card } = await scene.convene(QUESTION);
      const form = await thread.openForm(card, "Record decision");
      for (let sent = 0; sent < 2; sent++) {
        const { error, shown } = await form.submit({ choice: "Something else" });
        expect(error ?? shown?.text).toContain("Say what you decided instead.");
      }
      void form.submit(CRON);
      await thread.card("Use cron");
    });
  },
  { serverless: true },
);

describe.skipIf(!hasServers)("on Slack", () => {
  const scene = useScene("slack");

  test("a form that the database held up past Slack's limit is recorded once", async () => {
    const { thread, card } = await scene.convene(QUESTION);
    const form = await thread.openForm(card, "Record decision");
    const database = new Client(scene.env.DATABASE_URL);
    onTestFinished(() => database.end());
    await database.connect();
    await database.query("begin; lock table inbox");
    void form.submit(CRON);
    await expect.poll(() => scene.chat.violations, WAIT).not.toEqual([]);
    expect(scene.chat.violations.splice(0)).toEqual(["view_submission was not acked within 3 s"]);
    void form.submit(CRON);
    await database.query("commit");
    await thread.card("Use cron");
    await thread.decide({ ...CRON, other: "Use a table" }, "Grace");
    expect(await choicesIn(thread)).toEqual(["Use cron", "Use a table"]);
  });

  test("a click that is delivered again is dropped, and a new click is not", async () => {
    const { thread, card } = await scene.convene(QUESTION);
    const { id } = (await thread.record()).charter;
    const download = () => scene.chat.pressForged(card, `download:${id}`);
    await download();
    await scene.chat.redeliverPress();
    await download();
    await thread.decide(CRON);
    expect(scene.chat.files()).toHaveLength(2);
  });
});
