// The reference for processor time: a council's streamed calls and Slack posts, and nothing else.
// bench/speed.ts forks it, and sends it the requests that the real bot made.
import { on } from "node:events";

for await (const [{ threads, ...script }] of on(process, "message")) {
  const before = process.cpuUsage();
  await Promise.all(threads.map((thread) => council(script, thread)));
  const { user, system } = process.cpuUsage(before);
  process.send((user + system) / 1_000);
}

async function council({ modelUrl, rounds, slackEnv, status, card, edits }, { channel, thread }) {
  const slack = async (method, fields) => {
    const response = await fetch(slackEnv.SLACK_API_URL + method, {
      method: "POST",
      headers: { authorization: `Bearer ${slackEnv.SLACK_BOT_TOKEN}` },
      body: new URLSearchParams({ channel, unfurl_links: false, unfurl_media: false, ...fields }),
    });
    const answer = await response.json();
    if (!answer.ok) throw new Error(`${method} failed: ${answer.error}`);
    return answer;
  };
  const call = async (body) => {
    const response = await fetch(`${modelUrl}/chat/completions`, { method: "POST", body });
    // The pieces are read and dropped, not even decoded.
    for await (const _piece of response.body);
  };

  const { ts } = await slack("chat.postMessage", { thread_ts: thread, ...status });
  for (const bodies of rounds) await Promise.all(bodies.map(call));
  await slack("chat.postMessage", { thread_ts: thread, ...card });
  for (let count = 0; count < edits; count++) await slack("chat.update", { ts, ...status });
}
