import { pino } from "pino";
import { describe } from "vitest";
import { InboundHandler } from "../../../src/chat/inbound.ts";
import { type Config, loadConfig } from "../../../src/config/config.ts";
import { errorMessage } from "../../../src/lib/errors.ts";
import { Runtime } from "../../../src/runtime/runtime.ts";
import { createMemoryChat } from "../../fakes/chat.ts";
import { runInProcess } from "../../support/in-process-command.ts";
import { WAIT } from "../../support/thread.ts";
import { type Platform, Scene, type SceneOptions, useForSuite } from "../../support/scene.ts";

/** Often, so that a reminder or a command's change shows at once. */
const RECONCILE_MS = 100;

/** The real handler, service, SQLite store, queue and workers in this process, with a chat in memory. */
class InProcessScene extends Scene {
  config: Config;
  #runtime: Runtime;
  #complaints = [];

  async open(platform: Platform, options: SceneOptions) {
    await this.prepare({ [platform]: createMemoryChat(platform) }, options);
    await this.#start();
    this.stack.defer(() => this.#stop());
  }

  /** Only the stored record and the chat outlast it. */
  async restart() {
    await this.#stop();
    await this.#start();
  }

  /** Runs a command on the bot's own record, and rejects if it fails. */
  council(...args: string[]) {
    return runInProcess(args, this);
  }

  takeComplaints() {
    return this.#complaints.splice(0);
  }

  async #start() {
    const formatters = { level: (level) => ({ level }) };
    const log = pino(
      { level: "warn", formatters, serializers: { err: errorMessage } },
      { write: (line) => this.#complaints.push(JSON.parse(line)) },
    );
    const config = loadConfig(this.env, this.cwd);
    // Only the test of that limit may depend on how quickly a busy machine reads.
    config.timing.readerMs = WAIT.timeout;
    const runtime = await Runtime.open(config, log);
    const handler = new InboundHandler(runtime.service, this.chat.port);
    await runtime.workTurns();
    await runtime.workPosts(this.chat.port);
    runtime.every(RECONCILE_MS, "reconciling", () => runtime.reconcile());
    runtime.every(RECONCILE_MS, "reading the inbox", () => handler.resume());
    this.chat.listen(handler);
    this.#runtime = runtime;
    this.store = runtime.service.store;
    this.config = runtime.service.config;
  }

  async #stop() {
    await this.chat.settled();
    await this.#runtime.close();
  }
}

/** Runs a suite twice: where replies are private, as on Slack, and public, as on Discord. */
export function inEachChat(
  suite: (scene: InProcessScene, platform: Platform) => void,
  options: SceneOptions = {},
) {
  describe.each(["slack", "discord"])("in a chat like %s", (platform: Platform) => {
    const scene = new InProcessScene();
    useForSuite(scene, () => scene.open(platform, options));
    suite(scene, platform);
  });
}
