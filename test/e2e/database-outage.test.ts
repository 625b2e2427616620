import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startPostgres } from "../support/server-process.ts";
import { hasServers } from "../support/servers.ts";
import { useScene } from "./scene.ts";

const ASK = "@council convene a council: Redis queues or a Postgres table?";

describe.skipIf(!hasServers)("a message that comes while PostgreSQL is away", () => {
  const env = {};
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
    // An earlier council's last job may have come due in the outage.
    const errors = scene.takeComplaints().filter(({ level }) => level !== "warn");
    expect(errors.filter(({ msg }) => msg !== "A job failed")).toEqual([]);
  });
});
