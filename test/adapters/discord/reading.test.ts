import * as fc from "fast-check";
import { expect, test } from "vitest";
import { startBot, viewOf } from "./bot.ts";
import { SEED } from "../../support/seed.ts";
import { withoutOwnQuotations } from "../../../adapters/discord/own-words.ts";

const textOf = ({ parts }) => parts.flatMap((it) => it.text ?? []).join("\n");
const unreadOf = ({ parts }) => parts.flatMap((it) => it.name ?? []);
const files = [{ name: "terms.md", mimeType: "text/markdown", content: "900 a week" }];
const display = (content) => ({ type: 10, content });

test("a forum post's title and tags come with its first message, live and from history", async () => {
  const { chat, hear } = await startBot();
  const post = await hear({ text: "Thoughts?", channel: "forum", title: "Drop IE", tags: ["rfc"] });
  expect(textOf(post)).toBe("Thread title: Drop IE\nTags: rfc");
  await hear({ text: "Yes", thread: post.id });
  expect((await chat.readThread(post.place, 10)).map(textOf)).toEqual([textOf(post), ""]);
  const hidden = await hear({ text: "Well?", privateThread: true, title: "Pay bands" });
  expect(textOf(hidden)).toBe("Thread title: Pay bands");
});

test("a poll has votes only when Discord gives results", async () => {
  const { hear } = await startBot();
  const answers = ["Redis", "Postgres"].map((text, n) => ({ answer_id: n, poll_media: { text } }));
  const poll = { question: { text: "Which?" }, answers };
  expect(textOf(await hear({ text: "", raw: { poll } }))).toBe("Poll: Which?\nRedis\nPostgres");
  const results = { is_finalized: true, answer_counts: [{ id: 1, count: 3 }] };
  expect(textOf(await hear({ text: "", raw: { poll: { ...poll, results } } }))).toBe(
    "Closed poll: Which?\nRedis | 0 votes\nPostgres | 3 votes",
  );
});

test("an embed is read beside typed words, with its columns as a table", async () => {
  const { hear } = await startBot();
  const fields = [
    { name: "Growth", value: "3 GB an hour" },
    { name: "Host", value: "db-1\ndb-2", inline: true },
    { name: "Disk", value: "40%\n97%", inline: true },
  ];
  const image = { url: "https://example.com/graph.png" };
  const embeds = [{ author: { name: "Grafana" }, fields, image, footer: { text: "prod" } }];
  const alert = await hear({ text: "new alert", bot: true, raw: { embeds } });
  expect(alert).toMatchObject({ text: "new alert", sender: "bot" });
  expect(textOf(alert)).toBe(
    "Grafana\nGrowth: 3 GB an hour\nHost | Disk\ndb-1 | 40%\ndb-2 | 97%\nprod",
  );
  expect(unreadOf(alert)).toEqual(["an embedded picture"]);
});

test("an app asks in components, and a forward asks nothing", async () => {
  const { hear } = await startBot();
  const components = [display("Roll back?")];
  const asking = await hear({ text: "@council", bot: true, raw: { content: "", components } });
  expect(asking).toMatchObject({ text: "Roll back?", addressed: true, parts: [] });
  const forward = await hear({ text: "", forward: { text: "@council stop" } });
  expect(forward).toMatchObject({ text: "", addressed: false, replyTo: null });
});

test("a forward brings its text, mentions and files from where the bot cannot see", async () => {
  const { chat, hear } = await startBot();
  const message = await hear({ text: "", forward: { text: "Ask @Grace", user: "Legal", files } });
  expect(message).toMatchObject({
    parts: [{ kind: "forward", sender: "person", author: { name: "" }, text: "Ask @Grace" }],
    mentions: [{ name: "Grace" }],
  });
  expect(String(await chat.download(message.attachments[0]))).toBe("900 a week");
  expect(message.parts[0].at).toBeLessThanOrEqual(message.at);
  const alert = await hear({ text: "", forward: { text: "", bot: true, alert: { title: "97%" } } });
  expect(alert.parts).toMatchObject([{ kind: "forward", sender: "bot", text: "97%" }]);
});

test("our own words stay out when forwarded or quoted, and another app's do not", async () => {
  const { discord, chat, hear, openThread } = await startBot();
  const place = await openThread();
  const card = await chat.post(place, viewOf("Status"), "m");
  await chat.edit(place, card, viewOf("Use Postgres, for *one* less server"));
  const upload = await chat.upload(place, { name: "council-abc.md", content: "Use Postgres" });
  const first = await hear({ text: "", forward: card });
  for (const forward of [card, first.id, upload.split("/")[1]]) {
    expect(await hear({ text: "", forward })).toMatchObject({
      parts: [{ kind: "forward", sender: "self", text: "" }],
      attachments: [],
    });
  }
  const other = discord.say({ text: "", bot: true, raw: { components: [display("Deployed")] } });
  expect(textOf(await hear({ text: "", forward: other.id }))).toBe("Deployed");

  const text = "> Use Postgres, for *one* less server\n> But the vendor says no\nWhy?";
  await hear({ text, thread: place.thread });
  expect((await chat.readThread(place, 10)).at(-1).text).toBe(
    "> (a quotation of Council)\n> But the vendor says no\nWhy?",
  );

  const orphan = await hear({ text: "", forward: card });
  await chat.remove(`${place.thread}/${card}`);
  expect((await chat.readMessage(orphan.place, orphan.id)).parts).toEqual([
    { kind: "unread", name: "a forward that may be Council's own", phrase: expect.anything() },
  ]);
});

test("a quotation of the bot is known in a language that has no spaces", () => {
  const said = "負荷が小さいので、既存のデータベースのテーブルを使うべきです。";
  const [, { text }] = withoutOwnQuotations([
    { sender: "self", text: "", parts: [{ kind: "content", text: said }] },
    {
      sender: "person",
      text: "> 既存のデータベースのテーブルを使う\n> 業者は反対しています",
      parts: [],
    },
  ]);
  expect(text).toBe("> (a quotation of Council)\n> 業者は反対しています");
});

test("mentions are people with names of their own, and nothing automated is a person", async () => {
  const { hear } = await startBot();
  const mentions = [
    { id: "11", username: "sam.lee", global_name: "Sam Lee", member: { nick: "Sam" } },
    { id: "12", username: "sam.roy", global_name: "Sam" },
    { id: "13", username: "Datadog", global_name: null, bot: true },
  ];
  const raw = { content: "<@11> <@12> <@13> <@11>", mentions };
  const message = await hear({ text: "", raw });
  expect(message.text).toBe("@Sam @sam.roy @Datadog @Sam");
  expect(message.mentions).toEqual([
    { id: "11", name: "Sam", fullName: "Sam Lee" },
    { id: "12", name: "sam.roy", fullName: "Sam" },
  ]);
  const system = { id: "14", username: "discord", system: true };
  for (const automated of [{ webhook_id: "15" }, { author: system }, { type: 999 }])
    expect((await hear({ text: "hi", raw: automated })).sender).toBe("bot");
});

/** Each arbitrary gives a payload with ¶ for every visible text, and ¿ for all that has none. */
function messageArbitrary() {
  const text = fc.constant("¶");
  const list = (item) => fc.array(item, { minLength: 1, maxLength: 3 });
  const some = (fields) => fc.record(fields, { requiredKeys: [] });
  const of = (type, fields) => fc.record({ type: fc.constant(type), ...fields });
  const picture = fc.constant({ url: "https://example.com/¿" });
  const described = { media: picture, description: text };
  const option = fc.record({ label: text, description: text });
  const button = of(2, { label: text });
  const control = fc.oneof(
    button,
    of(3, { placeholder: text, options: list(option) }),
    ...[5, 6, 7, 8].map((type) => of(type, { placeholder: text })),
    of(25, { groups: list(fc.record({ label: text, components: list(of(26, { label: text })) })) }),
  );
  const words = of(10, { content: text });
  const block = fc.oneof(
    words,
    of(1, { components: list(control) }),
    of(9, { components: list(words), accessory: fc.oneof(button, of(11, described)) }),
    of(12, { items: list(fc.record(described)) }),
    of(13, { file: picture }),
    of(14, {}),
    of(99, { novel: fc.constant("¿") }),
  );
  const container = of(17, { components: list(block) });
  const value = fc.constantFrom("¶", "¶\n¶");
  const embed = fc.record(
    {
      provider: fc.record({ name: text }),
      author: fc.record({ name: text }),
      title: text,
      description: text,
      fields: fc.array(fc.record({ name: text, value, inline: fc.boolean() }), { maxLength: 5 }),
      components: list(container),
      thumbnail: picture,
      image: picture,
      video: picture,
      footer: fc.record({ text }),
    },
    { requiredKeys: ["title"] },
  );
  const answer = fc.record({ poll_media: fc.record({ text }) });
  const shared = {
    content: text,
    embeds: list(embed),
    components: list(fc.oneof(block, container)),
    sticker_items: list(fc.record({ name: text })),
  };
  const poll = fc.record({ question: fc.record({ text }), answers: list(answer) });
  return fc.oneof(
    fc.record({ body: some({ ...shared, poll }), isForwarded: fc.constant(false) }),
    fc.record({ body: some(shared), isForwarded: fc.constant(true) }),
  );
}

test("every visible text is read once, and all else is named as not read", async () => {
  const { discord, chat, hear } = await startBot();
  const { place } = await hear({ text: "hello" });
  const holds = async ({ body, isForwarded }) => {
    const texts = [];
    const json = JSON.stringify(body).replaceAll("¶", () => `w${texts.push(texts.length) - 1}w`);
    const { id } = discord.say({ text: "", bot: true, raw: JSON.parse(json) });
    const shown = isForwarded ? discord.say({ text: "", forward: id }).id : id;
    const message = await chat.readMessage(place, shown);
    const read = `${message.text}\n${textOf(message)}`.match(/(?<=w)\d+(?=w)/g) ?? [];
    expect(read.map(Number).toSorted((a, b) => a - b)).toEqual(texts);
    expect(unreadOf(message)).toHaveLength(json.split("¿").length - 1);
  };
  await fc.assert(fc.asyncProperty(messageArbitrary(), holds), { seed: SEED, numRuns: 40 });
});
