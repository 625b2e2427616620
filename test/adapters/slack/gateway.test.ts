import { describe, expect, it, onTestFinished } from "vitest";
import { UsageError } from "../../../src/lib/errors.ts";
import { startSlack } from "../../fakes/slack.ts";
import { sign } from "../../fakes/slack/delivery.ts";
import { connect, setUp, view } from "./harness.ts";

describe.each(["socket", "http"])("hearing over %s", (mode) => {
  it("gives one and the same message for both events of a mention, redelivered too", async () => {
    const { slack, heard, hear } = await setUp({ mode });
    await hear({ text: "warm up @Grace" });
    const text = "@council is a < b && c? Ask @Grace, see https://example.com/?a=1&b=2";
    const files = [{ name: "a.md", mimeType: "text/markdown", content: "é" }];
    const first = await hear({ text, files });
    await slack.redeliver(first.id);
    await expect.poll(() => heard.slice(1)).toEqual([first, first, first, first]);
    expect(first).toMatchObject({
      text,
      author: { name: "Ada" },
      mentions: [{ name: "Grace" }],
      attachments: [{ name: "a.md", sizeBytes: 2 }],
      place: { platform: "slack", thread: null },
      sender: "person",
      addressed: true,
      direct: false,
    });
    expect(slack.calls("users.info")).toBe(2);
  });

  it("ignores its own posts and edits, and link previews", async () => {
    const { slack, chat, heard, hear, show } = await setUp({ mode });
    const { place, post } = await show(view("See https://example.com"));
    await chat.edit(place, post.id, view("Changed"));
    await slack.unfurl(place.thread);
    await slack.unfurl(post.id);
    await hear({ text: "Last" });
    expect(heard.map(({ text }) => text)).toEqual(["A question", "Last"]);
  });

  it("tells direct messages, thread replies and other bots apart", async () => {
    const { hear } = await setUp({ mode });
    expect(await hear({ text: "Hi", channel: "dm" })).toMatchObject({
      direct: true,
      addressed: true,
    });
    const alert = await hear({ text: "@channel down", user: "Pager", bot: true });
    expect(alert).toMatchObject({ sender: "bot", text: "@channel down", addressed: false });
    expect((await hear({ text: "Why?", thread: alert.id })).place.thread).toBe(alert.id);
  });
});

describe("connecting", () => {
  it("names a bad token and where to get a good one", async () => {
    const slack = await startSlack();
    onTestFinished(() => slack.close());
    const badBot = connect(slack, { botToken: "xoxb-wrong" });
    await expect(badBot).rejects.toThrow(UsageError);
    await expect(badBot).rejects.toThrow(/SLACK_BOT_TOKEN.*OAuth & Permissions/);
    const badApp = (await connect(slack, { appToken: "xapp-wrong" })).listen({});
    await expect(badApp).rejects.toThrow(UsageError);
    await expect(badApp).rejects.toThrow(/SLACK_APP_TOKEN.*connections:write/);
    await expect(connect(slack, { appToken: null })).rejects.toThrow(/SLACK_SIGNING_SECRET/);
  });

  it("comes back after a dropped socket, even if Slack refuses it for a while", async () => {
    const { slack, gateway, hear } = await setUp();
    const restore = slack.disturb("apps.connections.open", "invalid_auth");
    slack.dropSocket();
    await expect.poll(() => slack.calls("apps.connections.open")).toBeGreaterThan(2);
    expect(gateway.isConnected()).toBe(false);
    restore();
    await hear({ text: "Still there?" });
    expect(gateway.isConnected()).toBe(true);
    slack.dropSocket();
    expect((await hear({ text: "And now?" })).text).toBe("And now?");
  });

  it("keeps a socket that Slack refreshes until the next one is open", async () => {
    const { slack, gateway, hear } = await setUp();
    const restore = slack.disturb("apps.connections.open", "internal_error");
    const openSockets = slack.refreshSocket();
    await expect.poll(() => slack.calls("apps.connections.open")).toBeGreaterThan(1);
    expect((await hear({ text: "Meanwhile?" })).text).toBe("Meanwhile?");
    expect(gateway.isConnected()).toBe(true);
    restore();
    await expect.poll(openSockets).toBe(2);
  });

  it("refuses unsigned, wrongly signed, stale and future requests", async () => {
    const { slack } = await setUp({ mode: "http" });
    const url = `http://127.0.0.1:${slack.env.PORT}/slack/events`;
    const body = JSON.stringify({ type: "url_verification", challenge: "c" });
    const signatures = [
      sign(body),
      {},
      sign(body, { secret: "x" }),
      sign(body, { ageSeconds: 400 }),
      sign(body, { ageSeconds: -400 }),
      sign(body, { ageSeconds: -60 }),
    ];
    const responses = await Promise.all(
      signatures.map((signature) => {
        const headers = { "content-type": "application/json", ...signature };
        return fetch(url, { method: "POST", body, headers });
      }),
    );
    expect(responses.map(({ status }) => status)).toEqual([200, 401, 401, 401, 401, 200]);
    expect((await fetch(url)).status).toBe(404);
  });
});
