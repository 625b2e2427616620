// How time, memory and throughput change with size: node bench/growth.ts [thread|councils|attachments|workers|limits]
import { setTimeout as sleep } from "node:timers/promises";
import { CONTEXT, TOPIC } from "./models.ts";
import { build, CALL_MS, LIMIT_MS, median, startRig, times } from "./rig.ts";

const USUAL_MESSAGES = 20;
const MODES = [false, true];
const nameOf = (servers) => (servers ? "Redis and PostgreSQL" : "Embedded");

const PARTS = {
  async thread() {
    for (const servers of MODES) {
      for (const length of [USUAL_MESSAGES, 10 * USUAL_MESSAGES]) {
        // Both are sent whole, so that a summary does not hide what length costs.
        await using rig = await startRig({ servers, settings: { contextTokens: 100_000 } });
        const { slack } = rig.chats;
        const overheads = [];
        for (let run = 0; run < 7; run++) {
          const { thread } = slack.seed({ text: TOPIC.question, channel: "long" });
          times(length - 1, (index) =>
            slack.seed({
              text: CONTEXT.slice(index % 200, (index % 200) + 200),
              thread,
              user: `Person${index % 8}`,
            }),
          );
          overheads.push(
            (await rig.convene("slack", { thread, channel: "long" })).cardMs - LIMIT_MS,
          );
        }
        console.log(
          `${nameOf(servers)}, ${length} messages: +${Math.round(median(overheads))} ms, peak ${Math.round(rig.memory("VmHWM"))} MB`,
        );
      }
    }
  },

  /** Fifty at a time, against models that answer at once. */
  async councils() {
    for (const servers of MODES) {
      await using rig = await startRig({ servers, callMs: 0, pieces: 1 });
      for (let done = 400; done <= 2_000; done += 400) {
        const [start, cpu] = [performance.now(), rig.cpu()];
        await Promise.all(
          times(50, async () => {
            for (let count = 0; count < 8; count++) await rig.convene("slack");
          }),
        );
        const each = (ms) => (ms / 400).toFixed(1);
        console.log(
          `${nameOf(servers)}, ${done} councils: ${each(performance.now() - start)} ms and ${each(rig.cpu() - cpu)} ms of processor each, ${Math.round(rig.memory())} MB`,
        );
      }
    }
  },

  /** All are asked for at once. The bot ends, and this with it, if they do not fit in its heap. */
  async attachments() {
    const nodeOptions = "--max-old-space-size=400";
    await using rig = await startRig({ servers: false, callMs: 0, pieces: 1, nodeOptions });
    const councils = await Promise.all(
      times(1_000, (index) => {
        const content = times(200, (line) => `${index}.${line} ${CONTEXT}`).join("\n");
        const file = {
          name: "notes.txt",
          mimeType: "text/plain",
          content: content.slice(0, 45_000),
        };
        return rig.convene("slack", { files: [file] });
      }),
    );
    const unread = councils.find(({ card }) => !/Read .*notes\.txt/.test(card.text));
    if (unread) throw new Error(`A council did not read its file:\n${unread.card.text}`);
    console.log(
      `${councils.length} councils with a 45 kB file each finished with ${nodeOptions}, peak ${Math.round(rig.memory("VmHWM"))} MB`,
    );
  },

  /** Each worker takes two turns of each provider at once, and a seat's provider has two turns in a council. */
  async workers() {
    for (const workers of [1, 2, 4]) {
      await using rig = await startRig({
        servers: true,
        workers,
        settings: { workerConcurrency: 2 },
      });
      const [count, start] = [20 * workers, performance.now()];
      await Promise.all(times(count, () => rig.convene("slack")));
      const perMinute = (count * 60_000) / (performance.now() - start);
      console.log(
        `${workers} workers: ${Math.round(perMinute)} councils a minute, of at most ${(workers * 60_000) / CALL_MS}`,
      );
    }
  },

  async limits() {
    await using rig = await startRig({ servers: false, chat: { rateLimits: true } });
    const councils = await Promise.all(
      times(40, (index) => sleep(index * 250).then(() => rig.convene("slack"))),
    );
    const slowest = Math.max(...councils.map(({ cardMs }) => cardMs)) - LIMIT_MS;
    const lastCardAt = performance.now();
    const isDone = ({ card }) => rig.chats.slack.posts(card.thread)[0].text.includes("Done");
    while (!councils.every(isDone)) await sleep(100);
    console.log(
      `Slack's limits on, 40 councils in 10 s: slowest card +${Math.round(slowest)} ms, last status says Done ${Math.round((performance.now() - lastCardAt) / 1_000)} s after the last card`,
    );
  },
};

build();
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS))
  await PARTS[name]();
