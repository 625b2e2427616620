import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { Redis } from "ioredis";
import { pino } from "pino";
import { describe, expect, onTestFinished, test } from "vitest";
import { timingForLease } from "../../src/config/timing.ts";
import { UsageError } from "../../src/lib/errors.ts";
import { createMemoryQueue } from "../../workers/queue/memory.ts";
import { connectRedisQueue } from "../../workers/queue/redis.ts";
import { freePort, freshRedisUrl, hasServers, startRedis } from "../support/servers.ts";

const ONE = { concurrency: 1 };
const job = (id) => ({ id, councilId: "c1", step: null });

async function open(url?, leaseSeconds = 8) {
  const logged = [];
  const log = pino({}, { write: (line) => logged.push(JSON.parse(line)) });
  const queue = url
    ? await connectRedisQueue(url, timingForLease(leaseSeconds), log)
    : createMemoryQueue(log);
  onTestFinished(() => queue.close());
  return { queue, logged };
}

/** Works a lane, noting each job that starts and holding it until `release`. */
async function hold(queue, limits = ONE, lane = "lane", started = []) {
  const gate = Promise.withResolvers();
  const processor = ({ id }) => {
    started.push(id);
    return gate.promise;
  };
  await queue.work(lane, processor, limits);
  return { started, release: gate.resolve };
}

async function record(queue, limits = ONE, lane = "lane") {
  const { started, release } = await hold(queue, limits, lane);
  release();
  return started;
}

async function addAll(queue, ids) {
  for (const id of ids) await queue.add("lane", job(id));
}

/** A delayed job's trip through another lane: by its end, whatever could start has started. */
async function settle(queue) {
  const lane = crypto.randomUUID();
  const seen = await record(queue, ONE, lane);
  await queue.add(lane, job("marker"), 150);
  await expect.poll(() => seen).toEqual(["marker"]);
}

describe.for(["memory", "Redis"])("the %s queue", (kind) => {
  const it = test.skipIf(kind === "Redis" && !hasServers);
  const fresh = async () => open(kind === "Redis" ? await freshRedisUrl() : undefined);

  it("hands over, whole and in order, jobs added before the lane was worked", async () => {
    const { queue } = await fresh();
    const jobs = [job("1"), { id: "c2.answer-a", councilId: "c2", step: "answer:a" }];
    for (const each of jobs) await queue.add("model:my lab", each);
    expect(await queue.workedLanes()).toEqual([]);
    const seen = [];
    await queue.work("model:my lab", async (each) => void seen.push(each), ONE);
    expect(await queue.workedLanes()).toEqual(["model:my lab"]);
    await expect.poll(() => seen).toEqual(jobs);
  });

  it("drops a job whose id waits or runs, and takes the id again afterwards", async () => {
    const { queue } = await fresh();
    const { started, release } = await hold(queue);
    await addAll(queue, ["a"]);
    await expect.poll(() => started).toEqual(["a"]);
    await addAll(queue, ["a", "b", "b", "c"]);
    release();
    await expect.poll(() => started).toEqual(["a", "b", "c"]);
    await addAll(queue, ["a"]);
    await expect.poll(() => started).toEqual(["a", "b", "c", "a"]);
  });

  it("runs a delayed job after later ones, and keeps its id meanwhile", async () => {
    const { queue } = await fresh();
    const started = await record(queue);
    await queue.add("lane", job("late"), 1000);
    await addAll(queue, ["late", "now"]);
    await expect.poll(() => started).toEqual(["now", "late"]);
  });

  it("logs a job that throws, does not retry it, and frees its id", async () => {
    const { queue, logged } = await fresh();
    await queue.work("lane", () => Promise.reject(new Error("boom")), ONE);
    const failed = () => logged.map((line) => line.job);
    await addAll(queue, ["a", "b"]);
    await expect.poll(failed).toEqual(["a", "b"]);
    await addAll(queue, ["a"]);
    await expect.poll(failed).toEqual(["a", "b", "a"]);
  });

  it.for([{ concurrency: 2 }, { concurrency: 5, totalConcurrency: 2 }])(
    "runs two at once under %o, and delays no other lane",
    async (limits) => {
      const { queue } = await fresh();
      await addAll(queue, ["a", "b", "c"]);
      const { started, release } = await hold(queue, limits);
      await expect.poll(() => started).toContain("b");
      await settle(queue);
      expect(started).toEqual(["a", "b"]);
      release();
      await expect.poll(() => started).toEqual(["a", "b", "c"]);
    },
  );

  it("starts no more jobs in a minute than its limit", async () => {
    const { queue } = await fresh();
    const started = await record(queue, { concurrency: 5, perMinute: 2 });
    await addAll(queue, ["a", "b", "c"]);
    await expect.poll(() => started).toContain("b");
    await settle(queue);
    expect(started).toEqual(["a", "b"]);
  });

  it("drains by finishing the running job and starting no other", async () => {
    const { queue } = await fresh();
    const { started, release } = await hold(queue);
    await addAll(queue, ["a", "b"]);
    await expect.poll(() => started).toEqual(["a"]);
    const drained = queue.drain();
    expect(await Promise.race([drained, queue.ping().then(() => "waiting")])).toBe("waiting");
    release();
    await drained;
    await queue.close();
    expect(started).toEqual(["a"]);
  });

  it("closes though a job never ends, and then refuses jobs", async () => {
    const { queue } = await fresh();
    const { started } = await hold(queue);
    await addAll(queue, ["a"]);
    await expect.poll(() => started).toEqual(["a"]);
    void queue.drain();
    await queue.close();
    await expect(queue.add("lane", job("b"))).rejects.toThrow("closed");
  });
});

describe.skipIf(!hasServers)("queues that share a Redis", () => {
  async function ownRedis(args?) {
    const server = await startRedis(args);
    onTestFinished(() => server.remove());
    return server;
  }

  test("hold the total limit between them, also after a flush", async () => {
    const url = await freshRedisUrl();
    const [{ queue }, { queue: other }] = [await open(url), await open(url)];
    const limits = { concurrency: 2, totalConcurrency: 3 };
    const { started } = await hold(queue, limits);
    await hold(other, limits, "lane", started);
    const redis = new Redis(url);
    onTestFinished(() => redis.disconnect());
    await redis.flushdb();
    await expect.poll(() => redis.hget("council:{queue}:lane:meta", "concurrency")).toBe("3");
    await expect.poll(() => queue.workedLanes()).toEqual(["lane"]);
    await addAll(queue, ["a", "b", "c", "d"]);
    await expect.poll(() => started.length).toBe(3);
    await settle(queue);
    expect(started).toHaveLength(3);
  });

  test("leave a job to the others once drained", async () => {
    const url = await freshRedisUrl();
    const [{ queue }, { queue: other }] = [await open(url), await open(url)];
    const drained = await record(queue);
    await settle(queue);
    await queue.drain();
    await addAll(queue, ["a"]);
    await settle(other);
    const started = await record(other);
    await expect.poll(() => started).toEqual(["a"]);
    expect(drained).toEqual([]);
  });

  test("take over the job of a killed worker", async () => {
    const url = await freshRedisUrl();
    const { queue } = await open(url, 2);
    await addAll(queue, ["a"]);
    const child = spawn(process.execPath, [`${import.meta.dirname}/stuck-worker.ts`, url]);
    onTestFinished(() => void child.kill("SIGKILL"));
    await once(child.stdout, "data");
    child.kill("SIGKILL");
    const started = await record(queue);
    await expect.poll(() => started).toEqual(["a"]);
  });

  test("take a job whose wake-up call went to a worker that then died", async () => {
    const url = await freshRedisUrl();
    const { queue } = await open(url, 2);
    const dead = new Redis(url);
    onTestFinished(() => dead.disconnect());
    await dead.ping();
    const woken = dead.bzpopmin("council:{queue}:lane:marker", 0);
    const started = await record(queue);
    await settle(queue);
    await addAll(queue, ["a"]);
    await woken;
    expect(started).toEqual([]);
    await expect.poll(() => started).toEqual(["a"]);
  });

  test("refuse jobs while Redis is away, say so once, and recover with their limits", async () => {
    const server = await ownRedis();
    const { queue, logged } = await open(server.url);
    const { started } = await hold(queue, { concurrency: 5, totalConcurrency: 1 });
    await settle(queue);
    await server.stop();
    await expect(queue.add("lane", job("x"))).rejects.toThrow(/Cannot use Redis.*Start Redis/);
    await expect(queue.add("new", job("x"))).rejects.toThrow("Cannot use Redis");
    await expect(queue.ping()).rejects.toThrow("Cannot use Redis");
    const late = await record(queue, ONE, "new");
    await server.start();
    const redis = new Redis(server.url);
    onTestFinished(() => redis.disconnect());
    await expect.poll(() => redis.hget("council:{queue}:lane:meta", "concurrency")).toBe("1");
    await addAll(queue, ["a", "b"]);
    await queue.add("new", job("y"));
    await expect.poll(() => [started, late]).toEqual([["a"], ["y"]]);
    await settle(queue);
    expect(started).toEqual(["a"]);
    expect(logged.map((line) => line.msg)).toEqual([
      expect.stringMatching(/^Lost/),
      "Redis is back",
    ]);
  });

  test("drain and close while Redis is away", async () => {
    const server = await ownRedis();
    const { queue } = await open(server.url);
    const { started, release } = await hold(queue);
    await addAll(queue, ["a"]);
    await expect.poll(() => started).toEqual(["a"]);
    await server.stop();
    release();
    await queue.drain();
    await expect(queue.close()).resolves.toBeUndefined();
  });

  test("name the cause of a failed connection, and never the password", async () => {
    const { port } = await ownRedis(["--requirepass", "right-secret"]);
    const web = createServer((socket) => socket.resume().end("HTTP/1.1 400 Bad Request\r\n\r\n"));
    await once(web.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void web.close());
    const causes = {
      [`redis://:a-secret@127.0.0.1:${await freePort()}`]: /nothing is listening.*Start Redis/,
      [`redis://:wrong-secret@127.0.0.1:${port}`]: /refused the user name or password/,
      [`redis://127.0.0.1:${port}`]: /needs a password/,
      [`redis://:right-secret@127.0.0.1:${port}/99`]: /no database with that number/,
      [`redis://:a-secret@127.0.0.1:${web.address().port}`]: /does not speak Redis/,
      [`redis://:a#secret@127.0.0.1:${port}`]: /percent-encode/,
      [`127.0.0.1:${port}`]: /not a Redis address/,
    };
    for (const [url, cause] of Object.entries(causes)) {
      const error = await open(url).catch((thrown) => thrown);
      expect(error, url).toBeInstanceOf(UsageError);
      expect(error.message).toMatch(cause);
      expect(error.message).not.toContain("secret");
    }
  });
});
