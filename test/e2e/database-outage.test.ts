import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startPostgres } from "../support/server-process.ts";
import { hasServers } from "../support/servers.ts";
import { SHORT_LEASE, useScene } from "./scene.ts";

const ASK = "@council convene a council: Redis queues or a Postgres table?";
/** What the driver and PostgreSQL say of a server that is going down or coming up. */
const HUNG_UP =
  /^(Connection terminated unexpectedly|(read|write) (ECONNRESET|EPIPE)|Client has encountered a connection error|the database system is (starting up|shutting down|in recovery mode|not yet accepting))/;

describe.skipIf(!hasServers)("a message that comes while PostgreSQL is away", () => {
  const env = { ...SHORT_LEASE };
  let postgres;
  beforeAll(async () => {
    postgres = await startPostgres();
    env.DATABASE_URL = postgres.url;
  });
  afterAll(() => postgres.remove());
  const scene = useScene(["slack", "discord"], { serverless: true, env });

  /** Slack's complaint that an event went unacknowledged, after which it sends it again. */
  const untilUnacked = () => expect.poll(() => scene.chat.violations).not.toEqual([]);
  const takeOtherViolations = () =>
    scene.chat.violations.splice(0).filter((it) => !it.includes("not acked"));

  /** A job may come due in the outage, and fail because the server hung up or is not there. */
  const takeOtherErrors = () =>
    scene
      .takeComplaints()
      .filter(({ level }) => level !== "warn")
      .filter(({ msg, err }) => !(msg === "A job failed" && isOutage(err)));
  const isOutage = (message) =>
    message === `connect ECONNREFUSED 127.0.0.1:${postgres.port}` || HUNG_UP.test(message);

  test("gets its council once the database is back", async () => {
    await postgres.stop();
    const threads = ["discord", "slack"].map((platform) => scene.say(ASK, { platform }));
    await untilUnacked();
    await postgres.start();
    for (const thread of threads) {
      await thread.status("Done");
      expect(thread.posts()).toHaveLength(2);
    }
    expect(takeOtherViolations()).toEqual([]);
    expect(takeOtherErrors()).toEqual([]);
  });

  test("on Slack, outlives the gateway that first got it", async () => {
    await postgres.stop();
    const thread = scene.say(ASK);
    await untilUnacked();
    await scene.bots[0].kill();
    await postgres.start();
    await scene.start();
    await thread.status("Done");
    expect(takeOtherViolations()).toEqual([]);
    expect(takeOtherErrors()).toEqual([]);
  });
});
