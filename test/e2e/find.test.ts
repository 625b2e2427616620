import { describe, expect, test } from "vitest";
import { OPEN_CHANNELS, useScene } from "./scene.ts";

describe.each(["slack", "discord"])("a decision in another channel, on %s", (platform) => {
  const scene = useScene(platform, { serverless: true, settings: OPEN_CHANNELS });
  const where = { channel: "lobby" };

  test("is found by another name, and shown to the asker of a like question alone", async () => {
    const { chat } = scene;
    const first = await scene.convene("Should our traces go to Datadog or Grafana?");
    await first.thread.decide({ choice: "Something else", other: "Datadog for a zebra year" });
    const { id } = (await first.thread.record()).charter;

    const reading = { intent: "search", question: "observability vendor", alsoCalled: ["Datadog"] };
    const asked = scene.say(scene.panel.reads("@council which vendor watches us?", reading), where);
    const found = async () => {
      if (platform === "slack") return asked.whisper("Decided by Ada");
      const reply = await asked.whisper("“observability vendor” and “Datadog” here, and in no");
      return (await asked.press(reply, "Look in other channels")).shown;
    };
    expect((await found()).text).toContain("zebra year");

    scene.panel.clear();
    const { thread } = await scene.convene("Datadog or Grafana for the mobile traces?", where);
    const told =
      platform === "slack"
        ? await thread.whisper("decided already")
        : (await thread.press(await thread.status("Done"), "Decided before?")).shown;
    expect(told.text).toMatch(/decided already.*zebra year.*in another channel/s);
    expect(chat.privates().at(-1).text).toBe(told.text);
    const lasting = JSON.stringify([thread.posts().map(({ text }) => text), await thread.record()]);
    for (const hidden of ["zebra", id]) expect(lasting).not.toContain(hidden);
    expect(scene.panel.calls({ prompt: "zebra" })).toEqual([]);
  });
});
