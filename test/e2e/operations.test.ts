import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { Client } from "pg";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { totalSpend } from "../../src/engine/ceiling.ts";
import { replyTo } from "../fakes/panel.ts";
import { startPostgres } from "../support/server-process.ts";
import { hasServers, startRedis } from "../support/servers.ts";
import { useScene } from "./scene.ts";
import { WAIT } from "../support/thread.ts";

const QUESTION = "Redis queues or a Postgres table?";
const ASK = `@council convene a council: ${QUESTION}`;

async function get(bot, path) {
  const response = await fetch(bot.url + path);
  return `${response.status} ${(await response.text()).trim()}`;
}

/** The sum of the samples whose name and labels match. */
function total(page, pattern) {
  const samples = page.split("\n").filter((line) => !line.includes("# ") && pattern.test(line));
  expect(samples, String(pattern)).not.toEqual([]);
  return samples.reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
}

const logged = (bot, text) => bot.logs.filter(({ msg }) => msg.includes(text));
const untilLogged = (bot, text) => expect.poll(() => logged(bot, text), WAIT).not.toEqual([]);

describe.skipIf(!hasServers)("/readyz", () => {
  const env = {};
  const servers = {};
  beforeAll(async () => {
    [servers.database, servers.queue] = await Promise.all([startPostgres(), startRedis()]);
    Object.assign(env, { DATABASE_URL: servers.database.url, REDIS_URL: servers.queue.url });
  });
  afterAll(() => Promise.all(Object.values(servers).map((server) => server.remove())));
  const scene = useScene("slack", { serverless: true, env });
  const until = (answer) => expect.poll(() => get(scene.bots[0], "/readyz"), WAIT).toBe(answer);

  test.each(["database", "queue"])("names the %s while it is away", async (part) => {
    await until("200 ok");
    await servers[part].stop();
    await until(`503 not ready: ${part}`);
    expect(await get(scene.bots[0], "/healthz")).toBe("200 ok");
    expect(await get(scene.bots[0], "/metrics")).toMatch(/^200 /);
    await servers[part].start();
    await until("200 ok");
  });

  test("answers while the queue hangs", async () => {
    const redis = new Redis(env.REDIS_URL);
    onTestFinished(() => redis.disconnect());
    await redis.client("PAUSE", 60_000, "WRITE");
    expect(await get(scene.bots[0], "/readyz")).toBe("503 not ready: queue");
    await redis.client("UNPAUSE");
    await until("200 ok");
  });

  test("names a platform that is not connected", async () => {
    const undo = scene.chat.disturb("apps.connections.open", "internal_error");
    scene.chat.dropSocket();
    await until("503 not ready: slack");
    expect(total(await get(scene.bots[0], "/metrics"), /^council_platform_connected/)).toBe(0);
    undo();
    await until("200 ok");
    scene.takeComplaints();
  });
});

describe("/metrics", () => {
  const scene = useScene("discord", { serverless: true });

  test("agrees with the record, and names no question, person or channel", async () => {
    const release = scene.panel.hold({ kind: "referee" });
    const undo = scene.panel.override({ kind: "opening" }, () => (undo(), { status: 500 }));
    const thread = scene.say(ASK);
    await thread.status("Referee …");
    expect(await get(scene.bots[0], "/metrics")).toContain('council_councils{status="running"} 1');
    release();
    const { attempts, charter } = await thread.record();
    const page = await get(scene.bots[0], "/metrics");
    const { usd, tokens } = totalSpend(attempts);
    expect(total(page, /^council_model_calls_total.*outcome="ok"/)).toBe(7);
    expect(total(page, /^council_model_calls_total.*outcome="unavailable"/)).toBe(1);
    expect(total(page, /^council_model_call_duration_seconds_count/)).toBe(8);
    expect(total(page, /^council_model_cost_usd_total/)).toBeCloseTo(usd, 8);
    expect(total(page, /^council_model_tokens_total/)).toBe(tokens);
    expect(total(page, /^process_resident_memory_bytes/)).toBeGreaterThan(0);
    expect(page).toContain('{provider="anthropic",model="claude-opus-5-5",outcome="ok"} 1');
    expect(page).toContain('council_councils{status="running"} 0');
    expect(page).toContain('council_councils{status="finished"} 1');
    expect(page).toContain('council_platform_connected{platform="discord"} 1');
    for (const word of ["Postgres", "Ada", charter.place.channel, charter.id])
      expect(page).not.toContain(word);
  });
});

describe.skipIf(!hasServers)("logs at trace level, and the queue", () => {
  const scene = useScene(["slack", "discord"], { env: { LOG_LEVEL: "trace" } });

  test.each(["slack", "discord"])("hold no text or secret of a council on %s", async (platform) => {
    const { env, panel, bots } = scene;
    const redis = new Redis(env.REDIS_URL);
    const monitor = await redis.monitor();
    onTestFinished(() => [redis, monitor].forEach((it) => it.disconnect()));
    const commands = [];
    monitor.on("monitor", (_time, args, _source, database) => {
      if (Number(database) === redis.options.db) commands.push(args.join(" "));
    });
    const echo = (status) => (call) => ({ status, message: `${env.PANEL_API_KEY} ${call.prompt}` });
    panel.override({}, ({ prompt }) =>
      replyTo(prompt, {}).replace(/("answer": ?")(?=Add|Set)/, "$1Quokka "),
    );
    const undo = panel.override({ kind: "opening" }, (call) => (undo(), echo(500)(call)));
    panel.override({ kind: "critique", model: "gpt" }, echo(401));
    panel.override({ kind: "referee", model: "opus" }, echo(400));
    const from = bots[0].logs.length;

    const { thread, card } = await scene.convene("Should we buy Zanzibar Ltd?", { platform });
    const { id } = (await thread.record()).charter;
    expect(card.text).toContain("Quokka");
    expect(commands.join()).toContain(`"councilId":"${id}"`);
    const aboutCalls = bots[0].logs.slice(from).filter(({ msg }) => msg.startsWith("a model"));
    expect(aboutCalls.filter(({ cause }) => cause).length).toBeGreaterThanOrEqual(3);
    expect(aboutCalls.map(({ council }) => council)).toEqual(panel.calls().map(() => id));
    expect(bots[0].logs.filter(({ level }) => level === "raw")).toEqual([]);

    const secrets = ["PANEL_API_KEY", "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN", "DISCORD_TOKEN"];
    const written = JSON.stringify([bots[0].logs, commands]);
    for (const text of ["Zanzibar", "Quokka", "<question", ...secrets.map((name) => env[name])])
      expect(written).not.toContain(text);
  });

  test("a job that fails is logged with its council", async () => {
    const database = new Client(scene.env.DATABASE_URL);
    await database.connect();
    onTestFinished(() => database.end());
    const earlier = (await scene.store.queries.latest(100)).map(({ id }) => id);
    await database.query("alter table leases add constraint broken check (false) not valid");
    const thread = scene.say(ASK);
    // An earlier council's last job can fail first.
    const failed = () => logged(scene.bots[0], "A job failed").map(({ council }) => council);
    await expect.poll(() => failed().some((it) => !earlier.includes(it))).toBe(true);
    await database.query("alter table leases drop constraint broken");
    const { id } = (await thread.record()).charter;
    expect(failed()).toContain(id);
    scene.takeComplaints();
  });
});

describe.skipIf(!hasServers)("SIGTERM", () => {
  const scene = useScene(["slack", "discord"], { roles: ["gateway"] });
  const openings = () => scene.panel.calls({ kind: "opening" });

  async function workerInMidTurn(seconds) {
    scene.env.SHUTDOWN_SECONDS = String(seconds);
    const [worker] = await scene.start(["worker"]);
    const release = scene.panel.hold({ kind: "opening" });
    const thread = scene.say(ASK);
    await expect.poll(openings, WAIT).toHaveLength(3);
    return { worker, release, thread };
  }

  async function finishElsewhere(thread) {
    const [second] = await scene.start(["worker"]);
    const record = await thread.record();
    expect(thread.posts()).toHaveLength(2);
    expect(await second.stop()).toBe(0);
    return record;
  }

  test("lets running turns finish, so that none is paid for twice", async () => {
    const { worker, release, thread } = await workerInMidTurn(60);
    const exited = worker.stop();
    await untilLogged(worker, "shutting down");
    expect(await get(worker, "/readyz")).toBe("503 not ready: shutting down");
    expect(await get(worker, "/healthz")).toBe("200 ok");
    release();
    expect(await exited).toBe(0);
    expect(logged(worker, "a model answered")).toHaveLength(3);
    expect(scene.panel.calls()).toHaveLength(3);
    await finishElsewhere(thread);
    expect(scene.panel.calls()).toHaveLength(7);
  });

  test("hands back the turns that outlast the grace period", async () => {
    const { worker, release, thread } = await workerInMidTurn(0.2);
    expect(await worker.stop()).toBe(0);
    release();
    const { attempts, turns } = await finishElsewhere(thread);
    expect(JSON.stringify(attempts).match(/"kind":"aborted"/g)).toHaveLength(3);
    expect(turns).toHaveLength(7);
    expect(openings()).toHaveLength(6);
  });

  test("a gateway loses no message of those that arrive while it is replaced", async () => {
    const [old] = scene.bots;
    await scene.start(["worker"]);
    // Slack repeats an event that nobody acked. Discord sends one once, to whoever is connected.
    const say = (platform, user) => scene.say(ASK, { platform, user });
    const threads = ["Bea", "Cy"].flatMap((user) => [say("slack", user), say("discord", user)]);
    const exited = old.stop();
    threads.push(say("slack", "Di"));
    await untilLogged(old, "shutting down");
    threads.push(say("slack", "Ed"));
    expect(await exited).toBe(0);
    threads.push(say("slack", "Flo"));
    await scene.start(["gateway"]);
    await Promise.all(threads.map((thread) => thread.card()));
    expect(threads.map((thread) => thread.posts().length)).toEqual(threads.map(() => 2));
    expect(openings()).toHaveLength(3 * threads.length);
  });

  test("a gateway stores the message that it has in hand before it goes", async () => {
    const old = scene.bots.find(({ role }) => role === "gateway");
    const database = new Client(scene.env.DATABASE_URL);
    await database.connect();
    onTestFinished(() => database.end());
    await database.query("begin; lock table councils");
    const thread = scene.say(ASK, { platform: "discord" });
    const blocked = async () => {
      await database.query("select pg_stat_clear_snapshot()");
      const { rowCount } = await database.query(
        `select from pg_stat_activity where datname = current_database()
         and wait_event_type = 'Lock' and query like '%"thread" =%'`,
      );
      return rowCount;
    };
    await expect.poll(blocked, WAIT).toBeGreaterThan(0);
    const exited = old.stop();
    await untilLogged(old, "shutting down");
    // Time for a gateway that did not wait to close its store. One that waits passes either way.
    await sleep(300);
    await database.query("commit");
    expect(await exited).toBe(0);
    await scene.start(["gateway", "worker"]);
    await thread.card();
  });
});
