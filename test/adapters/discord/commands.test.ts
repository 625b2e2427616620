import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { pasteForm, pasted } from "../../support/paste-form.ts";
import { connect, startBot, viewOf } from "./bot.ts";

test("a second start leaves the same two commands", async () => {
  const { discord, gateway } = await startBot();
  await gateway.close();
  await (await connect(discord)).listen({});
  expect(discord.commands().map(({ name }) => name)).toEqual(["council", "Convene a council"]);
});

test("a command's late form becomes a button, and its form can end in silence", async () => {
  const form = { kind: "form", form: pasteForm };
  const delaysMs = [1000, 0];
  const { discord } = await startBot(
    {},
    { onCommand: () => sleep(delaysMs.shift(), form), onSubmit: async () => ({ kind: "done" }) },
  );
  expect((await discord.command("")).shown.buttons).toEqual(["Paste the reply"]);
  const opened = await discord.command("");
  expect(await discord.submit(opened.form, pasted)).toEqual({ ackMs: expect.any(Number) });
});

test("a private file reaches the presser alone, and its button takes a long reply", async () => {
  const submissions = [];
  const file = { name: "prompt.txt", content: "secret" };
  const view = viewOf("Copy it", [{ label: "Paste", action: "paste" }]);
  const { discord, chat, openThread } = await startBot(
    {},
    {
      onPress: async ({ action }) =>
        action === "paste"
          ? { kind: "form", form: pasteForm }
          : { kind: "file", private: true, view, file },
      async onSubmit(submission) {
        submissions.push(submission);
        return { kind: "notice", view: viewOf("Taken") };
      },
    },
  );
  const place = await openThread();
  await chat.post(place, viewOf("Status", [{ label: "Prompt", action: "prompt" }]), "m");
  const answer = await discord.press(discord.posts(place.thread)[0], "Prompt", "Grace");
  expect(String(answer.file.content)).toBe("secret");
  expect([discord.posts(place.thread).length, discord.privates("Ada").length]).toEqual([1, 0]);
  await discord.submit((await discord.press(answer.shown, "Paste", "Grace")).form, pasted, "Grace");
  expect(submissions).toMatchObject([{ place, values: pasted }]);
});

test("a download goes past the stated size, and stops at the limit", async () => {
  const { chat, hear } = await startBot();
  const files = [{ name: "a.png", mimeType: "image/png", content: "0123456789", size: 7 }];
  const [file] = (await hear({ text: "see", files })).attachments;
  expect(await chat.download(file, 10)).toHaveLength(10);
  await expect(chat.download(file, 9)).rejects.toThrow(/a.png is larger than/);
});
