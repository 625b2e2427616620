import { expect, test, vi } from "vitest";
import { replyTo } from "../fakes/panel.ts";
import { onEachPlatform } from "./scene.ts";
import { WAIT } from "../support/thread.ts";

const QUESTION = "should our job processor use Redis queues or a Postgres table?";
const LENSES = ["Pragmatist", "Visionary", "Skeptic"];
const pointsOf = (lens, count) =>
  Array.from({ length: count }, (_, at) => `${lens} point ${at}: ${"so & on ".repeat(25)}end.`);

onEachPlatform((scene, platform) => {
  async function conveneWith(count) {
    scene.panel.override({ kind: "opening" }, ({ prompt, lens }) => {
      const reply = JSON.parse(replyTo(prompt));
      const answer = [
        reply.answer,
        `**${lens}** says <!here> @everyone.`,
        ...pointsOf(lens, count),
      ].join("\n\n");
      return JSON.stringify({ ...reply, answer });
    });
    return scene.convene(QUESTION);
  }

  /** Waits until one press has privately shown all these lines. */
  async function pressAndRead(thread, label, lines) {
    const [privates, files] = [scene.chat.privates("Bo").length, scene.chat.files().length];
    void scene.chat.press(await thread.card(), label, "Bo");
    return vi.waitFor(() => {
      const messages = scene.chat.privates("Bo").slice(privates);
      const attached = scene.chat.files().slice(files);
      const text = [...messages.map((it) => it.text), ...attached.map((it) => it.content)].join(
        "\n",
      );
      expect(lines.filter((line) => !text.includes(line))).toEqual([]);
      expect(thread.posts()).toHaveLength(2);
      return { messages, attached, text };
    }, WAIT);
  }

  test("one press shows every answer whole, in several messages", async () => {
    const count = platform === "slack" ? 30 : 15;
    const { thread } = await conveneWith(count);
    const lines = LENSES.flatMap((lens) => [
      `${lens} says <!here> @everyone.`,
      ...pointsOf(lens, count),
    ]);
    const { messages, attached } = await pressAndRead(thread, "All answers", lines);
    expect([messages.length > 1, attached]).toEqual([true, []]);

    const { stdout } = await scene.council("show", (await thread.record()).charter.id, "--answers");
    for (const point of LENSES.flatMap((lens) => pointsOf(lens, count)))
      expect(stdout).toContain(`┃ ${point}`);
  });

  test("what five messages cannot hold is a file", async () => {
    const count = platform === "slack" ? 85 : 35;
    const { thread, card } = await conveneWith(count);
    const lines = LENSES.flatMap((lens) => pointsOf(lens, count));
    const earlier = scene.chat.privates("Bo").length;
    const { attached } = await pressAndRead(thread, "All answers", lines);
    expect(attached).toHaveLength(1);
    // On Slack the last message follows the upload.
    await expect.poll(() => scene.chat.privates("Bo").length - earlier).toBe(5);

    const author = LENSES.find((lens) => card.text.includes(`${lens} point 0`));
    const { text } = await pressAndRead(thread, "Rest of the answer", pointsOf(author, count));
    expect(LENSES.filter((lens) => text.includes(`${lens} point 34`))).toEqual([author]);
  });

  test("a sealed council shows no answer", async () => {
    const thread = scene.say(`@council convene a council, ask the team first: ${QUESTION}`);
    const status = await thread.status();
    await vi.waitFor(() => expect(scene.panel.calls({ kind: "referee" })).toHaveLength(1), WAIT);
    const id = /"view:(\w+)/.exec(JSON.stringify(thread.posts()))[1];
    void scene.chat.pressForged(status, `answers:${id}`, "Ada");
    await thread.whisper("is asking the team first, so that waits");
    const { code, stdout } = await scene.council("show", id, "--answers");
    expect([code, stdout]).toEqual([1, ""]);
  });
});
