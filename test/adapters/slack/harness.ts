import { createServer } from "node:http";
import { once } from "node:events";
import { expect, onTestFinished } from "vitest";
import { connectSlack } from "../../../adapters/slack/gateway.ts";
import { createLog } from "../../../src/lib/log.ts";
import { startSlack } from "../../fakes/slack.ts";

export function view(text, ...labels) {
  const buttons = labels.map((label) => ({ label, action: `do:${label}` }));
  return { title: "Title", sections: [{ lines: [{ text }] }], buttons };
}

export function connect({ env }, overrides = {}) {
  const settings = {
    botToken: env.SLACK_BOT_TOKEN,
    appToken: env.SLACK_APP_TOKEN ?? null,
    signingSecret: env.SLACK_SIGNING_SECRET ?? null,
    apiUrl: env.SLACK_API_URL,
  };
  return connectSlack({ ...settings, ...overrides }, createLog("silent"));
}

/** The adapter on a fake Slack, with a handler that records, and answers from `answers` by action. */
export async function setUp(options = {}) {
  const slack = await startSlack({ quietMs: 20_000, ...options });
  const gateway = await connect(slack, { mentionOnly: options.mentionOnly });
  const { chat } = gateway;
  const server = gateway.handleRequest && createServer(gateway.handleRequest);
  if (server) await once(server.listen(Number(slack.env.PORT), slack.env.HOST), "listening");
  onTestFinished(async () => {
    await gateway.close();
    server?.close();
    await slack.close();
    expect(slack.violations).toEqual([]);
  });

  const heard = [];
  const acts = [];
  const answers = {};
  async function answer(act) {
    acts.push(act);
    return answers[act.action] ?? { kind: "done" };
  }
  await gateway.listen({
    async onMessage(message) {
      gateway.acknowledge(message);
      heard.push(await chat.complete(message).catch((error) => ({ id: message.id, error })));
    },
    onCommand: (command) => answer({ ...command, action: "open" }),
    onHome: (visit) => answer({ ...visit, action: "home" }),
    onPress: answer,
    onSubmit(submission, onKept) {
      onKept();
      return answer(submission);
    },
  });
  await slack.connected();

  async function hear(said) {
    const { id } = slack.say(said);
    await expect.poll(() => heard.some((message) => message.id === id)).toBe(true);
    return heard.find((message) => message.id === id);
  }
  async function openThread(said = { text: "A question" }) {
    const message = await hear(said);
    return chat.openThread(message.place, message.id, "Title");
  }
  async function show(shown) {
    const place = await openThread();
    await chat.post(place, shown, "marker");
    return { place, post: slack.posts(place.thread)[0] };
  }
  return { slack, gateway, chat, heard, acts, answers, hear, openThread, show };
}
