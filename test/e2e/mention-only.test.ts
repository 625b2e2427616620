import { expect, test } from "vitest";
import { onEachPlatform } from "./scene.ts";

onEachPlatform(shortcuts, {
  serverless: true,
  settings: () => ({ access: { mentionOnly: true } }),
  chat: { mentionOnly: true },
});

function shortcuts(scene) {
  async function conveneOn(messageId) {
    const { form } = await scene.chat.shortcut(messageId);
    void scene.chat.submit(form, {});
  }

  test("the shortcut reads its message and file without the history", async () => {
    const files = [{ name: "plan.md", mimeType: "text/markdown", content: "Lease ends in May." }];
    const thread = scene.say("Do we move the bakery?", { files });
    await conveneOn(thread.messageId);
    await thread.card();
    const { charter } = await thread.record();
    expect(charter).toMatchObject({ question: "Do we move the bakery?", unread: [] });
    expect(charter.sources.at(-1).text).toContain("Lease ends in May.");
  });

  test("in a thread it reads its message, and names the rest as not read", async () => {
    const thread = scene.say("The oven is failing.");
    await conveneOn(thread.say("Do we buy a new one?").id);
    await thread.card();
    expect((await thread.record()).charter).toMatchObject({
      sources: [{ text: "Do we buy a new one?" }],
      unread: [{ name: "the rest of the thread", cause: "mention-only" }],
    });
  });
}
