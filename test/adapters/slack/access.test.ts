import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { setUp, view } from "./harness.ts";

const notice = { kind: "notice", view: view("Noted") };
const form = {
  title: "Form",
  action: "send",
  submit: "Send",
  fields: [{ kind: "line", name: "a", label: "A", required: false, maxLength: 10 }],
};

describe("outsiders", () => {
  it.each([
    ["Ada", false],
    ["Sam", false],
    ["Eve", true],
  ])("marks all that %s does with outsider: %s", async (user, outsider) => {
    const { slack, acts, answers, hear, show } = await setUp({ grid: true });
    slack.makeOutsider("Eve");
    slack.moveWithinGrid("Sam");
    Object.assign(answers, { "do:Go": { kind: "form", form }, send: notice, open: notice });
    const { post } = await show(view("Card", "Go"));
    const message = await hear({ text: "Hello", user });
    await slack.submit((await slack.press(post, "Go", user)).form, {}, user);
    await slack.command("", { user });
    await slack.shortcut(message.id, user);
    expect([message, ...acts].map((act) => act.outsider)).toEqual(Array(5).fill(outsider));
  });

  it("waits for a slow look-up, after the acknowledgement", async () => {
    const { slack, heard } = await setUp({ grid: true });
    slack.makeOutsider("Eve");
    slack.moveWithinGrid("Sam");
    const slow = Promise.withResolvers();
    slack.disturb("users.info", slow.promise);
    slack.say({ text: "Hi", user: "Eve", raw: { team: slack.workspaceId } });
    slack.say({ text: "Hi", user: "Sam" });
    await expect.poll(() => slack.ackTimesMs.length).toBe(2);
    await sleep(450);
    expect(heard).toEqual([]);
    slow.resolve();
    await expect
      .poll(() => Object.fromEntries(heard.map(({ author, outsider }) => [author.name, outsider])))
      .toEqual({ Eve: true, Sam: false });
  });

  it("tries again after a failed look-up, and trusts nobody whom Slack will not place", async () => {
    const { slack, hear } = await setUp();
    slack.makeOutsider("Eve");
    slack.disturb("users.info", "internal_error");
    expect((await hear({ text: "Hi" })).error).toMatchObject({ retryAfterMs: 1000 });
    slack.disturb("users.info", "user_not_found");
    const eve = await hear({ text: "Hi", user: "Eve", raw: { team: slack.workspaceId } });
    expect(eve.outsider).toBe(true);
    expect((await hear({ text: "Hi", viaApp: true })).sender).toBe("bot");
  });

  it("opens a member's form while look-ups hang, and tells others when theirs fails", async () => {
    const { slack, answers, show } = await setUp({ grid: true });
    slack.moveWithinGrid("Sam");
    answers["do:Go"] = { kind: "form", form };
    const { post } = await show(view("Card", "Go"));
    slack.disturb("users.info", new Promise(() => {}));
    expect((await slack.press(post, "Go", "Bo")).form.title).toBe("Form");
    slack.disturb("users.info", "internal_error");
    expect((await slack.press(post, "Go", "Sam")).shown.text).toContain("Try again");
  });
});

it("names another bot by its member id, and a forged press by where it came from", async () => {
  const { slack, acts, answers, hear, show } = await setUp();
  expect(await hear({ text: "@council hi", user: "Pager", bot: true })).toMatchObject({
    sender: "bot",
    author: { id: slack.idOf("Pager") },
    place: { channel: slack.channelId("general") },
  });
  answers.forged = notice;
  const { place, post } = await show(view("Card"));
  await slack.pressForged(post, "forged", "Eve");
  expect(acts).toMatchObject([{ action: "forged", place, person: { name: "Eve" } }]);
});

describe("user groups", () => {
  it("asks once for a group, and leaves Discord's roles alone", async () => {
    const { slack, chat, hear } = await setUp({ withScopes: ["usergroups:read"] });
    slack.joinGroup("Ada", "S0LEADS");
    const { place, author } = await hear({ text: "Hi" });
    const groups = ["900000000000000004", "S0LEADS"];
    expect(await chat.isInGroup(place, author, groups)).toBe(true);
    expect(await chat.isInGroup(place, { id: slack.idOf("Bo"), name: "Bo" }, groups)).toBe(false);
    expect(slack.calls("usergroups.users.list")).toBe(1);
    await expect(chat.isInGroup(place, author, ["S0TYPO"])).rejects.toThrow(/council\.yaml/);
  });

  it("names the scope that it lacks", async () => {
    const { chat, hear } = await setUp();
    const { place, author } = await hear({ text: "Hi" });
    await expect(chat.isInGroup(place, author, ["S0LEADS"])).rejects.toThrow(/usergroups:read/);
  });
});

it("removes a file, twice without error", async () => {
  const { slack, chat, openThread } = await setUp();
  const ref = await chat.upload(await openThread(), { name: "r.md", content: "zebra" });
  expect(slack.everything()).toContain("zebra");
  await chat.remove(ref);
  await chat.remove(ref);
  expect(slack.everything()).not.toContain("zebra");
});

it("answers mentions with the mention-only scopes, and says what it cannot read", async () => {
  const { slack, chat, heard, hear, openThread } = await setUp({ mentionOnly: true });
  slack.say({ text: "convene a council" });
  const place = await openThread({ text: "@council Redis?" });
  expect(await chat.find(place, "marker")).toBeNull();
  await chat.edit(place, await chat.post(place, view("One"), "marker"), view("Two"));
  await hear({ text: "Hi", channel: "dm" });
  expect(slack.posts(place.thread).map(({ text }) => text)).toEqual(["Two"]);
  expect(heard.map(({ text }) => text)).toEqual(["@council Redis?", "Hi"]);
  await expect(chat.readThread(place, 10)).rejects.toThrow(/cannot read.*channels:history/);
});

describe("who can read a channel", () => {
  async function asking(options?) {
    const { slack, chat } = await setUp(options);
    const canRead = (channel, name = "Ada", workspace = slack.workspaceId) =>
      chat.canRead(
        { platform: "slack", workspace, channel: slack.channelId(channel), thread: null },
        { id: slack.idOf(name), name },
      );
    return { slack, canRead };
  }

  it("is a full member, in a public channel of their workspace", async () => {
    const { slack, canRead } = await asking({ grid: true });
    slack.makeGuest("Gus");
    slack.makeOutsider("Eve");
    slack.moveWithinGrid("Sam");
    expect(await canRead("general")).toBe(true);
    for (const name of ["Gus", "Eve", "Sam"]) expect(await canRead("general", name)).toBe(false);
    for (const channel of ["private-hr", "dm"]) expect(await canRead(channel)).toBe(false);
    expect(await canRead("general", "Ada", "T0SISTER")).toBe(false);
  });

  it("changes as soon as the channel or the person does", async () => {
    const { slack, canRead } = await asking();
    expect(await Promise.all([canRead("general"), canRead("eng")])).toEqual([true, true]);
    expect(slack.calls("users.info")).toBe(1);
    slack.makePrivate("eng");
    expect(await canRead("eng")).toBe(false);
    slack.makeGuest("Ada");
    expect(await canRead("general")).toBe(false);
  });

  it.each(["conversations.info", "users.info"])(
    "is unknown while %s is limited",
    async (method) => {
      const { slack, canRead } = await asking();
      slack.disturb(method, { retryAfter: 30 });
      await expect(canRead("general")).rejects.toMatchObject({ retryAfterMs: 30_000 });
    },
  );

  it("is nobody without the scope", async () => {
    const unscoped = await asking({ withoutScopes: ["channels:read"] });
    expect(await unscoped.canRead("general")).toBe(false);
  });
});

describe("whether a channel is shared", () => {
  async function asking(options?) {
    const { slack, chat } = await setUp(options);
    const isShared = (name) =>
      chat.isShared({
        platform: "slack",
        workspace: slack.workspaceId,
        channel: slack.channelId(name),
        thread: null,
      });
    return { slack, isShared };
  }

  it("is so once another organisation is in it, but not another of our workspaces", async () => {
    const { slack, isShared } = await asking({ grid: true });
    slack.moveWithinGrid("Sam");
    expect(await isShared("general")).toBe(false);
    slack.makeOutsider("Eve");
    expect(await isShared("general")).toBe(true);
    expect(await isShared("dm")).toBe(false);
  });

  it("is taken to be so when Slack will not say", async () => {
    const { isShared } = await asking({ withoutScopes: ["channels:read"] });
    expect(await isShared("general")).toBe(true);
  });
});
