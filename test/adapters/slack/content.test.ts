import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { toUnresolved } from "../../../adapters/slack/messages.ts";
import { SEED } from "../../support/seed.ts";
import { setUp, view } from "./harness.ts";

const files = [{ name: "terms.md", mimeType: "text/markdown", content: "900" }];
const plain = (text) => ({ type: "plain_text", text });
const section = (text) => ({ type: "section", text: { type: "mrkdwn", text } });
const run = (text) => ({ type: "rich_text_section", elements: [{ type: "text", text }] });
const rich = (...elements) => ({ type: "rich_text", elements });
const cell = (text) => ({ type: "raw_text", text });
const read = (raw) => toUnresolved({ botId: "B0US", botUserId: "U0US" }, raw).message;
const content = (text) => ({ kind: "content", text });

it("reads a forward, with its files and mentions", async () => {
  const { hear } = await setUp();
  const forward = { user: "Legal", text: "@Bo says 900 a week.", files };
  expect(await hear({ text: "should we accept this?", forward })).toMatchObject({
    text: "should we accept this?",
    parts: [
      {
        kind: "forward",
        author: { name: "Legal" },
        sender: "person",
        text: forward.text,
        at: 1_700_000_000_000,
      },
    ],
    mentions: [{ name: "Bo" }],
    attachments: [{ name: "terms.md" }],
  });
});

it("reads an alert that has no text", async () => {
  const { hear } = await setUp();
  const alert = { title: "Disk 97% on db-2", fields: { Growth: "3 GB an hour" } };
  const { parts } = await hear({ text: "", user: "Pager", bot: true, alert });
  expect(parts).toEqual([content("Disk 97% on db-2\nGrowth: 3 GB an hour")]);
});

it("reads blocks in order, and names a kind that it does not know", () => {
  const table = { type: "table", rows: [[cell("Item"), cell(""), rich(run("a < b"))]] };
  const blocks = [section("New request"), section("A laptop"), { type: "hologram" }, table];
  expect(read({ text: "New request", blocks }).parts).toEqual([
    content("A laptop\nItem |  | a < b"),
    { kind: "unread", name: 'a Slack "hologram" element', phrase: expect.anything() },
  ]);
});

it("reads what was typed once", () => {
  const list = { type: "rich_text_list", style: "bullet", elements: [run("a"), run("b & c")] };
  const quote = { ...run("so"), type: "rich_text_quote" };
  const code = { ...run("x = 1"), type: "rich_text_preformatted" };
  const text = "*Plan*:\n• a\n• b &amp; c\n&gt; so\n```x = 1```";
  expect(read({ text, blocks: [rich(run("Plan:\n"), list, quote, code)] }).parts).toEqual([]);
});

it("reads the files of a mention that came without them, in any process", async () => {
  const { slack, chat, hear } = await setUp();
  const message = await hear({ text: "@council this?", files });
  expect(message.attachments).toMatchObject([{ name: "terms.md" }]);
  expect(slack.calls("conversations.replies")).toBe(0);

  const { id } = slack.seed({ text: "@council and this?", files });
  const pending = { references: [], fileIds: [], mayLackFiles: true };
  const kept = await chat.complete({ ...message, id, attachments: [], pending });
  expect(kept.attachments).toMatchObject([{ name: "terms.md" }]);
});

it("waits for a slow description of a file from another organisation", async () => {
  const { slack, hear } = await setUp();
  const { attachments } = await hear({ text: "", files });
  slack.disturb("files.info", sleep(450));
  const raw = { files: [{ id: attachments[0].ref, file_access: "check_file_info" }] };
  expect((await hear({ text: "", raw })).attachments).toEqual(attachments);
});

it("leaves out its own card and files, however they are shared", async () => {
  const { hear, show } = await setUp();
  const { post } = await show(view("Use Redis"));
  const ours = [{ kind: "forward", sender: "self", text: "" }];
  expect((await hear({ text: "See", forward: { id: post.id } })).parts).toMatchObject(ours);
  const author_link = "https://example.slack.com/services/B0US";
  const unfurl = { is_msg_unfurl: true, author_link, text: "Use Redis", files: [{ id: "F1" }] };
  for (const raw of [{ attachments: [unfurl] }, { files: [{ id: "F1", user: "U0US" }] }])
    expect(read(raw)).toMatchObject({ parts: ours, attachments: [] });
});

it.each([
  [["channels:read", "usergroups:read"], "@leads in #plans", 0],
  [[], "@(group S0LEADS) in #(channel C0PLANSXX)", 2],
])("names a group and a channel with the scopes %j", async (withScopes, text, unread) => {
  const { slack, hear } = await setUp({ withScopes, firstManifest: true });
  slack.joinGroup("Ada", "S0LEADS");
  const raw = { text: `<!subteam^S0LEADS> in <#${slack.channelId("plans")}>` };
  const message = await hear({ text: "", raw });
  expect(message.text).toBe(text);
  expect(message.parts.map(({ kind }) => kind)).toEqual(Array(unread).fill("unread"));
});

it("tells namesakes apart, and mentions no app", async () => {
  const { slack, hear } = await setUp();
  for (const user of ["Samuel", "Samira"]) slack.setDisplayName(user, "Sam");
  slack.seed({ text: "Up", user: "Datadog", bot: true });
  const message = await hear({ text: "@Samuel @Samira @Datadog", user: "Samira" });
  expect(message.text).toBe("@Sam @Sam (2) @Datadog");
  expect(message.author).toEqual({ id: slack.idOf("Samira"), name: "Sam", fullName: "Samira" });
  expect(message.mentions).toEqual([
    { id: slack.idOf("Samuel"), name: "Sam", fullName: "Samuel" },
    { id: slack.idOf("Samira"), name: "Sam (2)", fullName: "Samira" },
  ]);
});

it("takes a person who posts through an app for a person, and nothing automated", async () => {
  const { hear } = await setUp();
  const relayed = await hear({ text: "Hi", viaApp: true });
  expect(relayed).toMatchObject({ sender: "person", author: { name: "Ada" } });
  const webhook = { user: undefined, bot_id: "B1", subtype: "bot_message" };
  for (const said of [{ user: "Pager", bot: true }, { raw: webhook }])
    expect((await hear({ text: "Hi", ...said })).sender).toBe("bot");
});

// Each shape calls `word` for every text that it shows, in the order shown.
const BLOCKS = [
  (word) => ({
    ...section(word()),
    fields: [plain(word())],
    accessory: { type: "button", text: plain(word()) },
  }),
  (word) => ({ type: "header", text: plain(word()) }),
  (word) => ({ type: "markdown", text: word() }),
  (word) => ({ type: "context", elements: [plain(word()), { type: "image", alt_text: word() }] }),
  (word) => ({ type: "table", rows: [[cell(word()), rich(run(word()))], [cell(word())]] }),
  (word) => rich(run(word()), { type: "rich_text_list", elements: [run(word()), run(word())] }),
  (word) =>
    rich({
      type: "rich_text_quote",
      elements: [{ type: "link", text: word(), url: "https://a.example" }],
    }),
  (word) => ({
    type: "carousel",
    elements: [{ type: "card", title: plain(word()), body: plain(word()) }],
  }),
  (word) => ({ type: "container", title: plain(word()), child_blocks: [section(word())] }),
  (word) => ({
    type: "plan",
    title: word(),
    tasks: [{ title: word(), status: "error", output: rich(run(word())) }],
  }),
  (word) => ({
    type: "input",
    label: plain(word()),
    element: { type: "checkboxes", options: [{ text: plain(word()) }] },
  }),
  (word) => ({
    type: "data_visualization",
    title: word(),
    chart: { type: "pie", segments: [{ label: word(), value: 1 }] },
  }),
  (word) => ({ type: word() }),
  (word) => rich({ type: "rich_text_section", elements: [{ type: word() }] }),
];
const ATTACHMENTS = [
  (word, blocks) => ({
    pretext: word(),
    title: word(),
    text: word(),
    blocks: blocks(),
    footer: word(),
  }),
  (word) => ({ fields: [{ title: word(), value: word() }], actions: [{ text: word() }] }),
  (word) => ({ fallback: word() }),
  (word, blocks) => ({
    is_share: true,
    text: word(),
    message_blocks: [{ message: { blocks: blocks() } }],
  }),
];

it("reads every visible text once and in order, or names it as not read", async () => {
  const someBlocks = fc.array(fc.constantFrom(...BLOCKS), { maxLength: 5 });
  const someAttachments = fc.array(fc.tuple(fc.constantFrom(...ATTACHMENTS), someBlocks));
  const property = fc.asyncProperty(someBlocks, someAttachments, async (blocks, attachments) => {
    const words = [];
    const word = () => words[words.push(`w${words.length}x`) - 1];
    const build = (shapes) => shapes.map((shape) => shape(word));
    const { text, parts } = read({
      text: word(),
      blocks: build(blocks),
      attachments: attachments.map(([shape, inner]) => shape(word, () => build(inner))),
    });
    const wordsIn = (key) => parts.flatMap((part) => part[key]?.match(/w\d+x/g) ?? []);
    const named = wordsIn("name");
    expect([text, ...wordsIn("text")]).toEqual(words.filter((it) => !named.includes(it)));
  });
  await fc.assert(property, { seed: SEED });
});
