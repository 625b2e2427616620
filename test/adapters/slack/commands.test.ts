import { createServer } from "node:http";
import { describe, expect, it, onTestFinished } from "vitest";
import { reopenForm } from "../../../src/chat/convene-form.ts";
import { load } from "../../config/load.ts";
import { listen } from "../../fakes/slack/delivery.ts";
import { pasteForm, pasted } from "../../support/paste-form.ts";
import { setUp, view } from "./harness.ts";

const notes = { name: "a.md", mimeType: "text/markdown", content: "0123456789" };

/** The second form, which lists the models. */
function formWith(chat, catalog, count = 0) {
  const names = Array.from({ length: count }, (_, n) => `${"name-".repeat(15)}${n}`);
  const config = {
    ...load({}),
    lenses: new Map(names.map((id) => [id, { id, name: id }])),
    panels: new Map(names.map((id) => [id, { seats: names }])),
  };
  const saved = {
    channel: "C1",
    about: { id: "new", detail: "" },
    values: { question: "Buy?", model1: "openai/gpt-6" },
  };
  const service = { config, catalog: () => catalog, store: { offers: { find: () => saved } } };
  const actor = { place: { channel: "C1", thread: null } };
  return reopenForm({ service, chat, actor }, { id: "draft", detail: "1" });
}

describe.each(["socket", "http"])("commands over %s", (mode) => {
  it("opens the form while discovery hangs", async () => {
    const { slack, chat, answers, acts } = await setUp({ mode });
    answers.open = formWith(chat, new Promise(() => {}));
    const { form } = await slack.command("ask @Grace: a < b?");
    expect(acts[0]).toMatchObject({ text: "ask @Grace: a < b?", person: { name: "Ada" } });
    expect(JSON.stringify(form.raw)).toContain("Still looking for models");
    expect(form.fields.find(({ name }) => name === "model1").value).toBe("openai/gpt-6");
  });

  it("answers in a channel that the bot is not in", async () => {
    const { slack, answers } = await setUp({ mode });
    answers.open = { kind: "notice", view: view("Found 3") };
    expect((await slack.command("refresh", { channel: "uninvited" })).shown.text).toBe("Found 3");
  });
});

it("fits hundreds of models, lenses and panels into Slack's limits", async () => {
  const { slack, chat, answers } = await setUp();
  const models = Array.from({ length: 400 }, (_, n) => ({ provider: "r", id: "m".repeat(90) + n }));
  answers.open = formWith(chat, Promise.resolve({ models }), 200);
  expect((await slack.command("")).form.fields.at(-1).options).toHaveLength(50);
});

it("offers a button, and the typed text, once the trigger has expired", async () => {
  const { slack, chat, answers } = await setUp({ triggerLifeMs: 0 });
  answers.open = formWith(chat, Promise.resolve({ models: [] }));
  const { shown } = await slack.command("Buy?");
  expect(shown.text).toContain("You wrote: Buy?");
  expect(shown.buttons).toEqual(["Convene a council"]);
});

it("sends a private file to the presser alone, and takes a long reply through its button", async () => {
  const { slack, answers, acts, show } = await setUp();
  const file = { name: "prompt.txt", content: "secret" };
  answers["do:Prompt"] = { kind: "file", private: true, view: view("Copy it", "Paste"), file };
  answers["do:Paste"] = { kind: "form", form: pasteForm };
  answers.paste = { kind: "notice", view: view("Taken") };
  const { place, post } = await show(view("Status", "Prompt"));
  const { shown } = await slack.press(post, "Prompt", "Grace");
  expect(slack.files()).toMatchObject([{ channel: `D${acts[0].person.id}`, thread: null }]);
  expect(shown).toMatchObject({
    thread: place.thread,
    text: expect.stringContaining("direct messages"),
  });
  await slack.submit((await slack.press(shown, "Paste", "Grace")).form, pasted, "Grace");
  expect(acts[2]).toMatchObject({ place, values: pasted });
});

it("downloads past the stated size, and stops at the limit", async () => {
  const { chat, hear } = await setUp();
  const [file] = (await hear({ text: "See", files: [{ ...notes, raw: { size: 7 } }] })).attachments;
  expect(await chat.download(file, 10)).toHaveLength(10);
  await expect(chat.download(file, 9)).rejects.toThrow(/a.md is larger than/);
});

it("tells the sign-in page from an attached page", async () => {
  const { slack, chat, hear } = await setUp();
  const page = { name: "b.html", mimeType: "text/html", content: "<p>".repeat(50) };
  const [file] = (await hear({ text: "See", files: [page] })).attachments;
  slack.serveSignInPage();
  await expect(chat.download(file)).rejects.toThrow(/sign-in page.*files:read/);
});

it("does not ask another host for a file", async () => {
  const { slack, chat, hear } = await setUp();
  const asked = [];
  const other = createServer((request, response) => response.end(String(asked.push(request.url))));
  const port = await listen(other);
  onTestFinished(() => void other.close());
  const [file] = (await hear({ text: "See", files: [notes] })).attachments;
  slack.describeFile(file.ref, { url_private: `http://127.0.0.1:${port}/a.md` });
  await expect(chat.download(file)).rejects.toThrow(/not stored in Slack/);
  expect(asked).toEqual([]);
});
