import { describe, expect, it } from "vitest";
import { setUp, view } from "./harness.ts";

const options = (count) =>
  Array.from({ length: count }, (_, n) => ({ value: `${n}`, label: `Path ${n}` }));
const form = {
  action: "save",
  title: "Record decision",
  submit: "Save",
  fields: [
    { name: "path", label: "Path", required: true, kind: "choice", options: options(3) },
    { name: "more", label: "More", required: false, kind: "choice", options: options(25) },
    { name: "why", label: "Why", required: false, kind: "paragraph", maxLength: 4000 },
    { name: "when", label: "When", required: false, kind: "date" },
  ],
};
const invalid = { kind: "invalid", field: "why", problem: "Say why.", view: view("You chose 1") };

describe.each(["socket", "http"])("buttons and forms over %s", (mode) => {
  async function openForm(settings = {}) {
    const bot = await setUp({ mode, ...settings });
    bot.answers["do:Decide"] = { kind: "form", form };
    const { place, post } = await bot.show(view("Card", "Decide"));
    return { ...bot, place, opened: (await bot.slack.press(post, "Decide", "Grace")).form };
  }

  it("hands over who submitted what and where, without blank fields", async () => {
    const { slack, acts, answers, place, opened } = await openForm();
    answers.save = { kind: "notice", view: view("Saved") };
    const { shown } = await slack.submit(
      opened,
      { path: "1", why: " ", when: "2027-03-01" },
      "Grace",
    );
    expect(acts[1]).toMatchObject({ action: "save", place, person: { name: "Grace" } });
    expect(acts[1].values).toEqual({ path: "1", when: "2027-03-01" });
    expect(shown).toMatchObject({ text: "Saved", thread: place.thread });
    expect(slack.privates("Ada")).toEqual([]);
  });

  it("keeps the form open with the problem beside its field", async () => {
    const { slack, answers, opened } = await openForm();
    answers.save = invalid;
    expect((await slack.submit(opened, { path: "1" }, "Grace")).error).toBe("Say why.");
  });

  it("follows a form with one that no ack could hold", async () => {
    const { slack, answers, opened } = await openForm();
    const menu = { ...form.fields[1], options: options(50) };
    const fields = Array.from({ length: 18 }, (_, n) => ({ ...menu, name: `menu${n}` }));
    answers.save = { kind: "notice", view: view("Kept", "More"), next: { ...form, fields } };
    const second = (await slack.submit(opened, { path: "1" }, "Grace")).form;
    expect([second.fields.length, second.raw.id]).toEqual([18, opened.raw.id]);
    expect(JSON.stringify(second.raw).length).toBeGreaterThan(20_480);
  });

  it("leaves a button to the second form if Slack will not show it", async () => {
    const { slack, answers, opened } = await openForm({ quietMs: 500 });
    answers.save = { kind: "notice", view: view("Kept", "Decide"), next: form };
    slack.disturb("views.update", { retryAfter: 30 });
    const { shown } = await slack.submit(opened, { path: "1" }, "Grace");
    expect((await slack.press(shown, "Decide", "Grace")).form.title).toBe(form.title);
  });

  it("sends a problem that no ack could hold as a message", async () => {
    const { slack, answers, opened } = await openForm();
    answers.save = { ...invalid, problem: "日本語".repeat(2400) };
    const { shown } = await slack.submit(opened, { path: "1" }, "Grace");
    expect(shown.text.match(/日/g)).toHaveLength(2400);
  });

  it("acks before a slow handler answers, and sends the problem afterwards", async () => {
    const { slack, answers, opened } = await openForm();
    const slow = Promise.withResolvers();
    answers.save = slow.promise;
    const submitted = slack.submit(opened, { path: "1" }, "Grace");
    await expect.poll(() => slack.ackTimesMs.length).toBe(5);
    slow.resolve(invalid);
    expect((await submitted).shown.text).toBe("Say why.\nYou chose 1");
  });

  it("follows buttons through more details than Slack stacks, to a form and a file", async () => {
    const { slack, acts, answers, show } = await setUp({ mode });
    answers["do:More"] = { kind: "details", view: view("Details", "More", "Decide", "File") };
    answers["do:Decide"] = { kind: "form", form };
    answers["do:File"] = {
      kind: "file",
      view: view("Here"),
      file: { name: "r.md", content: "# é" },
    };
    const { place, post } = await show(view("Card", "More"));
    let shown = post;
    for (let depth = 0; depth < 4; depth += 1) ({ shown } = await slack.press(shown, "More"));
    expect(shown).toMatchObject({ text: "Title\nDetails", raw: { type: "modal" } });
    const { file } = await slack.press(shown, "File");
    expect(file).toEqual({ name: "r.md", content: Buffer.from("# é"), thread: place.thread });
    expect((await slack.press(shown, "Decide")).form.title).toBe("Record decision");
    expect(acts.map((act) => act.place)).toEqual(Array(6).fill(place));
    expect(new Set(acts.map(({ id }) => id)).size).toBe(6);
  });

  it("answers in the thread, in full, once the trigger has expired", async () => {
    const { slack, acts, answers, show } = await setUp({ mode, triggerLifeMs: 0 });
    answers["do:More"] = { kind: "details", view: view("word ".repeat(4000), "Decide") };
    answers["do:Decide"] = { kind: "form", form };
    const { place, post } = await show(view("Card", "More"));
    await slack.press(post, "More");
    await expect.poll(() => slack.privates().at(-1).buttons).toEqual(["Decide"]);
    const pages = slack.privates();
    expect(pages.flatMap(({ text }) => text.match(/word/g) ?? [])).toHaveLength(4000);
    expect((await slack.press(pages.at(-1), "Decide")).shown.text).toMatch(/again/);
    expect(acts[1].place).toEqual(place);
  });

  it("acks a button that the handler has nothing to say to", async () => {
    const { slack, show } = await setUp({ mode, quietMs: 50 });
    const { post } = await show(view("Card", "Old"));
    expect(await slack.press(post, "Old")).toEqual({ ackMs: expect.any(Number) });
  });

  it("answers a private reply's button visibly while the thread has no replies", async () => {
    const { slack, chat, acts, answers, hear } = await setUp({ mode });
    answers["do:Yes"] = { kind: "notice", view: view("Noted") };
    const asked = await hear({ text: "A question" });
    const place = await chat.openThread(asked.place, asked.id, "Title");
    await chat.replyPrivately(place, asked.author, view("Go on?", "Yes"), asked.id);
    expect((await slack.press(slack.privates()[0], "Yes")).shown.text).toBe("Noted");
    expect(acts[0].place).toEqual(place);
  });

  it("says which scope an upload lacks", async () => {
    const { slack, answers, show } = await setUp({ mode, withoutScopes: ["files:write"] });
    answers["do:File"] = { kind: "file", view: view("Here"), file: { name: "r.md", content: "x" } };
    const { post } = await show(view("Card", "File"));
    expect((await slack.press(post, "File")).shown.text).toMatch(/files:write/);
  });
});
