import { expect, onTestFinished, test, vi } from "vitest";
import { checkThreads } from "../../../adapters/slack/checkup.ts";
import { createLog } from "../../../src/lib/log.ts";
import { setUp } from "./harness.ts";

async function slowThread(replies) {
  const { slack, chat } = await setUp({ pageSize: 15, historyEveryMs: 60_000 });
  const { thread } = slack.seed({ text: "Redis or Postgres?" });
  const ids = Array.from({ length: replies }, (_, n) => slack.seed({ text: `${n}`, thread }).id);
  const channel = slack.channelId("general");
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const place = { platform: "slack", workspace: slack.workspaceId, channel, thread };
  return { slack, chat, place, ids };
}

const pass = (ms) => vi.setSystemTime(Date.now() + ms);

test("at 15 messages a minute, a reading keeps its place, waits as told and says so once", async () => {
  const { slack, chat, place, ids } = await slowThread(40);
  const read = () => chat.readThread(place, 500);
  for (const calls of [2, 4]) {
    await expect(read()).rejects.toMatchObject({ retryAfterMs: 60_000 });
    pass(45_000);
    await expect(read()).rejects.toMatchObject({ retryAfterMs: 15_000 });
    expect(slack.calls("conversations.replies")).toBe(calls);
    pass(15_000);
  }
  const people = (await read()).filter(({ sender }) => sender === "person");
  expect(people.map(({ id }) => id)).toEqual([place.thread, ...ids]);
  expect(slack.posts(place.thread).map(({ text }) => text)).toEqual([
    expect.stringContaining("will take about 2 minutes"),
  ]);
});

test("looking up the asking message on each try does not starve the reading", async () => {
  const { chat, place, ids } = await slowThread(20);
  const attempt = () => chat.readMessage(place, ids.at(-1)).then(() => chat.readThread(place, 500));
  for (let minute = 0; minute < 3; minute++) {
    await expect(attempt()).rejects.toMatchObject({ retryAfterMs: 60_000 });
    pass(60_000);
  }
  expect((await attempt()).map(({ id }) => id)).toEqual(expect.arrayContaining(ids));
});

test("a thread that would take too long is refused at once", async () => {
  const { slack, chat, place } = await slowThread(400);
  await expect(chat.readThread(place, 500)).rejects.toMatchObject({
    retryAfterMs: null,
    message: expect.stringMatching(/about 25 minutes. Ask in a new thread/),
  });
  expect(slack.posts(place.thread)).toEqual([]);
});

test("the check-up reads a thread where there is one, and names a refusal", async () => {
  const { slack } = await setUp();
  const { SLACK_BOT_TOKEN, SLACK_API_URL } = slack.env;
  const check = () => checkThreads(SLACK_BOT_TOKEN, SLACK_API_URL, createLog("silent"));
  expect(await check()).toMatch(/yet/);
  slack.seed({ text: "Hello" });
  expect(await check()).toBeNull();
  slack.disturb("conversations.replies", "not_allowed_token_type");
  await expect(check()).rejects.toThrow(/read a thread \(not_allowed_token_type\)/);
});
