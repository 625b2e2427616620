import { describe, expect, it } from "vitest";
import { setUp, view } from "./harness.ts";

const texts = (messages) => messages.map(({ text }) => text);

describe("telling someone of a refusal", () => {
  async function notified(disturb) {
    const { slack, chat, hear } = await setUp();
    const { place, author, id } = await hear({ text: "A question" });
    disturb(slack);
    await chat.notify({ ...place, thread: id }, author, view("Refused"), id);
    return {
      direct: texts(slack.roots(slack.channelId("dm"))),
      ephemeral: texts(slack.privates()),
      channel: texts(slack.roots(place.channel)),
    };
  }

  it("sends a direct message, which works where the bot has left the channel", async () => {
    const told = await notified((slack) => slack.removeBot("general"));
    expect(told).toEqual({ direct: ["Refused"], ephemeral: [], channel: [] });
  });

  it("posts in the channel only when both private routes fail", async () => {
    expect(await notified((slack) => slack.failNextPost("error"))).toEqual({
      direct: [],
      ephemeral: ["Refused"],
      channel: [],
    });
    const told = await notified((slack) => {
      slack.failNextPost("error");
      slack.disturb("chat.postEphemeral", "user_not_in_channel");
    });
    expect(told).toEqual({ direct: [], ephemeral: [], channel: ["Refused"] });
  });
});

describe("posting", () => {
  it("never repeats a post whose outcome is unknown, and finds it by its marker", async () => {
    const { slack, chat, openThread } = await setUp({ pageSize: 2 });
    const place = await openThread();
    for (const text of "abcde") slack.seed({ text, thread: place.thread });
    slack.failNextPost("drop-after-accept");
    await expect(chat.post(place, view("Card"), "m1")).rejects.toMatchObject({
      retryAfterMs: 1000,
    });
    expect(slack.posts(place.thread)).toHaveLength(1);
    expect(await chat.find(place, "m1")).toBe(slack.posts(place.thread)[0].id);
    expect(await chat.find(place, "m2")).toBeNull();
  });

  it.each(["rate-limit", "error"])("reports a %s as worth retrying", async (fault) => {
    const { slack, chat, openThread } = await setUp();
    const place = await openThread();
    slack.failNextPost(fault);
    const failure = { name: "ChatError", retryAfterMs: 1000 };
    await expect(chat.post(place, view("Card"), "m")).rejects.toMatchObject(failure);
    expect(slack.calls("chat.postMessage")).toBe(1);
  });

  it("reports an archived channel as final", async () => {
    const { slack, chat, openThread } = await setUp();
    slack.disturb("chat.postMessage", "is_archived");
    const posting = chat.post(await openThread(), view("Card"), "m");
    await expect(posting).rejects.toMatchObject({ retryAfterMs: null });
  });

  it("still posts while edits are rate-limited", async () => {
    const { slack, chat, show } = await setUp({ rateLimits: true });
    const { place, post } = await show(view("Status"));
    for (let n = 0; n < 50; n += 1) await chat.edit(place, post.id, view(`Status ${n}`));
    await expect(chat.edit(place, post.id, view("Over"))).rejects.toThrow(/rate/i);
    await chat.post(place, view("Card"), "card");
    expect(texts(slack.posts(place.thread))).toEqual(["Status 49", "Card"]);
  });

  it("keeps hostile and long text as text in posts, edits and private replies", async () => {
    const { slack, chat, hear, show } = await setUp();
    const text = "<!channel> <@U1> <https://a.example|b> *a* _b_ ~c~ `d` &lt; :x:\n> e";
    const hostile = { ...view(text), title: text.repeat(200) };
    const { place, post } = await show(hostile);
    await chat.edit(place, post.id, hostile);
    const asked = await hear({ text: "Hello" });
    await chat.replyPrivately(
      { ...asked.place, thread: asked.id },
      asked.author,
      hostile,
      asked.id,
    );
    expect(texts([post, ...slack.posts(place.thread), ...slack.privates()])).toEqual([
      text,
      text,
      text,
    ]);
    await chat.edit(place, post.id, view("x".repeat(9000)));
    expect(slack.posts(place.thread)[0].text.replaceAll("\n", "")).toHaveLength(9000);
  });

  it("does not call a view fitting that Slack refuses", async () => {
    const { slack, chat, openThread } = await setUp();
    const long = view("x".repeat(14_000));
    expect(chat.fits(long)).toBe(false);
    await expect(chat.post(await openThread(), long, "m")).rejects.toThrow(/invalid_blocks/);
    expect(slack.violations.splice(0)).toEqual([expect.stringContaining("too long")]);
  });
});

describe("reading", () => {
  it.each(["general", "private-plans", "dm"])("pages through a thread in %s", async (channel) => {
    const { slack, chat, openThread } = await setUp({ pageSize: 2 });
    const place = await openThread({ text: "0", channel });
    const ids = ["1", "2", "3", "4"].map((text) => slack.seed({ text, thread: place.thread }).id);
    await chat.post(place, view("Ours"), "m");
    const all = await chat.readThread(place, 100);
    expect(texts(all)).toEqual(["0", "1", "2", "3", "4", "Title\nOurs"]);
    expect(all.at(-1).sender).toBe("self");
    expect(texts(await chat.readThread(place, 2))).toEqual(["0", "1", "2"]);
    expect((await chat.readMessage(place, ids[3])).text).toBe("4");
    expect(await chat.readMessage({ ...place, thread: null }, "1.000001")).toBeNull();
  });

  it("reads the last messages before a given one, oldest first", async () => {
    const { slack, chat, hear } = await setUp({ pageSize: 2 });
    for (const text of "abcde") slack.seed({ text });
    const { place, id } = await hear({ text: "Now" });
    slack.seed({ text: "Later" });
    expect(texts(await chat.readRecent(place, id, 3))).toEqual(["c", "d", "e"]);
  });

  it("downloads files, HTML too, but never passes a sign-in page for one", async () => {
    const { slack, chat, hear } = await setUp();
    const files = [
      { name: "a.md", mimeType: "text/markdown", content: "# é" },
      { name: "b.html", mimeType: "text/html", content: "<p>" },
    ];
    const [notes, page] = (await hear({ text: "Files", files })).attachments;
    expect(Buffer.from(await chat.download(notes)).toString()).toBe("# é");
    expect(Buffer.from(await chat.download(page)).toString()).toBe("<p>");
    slack.serveSignInPage();
    await expect(chat.download(notes)).rejects.toThrow(/sign-in page.*files:read/);
  });

  it("links to a message in its thread", async () => {
    const { chat } = await setUp();
    const place = { platform: "slack", workspace: "T", channel: "C1", thread: "1.2" };
    expect(chat.link(place, "3.4")).toBe(
      "https://example.slack.com/archives/C1/p34?thread_ts=1.2&cid=C1",
    );
  });
});
