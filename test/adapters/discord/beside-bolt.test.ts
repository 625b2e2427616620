import "@slack/bolt";
import { expect, test } from "vitest";
import { startBot } from "./bot.ts";

test("a file uploads in a process that has also loaded Bolt", async () => {
  const { discord, chat, openThread } = await startBot();
  await chat.upload(await openThread(), { name: "record.md", content: "# Décision" });
  expect(discord.files()).toEqual([{ name: "record.md", content: Buffer.from("# Décision") }]);
});
