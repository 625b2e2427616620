import { execFile, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { chown, mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { findServer } from "./programs.ts";

interface Server {
  url: string;
  port: number;
  /** Ends the process as a crash would, and keeps its data. */
  stop(): Promise<void>;
  /** Starts it again on the same port and data. */
  start(): Promise<void>;
  /** Stops it and deletes its data. */
  remove(): Promise<void>;
}

const NOBODY = 65534;

/**
 * From below the range that the system hands out by itself. A port from that range could go to any
 * other socket before its server listens, or while a test has the server stopped.
 */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(10_240, 32_768);
    const server = createServer().listen(port, "127.0.0.1");
    try {
      await once(server, "listening");
      await once(server.close(), "close");
      return port;
    } catch (error) {
      if (error.code !== "EADDRINUSE") throw error;
    }
  }
}

function required(name) {
  const program = findServer(name);
  if (!program) throw new Error(`${name} is not on PATH. Install it, or install micromamba.`);
  return program;
}

function untilReady(child) {
  return new Promise((resolve, reject) => {
    let output = "";
    const read = (chunk) => {
      output = (output + chunk).slice(-4000);
      if (/ready to accept connections/i.test(output)) resolve();
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    child.on("error", reject);
    child.on("close", () => reject(new Error(`${child.spawnfile} did not start:\n${output}`)));
  });
}

async function supervise({ url, port, dir, launch, crashSignal }): Promise<Server> {
  let child;
  const crash = () => child.kill(crashSignal);
  async function start() {
    child = launch();
    process.once("exit", crash);
    await untilReady(child);
  }
  async function stop() {
    process.off("exit", crash);
    if (crash()) await once(child, "close");
  }
  async function remove() {
    await stop();
    await rm(dir, { recursive: true, force: true });
  }
  await start();
  return { url, port, start, stop, remove };
}

/** Keeps nothing over a restart, unless given `["--appendonly", "yes"]`. */
export async function startRedis(extraArgs: string[] = []): Promise<Server> {
  const program = required("redis-server");
  const port = await freePort();
  const dir = await mkdtemp(join(tmpdir(), "council-redis-"));
  const args = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", ...extraArgs];
  const launch = () => spawn(program, args, { cwd: dir });
  return supervise({ url: `redis://127.0.0.1:${port}`, port, dir, launch, crashSignal: "SIGKILL" });
}

/** `files` are written to its data folder, where settings in `extraArgs` can name them. */
export async function startPostgres(extraArgs: string[] = [], files = {}): Promise<Server> {
  const program = required("postgres");
  const port = await freePort();
  const dir = await mkdtemp(join(tmpdir(), "council-postgres-"));
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) await chown(dir, user.uid, user.gid);
  const options = { ...user, cwd: dir, env: { PATH: process.env.PATH, LC_ALL: "C" } };
  const initArgs = ["-D", dir, "-U", "council", "-A", "trust", "-E", "UTF8", "--no-sync"];
  await promisify(execFile)(join(dirname(program), "initdb"), initArgs, options);
  for (const [name, content] of Object.entries(files)) {
    await writeFile(join(dir, name), content, { mode: 0o600 });
    if (user) await chown(join(dir, name), user.uid, user.gid);
  }
  const args = ["-D", dir, "-h", "127.0.0.1", "-p", String(port), "-k", "", "-F", "-N", "300"];
  const launch = () => spawn(program, [...args, ...extraArgs], options);
  const url = `postgres://council@127.0.0.1:${port}/postgres`;
  // SIGQUIT skips the shutdown checkpoint but, unlike SIGKILL, ends the child processes too.
  return supervise({ url, port, dir, launch, crashSignal: "SIGQUIT" });
}
