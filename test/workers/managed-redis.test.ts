import { once } from "node:events";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { createServer, getCACertificates, setDefaultCACertificates } from "node:tls";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test } from "vitest";
import { checkRedis } from "../../src/cli/commands/doctor/servers.ts";
import { timingForLease } from "../../src/config/timing.ts";
import { createLog } from "../../src/lib/log.ts";
import { connectRedisQueue } from "../../workers/queue/redis.ts";
import { privateCertificate } from "../support/server-certificate.ts";
import { freePort, hasServers, startRedis } from "../support/servers.ts";

const timing = timingForLease(8);

async function open(url) {
  const queue = await connectRedisQueue(url, timing, createLog("silent"));
  onTestFinished(() => queue.close());
  return queue;
}

async function ownRedis(args = []) {
  const server = await startRedis(args);
  const admin = new Redis(server.url).on("error", () => {});
  onTestFinished(() => (admin.disconnect(), server.remove()));
  return { ...server, admin };
}

async function clusterNode(args = []) {
  const bus = String(await freePort());
  return { bus, ...(await ownRedis(["--cluster-enabled", "yes", "--cluster-port", bus, ...args])) };
}

const untilUp = ({ admin }) =>
  expect.poll(() => admin.cluster("INFO")).toContain("cluster_state:ok");

function trust(cert) {
  const usual = getCACertificates();
  setDefaultCACertificates([cert]);
  onTestFinished(() => setDefaultCACertificates(usual));
}

async function expectWorking(queue, lane = "lane") {
  const seen = [];
  await queue.work(lane, async ({ id }) => void seen.push(id), {
    concurrency: 1,
    totalConcurrency: 1,
  });
  await queue.add(lane, { id: "late", councilId: "c", step: null }, 50);
  await expect.poll(() => seen).toEqual(["late"]);
  expect(await queue.workedLanes()).toContain(lane);
}

describe.skipIf(!hasServers)("a managed Redis", () => {
  test("works as a cluster, through any node, and is refused while it cannot", async () => {
    const nodes = [await clusterNode(), await clusterNode()];
    const [first, second] = nodes;
    await expect(open(first.url)).rejects.toThrow(/cluster.*CLUSTER INFO/);
    await first.admin.call("CLUSTER", "ADDSLOTSRANGE", 0, 8191);
    await second.admin.call("CLUSTER", "ADDSLOTSRANGE", 8192, 16383);
    await first.admin.call("CLUSTER", "MEET", "127.0.0.1", second.port, second.bus);
    await Promise.all(nodes.map(untilUp));

    for (const { url, port } of nodes) await expectWorking(await open(url), `lane-${port}`);
    expect(await checkRedis({ redisUrl: first.url, timing })).toMatchObject([
      { level: "ok", text: expect.stringContaining("a cluster") },
      { level: "ok", subject: "Queue" },
      { level: "ok" },
    ]);
    for (const { admin } of nodes)
      expect(await admin.info("errorstats")).not.toContain("CROSSSLOT");
    await expect(open(`${first.url}/3`)).rejects.toThrow("only database 0");
  });

  test("works as a cluster with TLS, and again after a restart", async () => {
    const { cert, certFile, keyFile } = privateCertificate();
    const port = await freePort();
    const node = await clusterNode(
      Object.entries({
        "--tls-port": String(port),
        "--tls-cert-file": certFile,
        "--tls-key-file": keyFile,
        "--tls-ca-cert-file": certFile,
        "--tls-auth-clients": "no",
        "--tls-cluster": "yes",
        "--cluster-announce-ip": "127.0.0.1",
      }).flat(),
    );
    await node.admin.call("CLUSTER", "ADDSLOTSRANGE", 0, 16383);
    const url = `rediss://localhost:${port}`;
    await expect(open(url)).rejects.toThrow(/not trusted.*NODE_EXTRA_CA_CERTS/);
    trust(cert);
    await expect(open(`rediss://127.0.0.1:${port}`)).rejects.toThrow("for another name");
    await expect(open(`redis://localhost:${port}`)).rejects.toThrow("rediss://");
    await untilUp(node);
    const queue = await open(url);
    const seen = [];
    await queue.work("lane", async ({ id }) => void seen.push(id), { concurrency: 1 });
    await expectWorking(queue, "other");

    await node.stop();
    await expect(queue.ping()).rejects.toThrow("Cannot use Redis");
    await node.start();
    await expect.poll(() => queue.ping()).toBeUndefined();
    await queue.add("lane", { id: "after", councilId: "c", step: null });
    await expect.poll(() => seen).toEqual(["after"]);
  });

  test("works behind a host that routes by server name", async () => {
    const { cert, key } = privateCertificate();
    const { port } = await ownRedis();
    const router = createServer({ cert, key }, (socket) => {
      if (socket.servername !== "localhost") socket.destroy();
      else pipeline(socket, connect(port, "127.0.0.1"), socket, () => {});
    });
    await once(router.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void router.close());
    trust(cert);
    await expectWorking(await open(`rediss://localhost:${router.address().port}`));
  });

  test("is not ready, and is refused, while it takes plain writes but no job", async () => {
    const { url, admin } = await ownRedis();
    const queue = await open(url);
    await admin.config("SET", "maxmemory", "1");
    await expect(queue.ping()).rejects.toThrow("out of memory");
    await admin.config("SET", "maxmemory", "0");
    await queue.ping();
    await admin.acl("SETUSER", "default", "-@scripting");
    await expect(queue.ping()).rejects.toThrow("lacks a permission");
    await expect(open(url)).rejects.toThrow("lacks a permission");
  });

  test("hears at most fifty commands a second from six idle lanes, with those of scripts", async () => {
    const { url, admin } = await ownRedis();
    const queue = await open(url);
    for (const lane of "abcdef") await queue.work(lane, async () => {}, { concurrency: 8 });
    await expect.poll(() => admin.info("clients")).toContain("blocked_clients:6");
    await admin.config("RESETSTAT");
    const start = performance.now();
    await sleep(3500);
    const commands = Number(/total_commands_processed:(\d+)/.exec(await admin.info("stats"))[1]);
    expect(commands / ((performance.now() - start) / 1000)).toBeLessThanOrEqual(50);
  });
});
