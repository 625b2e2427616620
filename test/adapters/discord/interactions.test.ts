import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { startBot, viewOf } from "./bot.ts";

const form = {
  action: "decide:1",
  title: "Record decision",
  submit: "Record",
  fields: [
    {
      name: "path",
      label: "Path",
      required: true,
      kind: "choice",
      options: [{ value: "a", label: "Redis", detail: "Fast" }],
    },
    {
      name: "reason",
      label: "Why",
      hint: "One line",
      required: false,
      kind: "paragraph",
      maxLength: 500,
    },
    { name: "revisit", label: "Revisit", required: false, kind: "date" },
  ],
};

async function withCard(script, channel = "general") {
  const { discord, chat, openThread } = await startBot({}, script);
  const place = await openThread({ text: "q", channel });
  await chat.post(place, viewOf("card", [{ label: "Open", action: "open:1" }]), "m");
  return { discord, place, card: discord.posts(place.thread ?? place.channel)[0] };
}

test.each(["general", "dm"])(
  "a form in %s comes back with its values, place and person",
  async (channel) => {
    const submissions = [];
    const { discord, place, card } = await withCard(
      {
        onPress: async () => ({ kind: "form", form }),
        async onSubmit(submission) {
          submissions.push(submission);
          return { kind: "done" };
        },
      },
      channel,
    );
    const opened = await discord.press(card, "Open", "Grace");
    await discord.submit(opened.form, { path: "a", reason: " ", revisit: "next May" }, "Grace");
    expect(submissions).toMatchObject([
      { action: "decide:1", place, person: { name: "Grace" }, direct: channel === "dm" },
    ]);
    expect(submissions[0].values).toEqual({ path: "a", revisit: "next May" });
  },
);

test("an invalid form shows the problem and what was typed", async () => {
  const { discord, card } = await withCard({
    onPress: async () => ({ kind: "form", form }),
    onSubmit: async ({ values }) => ({
      kind: "invalid",
      field: "revisit",
      problem: "Not a date.",
      view: viewOf(values.revisit),
    }),
  });
  const opened = await discord.press(card, "Open");
  const { error, shown } = await discord.submit(opened.form, { path: "a", revisit: "soonish" });
  expect(error).toBe("Not a date.");
  expect(shown.text).toContain("soonish");
});

test("details are private, and their buttons work, in an archived thread too", async () => {
  const { discord, place, card } = await withCard({
    onPress: async ({ action }) =>
      action === "file"
        ? { kind: "file", view: viewOf("Here"), file: { name: "full record.md", content: "all" } }
        : { kind: "details", view: viewOf("Points", [{ label: "Download", action: "file" }]) },
  });
  discord.archive(place.thread);
  const { shown } = await discord.press(card, "Open");
  expect(shown.text).toBe("Title\n\nPoints");
  expect((await discord.press(shown, "Download")).file).toEqual({
    name: "full-record.md",
    content: Buffer.from("all"),
  });
  expect([
    discord.privates("Ada").length,
    discord.privates("Grace").length,
    discord.posts(place.thread).length,
  ]).toEqual([2, 0, 1]);
});

test("an answer that takes longer than Discord's deadline still arrives", async () => {
  const { discord, card } = await withCard({
    onPress: () => sleep(3050, { kind: "notice", view: viewOf("Stopped") }),
  });
  expect((await discord.press(card, "Open")).shown.text).toBe("Stopped");
});

test("a form that comes too late becomes the same button to press again", async () => {
  const delaysMs = [1000, 0];
  const { discord, card } = await withCard({
    onPress: () => sleep(delaysMs.shift(), { kind: "form", form }),
  });
  const { shown } = await discord.press(card, "Open");
  expect((await discord.press(shown, "Open")).form.title).toBe("Record decision");
});
