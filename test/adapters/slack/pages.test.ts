import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { readFiles } from "../../../src/sources/files.ts";
import { setUp } from "./harness.ts";

const misread = (name) =>
  JSON.parse(readFileSync(new URL(`../../sources/misread/${name}`, import.meta.url), "utf8"));

function sample(name, changes = {}, content?) {
  const { file, download } = misread(name);
  const { id: _, ...raw } = { ...file, ...changes };
  return { name: raw.name, mimeType: raw.mimetype, content: content ?? download.body, raw };
}

/** What the models are given. */
async function read(file) {
  const { chat, hear } = await setUp();
  const { attachments, parts } = await hear({ text: "See", files: [file] });
  const inputs = attachments.map((it) => ({
    ...it,
    link: null,
    download: () => chat.download(it, 10_000),
  }));
  const { sources, unread } = await readFiles(inputs, { documents: true, images: true }, 10_000);
  expect(unread).toEqual([]);
  return { text: JSON.stringify(sources), parts };
}

it.each(["slack-canvas-a.json", "slack-email-a.json"])("reads %s", async (name) => {
  const { mustReach, mustMatch = [] } = misread("expected.json").find(({ file }) => file === name);
  const { text } = await read(sample(name));
  for (const pattern of [...mustReach, ...mustMatch]) expect(text).toMatch(new RegExp(pattern));
});

it("reads a canvas's ticks and numbers, whatever its name and stated size", async () => {
  const html =
    "<div class='quip-canvas-content'><h1>Sign in</h1>" +
    "<div data-section-style='7'><ul><li class='checked'>Book</li><li class=''>Pay</li></ul></div>" +
    "<div data-section-style='6'><ul><li>Draft</li><li>Send</li></ul></div></div>";
  const { text } = await read(sample("slack-canvas-a.json", { name: "a.zip", size: 3 }, html));
  expect(text).toMatch(/☒ Book.*☐ Pay.*1\. Draft.*2\. Send/);
});

it("gives an e-mail its headers, and names its attachments as not read", async () => {
  const { text, parts } = await read(
    sample("slack-email-a.json", {
      name: "Your invoice.pdf",
      size: 500_000,
      to: [{ name: "", address: "ada@example.com" }],
      headers: { date: "Tue, 11 Nov 2025 10:00:00 +0000" },
      attachments: [{ filename: "terms.pdf" }],
    }),
  );
  expect(text).toMatch(
    /From: Quillwort Sales <sales@example.com>.*To: <ada@example.com>.*11 Nov 2025.*9 May.*7315/,
  );
  expect(parts).toEqual([
    { kind: "unread", name: "terms.pdf, attached to an e-mail", phrase: expect.anything() },
  ]);
});

it.each(["slack-canvas-a.json", "slack-email-a.json"])(
  "does not take the sign-in page for %s",
  async (name) => {
    const { slack, chat, hear } = await setUp();
    const [file] = (await hear({ text: "See", files: [sample(name)] })).attachments;
    slack.serveSignInPage();
    await expect(chat.download(file, 10_000)).rejects.toThrow(/sign-in page/);
  },
);
