import { spawn, spawnSync } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import tls from "node:tls";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { inWords } from "../../src/words/words.ts";
import { loadEnvironment } from "../../src/config/environment.ts";
import { proxySettings } from "../../src/config/network.ts";
import { proxyFor, setProxies } from "../../src/lib/proxies.ts";
import { vendorFetch } from "../../src/models/fetch.ts";
import { readLinks } from "../../src/sources/links/links.ts";
import { startDiscord } from "../fakes/discord.ts";
import { startSlack } from "../fakes/slack.ts";
import { ask } from "../models/ask.ts";
import { runCouncil, startBot } from "../support/bot.ts";
import { privateCertificate } from "../support/server-certificate.ts";
import { freePort } from "../support/server-process.ts";
import { scratchFolder } from "../support/stores.ts";

const hasTinyproxy = !spawnSync("tinyproxy", ["-v"]).error;

function use(variables) {
  setProxies(proxySettings(loadEnvironment(variables, scratchFolder())));
  onTestFinished(() => setProxies({ http: null, https: null, direct: [] }));
}

function folderWith(variables) {
  const cwd = scratchFolder();
  const lines = Object.entries(variables).map((pair) => pair.join("="));
  writeFileSync(join(cwd, ".env"), lines.join("\n"));
  return cwd;
}

async function startProxy() {
  const port = await freePort();
  const file = join(scratchFolder(), "tinyproxy.conf");
  writeFileSync(file, `Port ${port}\nListen 127.0.0.1\nTimeout 60\nBasicAuth ada hunter2\n`);
  const child = spawn("tinyproxy", ["-d", "-c", file], { env: { PATH: process.env.PATH } });
  onTestFinished(() => void child.kill("SIGKILL"));
  let log = "";
  child.stdout.on("data", (piece) => (log += piece));
  await vi.waitFor(() => expect(log).toContain("Accepting connections"), 10_000);
  // With NO_PROXY set, loopback goes through the proxy too.
  const env = { http_proxy: `ada:hunter2@127.0.0.1:${port}`, NO_PROXY: "direct.invalid" };
  return {
    env,
    stop: () => child.kill("SIGKILL"),
    saw: (request) => vi.waitFor(() => expect(log).toContain(request)),
  };
}

async function startSite() {
  const certificate = privateCertificate();
  const paths = [];
  const server = createServer(certificate, (request, response) => {
    paths.push(request.url);
    response.setHeader("content-type", "text/plain").end("The runbook");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { ...certificate, paths, host: `localhost:${server.address().port}` };
}

test.each([
  [undefined, "https://localhost:11434", false],
  [undefined, "https://[::1]", false],
  [undefined, "wss://gateway.example", true],
  ["Corp.example, other", "https://wiki.corp.example", false],
  [".corp.example", "https://notcorp.example", true],
  ["corp.example:8443", "https://corp.example", true],
  ["10.0.0.0/8", "https://10.1.2.3", false],
  ["*", "https://corp.example", false],
])("with NO_PROXY %s, the route to %s is a proxy: %s", (NO_PROXY, address, isProxied) => {
  use({ HTTPS_PROXY: "http://127.0.0.1:3128", NO_PROXY });
  expect(proxyFor(address) !== null).toBe(isProxied);
});

test("a proxy's address that cannot be read is refused without its password", () => {
  const read = () => use({ HTTPS_PROXY: "http://ada:hunter2/x@127.0.0.1:3128" });
  expect(read).toThrow(/^HTTPS_PROXY is not the address(?!.*hunter2)/);
});

test("a call to a vendor has no time limit but its caller's", async () => {
  const limits = [];
  const note = ({ request }) => limits.push(request.headersTimeout, request.bodyTimeout);
  subscribe("undici:request:create", note);
  onTestFinished(() => void unsubscribe("undici:request:create", note));
  await expect(vendorFetch(`http://127.0.0.1:${await freePort()}`)).rejects.toThrow("fetch failed");
  expect(limits).toEqual([0, 0]);
});

describe.skipIf(!hasTinyproxy)("through a proxy", () => {
  test("a vendor and a named link are reached, and a link under * is not", async () => {
    const [proxy, site] = await Promise.all([startProxy(), startSite()]);
    const usual = tls.getCACertificates();
    tls.setDefaultCACertificates([site.cert]);
    onTestFinished(() => tls.setDefaultCACertificates(usual));
    use(proxy.env);
    const read = (hosts) => readLinks([`https://${site.host}/page`], { links: { hosts } }, 1000);
    expect(inWords((await read(["*"])).unread[0].detail)).toContain("through a proxy");
    expect((await read([site.host])).sources[0].text).toBe("The runbook");
    await proxy.saw(`CONNECT ${site.host}`);
    expect(await (await vendorFetch(`https://${site.host}/v1`)).text()).toBe("The runbook");
    expect(site.paths).toEqual(["/page", "/v1"]);
  });

  test("a link and a vendor say that the proxy refused a wrong password", async () => {
    const [{ env }, site] = await Promise.all([startProxy(), startSite()]);
    use({ ...env, http_proxy: env.http_proxy.replace("hunter2", "wrong") });
    const settings = { links: { hosts: [site.host] } };
    const { unread } = await readLinks([`https://${site.host}/page`], settings, 1000);
    expect(inWords(unread[0].detail)).toMatch(/^the proxy refused it: HTTP 40[17]$/);

    const baseUrl = `https://${site.host}/v1`;
    expect(await ask({ name: "openai", type: "openai", baseUrl, apiKey: "key" })).toMatchObject({
      turnedAway: true,
      failure: { kind: "blocked", message: expect.stringContaining("HTTPS_PROXY") },
    });
  });

  test.each([
    ["Slack", startSlack],
    ["Discord", startDiscord],
  ])("the bot reaches %s, socket and all, with the proxy in .env", async (_name, startPlatform) => {
    const [proxy, { env }] = await Promise.all([startProxy(), startPlatform()]);
    const bot = await startBot({ cwd: folderWith(proxy.env), env });
    onTestFinished(() => bot.kill());
    const readiness = async () => (await fetch(`${bot.url}/readyz`)).status;
    await expect.poll(readiness).toBe(200);
    if (env.SLACK_API_URL) await proxy.saw(`POST ${env.SLACK_API_URL}auth.test`);
    // A socket that had gone round the proxy would outlive it.
    proxy.stop();
    await expect.poll(readiness).toBe(503);
    expect(JSON.stringify(bot.logs)).not.toContain("hunter2");
  });
});

test("an authority named in .env is trusted", async () => {
  const site = await startSite();
  const env = { SLACK_BOT_TOKEN: "xoxb-1", SLACK_SIGNING_SECRET: "s", HOST: "127.0.0.1" };
  const cwd = folderWith({
    NODE_EXTRA_CA_CERTS: site.certFile,
    SLACK_API_URL: `https://${site.host}/api/`,
  });
  await runCouncil(["start"], { cwd, env: { ...env, PORT: String(await freePort()) } });
  expect(site.paths).toEqual(["/api/auth.test"]);
});
