import { describe, expect, test } from "vitest";
import { SAID } from "../fakes/panel.ts";
import { SOURCE } from "../support/bot.ts";
import { hasServers } from "../support/servers.ts";
import { SHORT_LEASE, useScene } from "./scene.ts";

const PLATFORMS = ["slack", "discord"] as const;
const QUESTION = "Redis queues or a Postgres table?";

const answered = (bot) => bot.logs.filter(({ msg }) => msg === "a model answered");

async function conveneAndDecide(scene, platform) {
  const { thread } = await scene.convene(QUESTION, { platform });
  const { text } = await thread.decide({ choice: SAID.paths[0] });
  expect(text).toContain(SAID.dissent);
  return thread;
}

describe.skipIf(!hasServers)("a gateway and a worker", () => {
  const scene = useScene([...PLATFORMS], { roles: ["gateway", "worker"], env: SHORT_LEASE });

  test("share the work: only the worker calls models", async () => {
    await Promise.all(PLATFORMS.map((platform) => conveneAndDecide(scene, platform)));
    expect(scene.bots.map((bot) => answered(bot).length)).toEqual([0, 14]);
  });

  test("a worker that takes over from a crashed one asks for no stored turn again", async () => {
    const release = scene.panel.hold({ kind: "critique" });
    const thread = scene.say(`@council convene a council: ${QUESTION}`);
    await expect.poll(() => scene.panel.calls({ kind: "critique" })).toHaveLength(3);
    await scene.bots[1].kill();
    release();
    await scene.start(["worker"]);
    expect((await thread.card()).text).toContain("10 calls");
    expect(scene.panel.calls({ kind: "opening" })).toHaveLength(3);
    expect(thread.posts()).toHaveLength(2);
  });
});

describe.skipIf(!hasServers)("Slack over signed HTTP", () => {
  const scene = useScene("slack", { chat: { mode: "http" } });

  test("runs a council through to its decision", async () => {
    expect(scene.env).not.toHaveProperty("SLACK_APP_TOKEN");
    await conveneAndDecide(scene, "slack");
  });
});

describe("both platforms in one process, from the source and with no server", () => {
  const scene = useScene([...PLATFORMS], { serverless: true, main: SOURCE, env: SHORT_LEASE });

  test.each(PLATFORMS)("%s gets its card, its decision and its file", async (platform) => {
    const thread = await conveneAndDecide(scene, platform);
    const { shown } = await thread.press(await thread.card(), "Full record");
    await thread.press((await thread.press(shown, "Export")).shown, "Markdown file");
    expect(String(scene.chats[platform].files()[0].content)).toContain("Decided by Ada");
  });

  test("the command line reads the record that the bot is writing", async () => {
    const thread = await conveneAndDecide(scene, "slack");
    const { code, stdout } = await scene.council("show", (await thread.record()).charter.id);
    expect(code).toBe(0);
    expect(stdout).toContain("Decided by Ada");
  });

  test("a card that was found again stays the only one when its edit is cut short", async () => {
    const release = scene.panel.hold({ kind: "referee" });
    const thread = scene.say(`@council convene a council: ${QUESTION}`);
    await thread.status("Referee …");
    scene.chat.failNextPost("drop-after-accept");
    scene.chat.dropNextEdit();
    release();
    await thread.status("Done");
    expect(thread.cards()).toHaveLength(1);
  });
});
