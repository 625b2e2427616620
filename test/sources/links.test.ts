import dns from "node:dns";
import { once } from "node:events";
import { createServer } from "node:http";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { setProxies } from "../../src/lib/proxies.ts";
import { sourceCharacters } from "../../src/sources/documents/contents.ts";
import { linksIn } from "../../src/sources/links/find.ts";
import { readLinks } from "../../src/sources/links/links.ts";

const FACT = "The café's queue peaks at 40 jobs a second.";
const send =
  (body, headers = {}, status = 200) =>
  (response) =>
    response.writeHead(status, { "content-type": "text/plain", ...headers }).end(body);
const page = (html) => send(html, { "content-type": "text/html; charset=utf-8" });
const redirect = (location) => (response) =>
  response.writeHead(302, { location: location.replace("PORT", response.socket.localPort) }).end();

/** Every name resolves to this server, which gives `answer` at /a and the fact elsewhere. */
async function site(answer = send(FACT)) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    (request.url.endsWith("/a") ? answer : send(FACT))(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const host = `localhost:${server.address().port}`;
  const resolve = vi.fn(async () => [{ address: "127.0.0.1", family: 4 }]);
  const read = ({ text = `http://${host}/a`, hosts = [host], room = 9_000, ...network } = {}) =>
    readLinks([text], { documents: false, images: false, links: { hosts } }, room, {
      resolve,
      ...network,
    });
  return { host, requests, resolve, read };
}

test.each([
  ["text", send(FACT)],
  ["a page", page(`<title>Load</title><p>${FACT}</p>`)],
  ["gzip", send(gzipSync(FACT), { "content-encoding": "gzip" })],
  ["Brotli", send(brotliCompressSync(FACT), { "content-encoding": "br" })],
  ["Latin-1", send(Buffer.from(FACT, "latin1"), { "content-type": "text/plain; charset=latin1" })],
  ["a redirect", redirect("/b")],
  ["an article beside a sign-in box", page(`<input type=password><p>${FACT.repeat(50)}</p>`)],
])("reads %s, with one lookup for each request", async (_, answer) => {
  const { host, read, resolve, requests } = await site(answer);
  using systemLookup = vi.spyOn(dns, "lookup");
  const text = expect.stringContaining(FACT);
  expect(await read()).toMatchObject({
    sources: [{ kind: "link", name: `${host}/a`, link: `http://${host}/a`, text }],
    unread: [],
  });
  expect(resolve).toHaveBeenCalledTimes(requests.length);
  expect(systemLookup).not.toHaveBeenCalled();
});

const HUGE = Buffer.alloc(10_000_001, "a");
/** A gzip header, then empty blocks. */
const PADDING = Buffer.concat([
  gzipSync("").subarray(0, 10),
  Buffer.alloc(HUGE.length, "000000ffff", "hex"),
]);
test.each([
  ["HTTP 401", send("", {}, 401), "sign-in"],
  ["a redirect to a sign-in", redirect("http://id.test:PORT/users/sign_in?to=a"), "sign-in"],
  [
    "a password form",
    page('<img src=logo.png><p>Welcome back</p><input name="p" type="password">'),
    "sign-in",
  ],
  ["a sign-in title", page("<title>Sign in · Wiki</title><p>Continue with SSO</p>"), "sign-in"],
  ["a PDF, with documents off", send("%PDF-1.4"), "documents-off"],
  ["an image", send("GIF89a"), "unsupported"],
  ["HTTP 404", send("Gone", {}, 404), "unavailable"],
  ["a redirect loop", redirect("/a"), "unavailable"],
  ["a redirect off the web", redirect("mailto:a@wiki.test"), "unavailable"],
  ["a dropped connection", (response) => response.destroy(), "unavailable"],
  ["a redirect to another host", redirect("http://other.test:PORT/b"), "host-not-listed"],
  ["a large body", send(HUGE), "too-large"],
  ["a large body, packed", send(gzipSync(HUGE), { "content-encoding": "gzip" }), "too-large"],
  [
    "a large body that unpacks to nothing",
    send(PADDING, { "content-encoding": "gzip" }),
    "too-large",
  ],
  ["endless packing", send(FACT, { "content-encoding": "br,br,br,br,br,br" }), "unavailable"],
  ["a reply that is not HTTP", (response) => response.socket.end("Hello\r\n\r\n"), "unavailable"],
  [
    "gzip cut short",
    send(gzipSync(FACT).subarray(0, 30), { "content-encoding": "gzip" }),
    "broken",
  ],
  ["bad gzip", send(FACT, { "content-encoding": "gzip" }), "broken"],
  ["bad Brotli", send(FACT, { "content-encoding": "br" }), "broken"],
])("%s is not read", async (_, answer, cause) => {
  const { host, read } = await site(answer);
  expect(await read()).toMatchObject({ sources: [], unread: [{ name: `${host}/a`, cause }] });
});

test.each([
  [[], "links-off"],
  [["other.test"], "host-not-listed"],
  [["*"], "private-address"],
])("with hosts %j nothing is requested", async (hosts, cause) => {
  const { read, requests } = await site();
  expect((await read({ hosts })).unread).toMatchObject([{ cause }]);
  expect(requests).toEqual([]);
});

test("a named host cannot redirect to a private address that is not named", async () => {
  const { host, read, requests } = await site(redirect("http://127.0.0.1:PORT/b"));
  expect((await read({ hosts: [host, "*"] })).unread).toMatchObject([{ cause: "private-address" }]);
  expect(requests).toHaveLength(1);
});

test("a body or a lookup that never ends is given up", async () => {
  const { read } = await site((response) => response.write("The start"));
  for (const network of [{}, { resolve: () => new Promise(() => {}) }]) {
    const { unread } = await read({ timeoutMs: 100, ...network });
    expect(unread).toMatchObject([{ cause: "too-slow" }]);
  }
});

test.each([
  ["size", send(PADDING, { "content-encoding": "gzip" }), {}, "too-large"],
  ["time", () => {}, { timeoutMs: 100 }, "too-slow"],
])("the %s limit holds through a proxy", async (_, answer, network, cause) => {
  const { host, read, resolve } = await site(answer);
  const proxy = new URL(`http://${host.replace("localhost", "127.0.0.1")}`);
  setProxies({ http: proxy, https: null, direct: [] });
  onTestFinished(() => setProxies({ http: null, https: null, direct: [] }));
  expect((await read(network)).unread).toMatchObject([{ name: `${host}/a`, cause }]);
  expect(resolve).not.toHaveBeenCalled();
});

test("links past the count or the room are named", async () => {
  const { host, read, requests } = await site();
  const [source] = (await read()).sources;
  const text = Array.from({ length: 11 }, (_, n) => `http://${host}/${n}`).join(" ");
  const { sources, unread } = await read({ text, room: sourceCharacters(source) * 9 });
  expect([sources.length, requests.length]).toEqual([9, 11]);
  expect(unread.map(({ cause }) => cause)).toEqual(["too-large", "too-many"]);
});

test("a password is not sent, and neither it nor a signed query is kept", async () => {
  const { host, read, requests } = await site();
  const result = await read({ text: `http://me:hush@${host}/b?token=hush#hush` });
  expect(result.sources).toMatchObject([{ name: `${host}/b`, link: null }]);
  expect(requests).toMatchObject([{ url: "/b?token=hush" }]);
  expect(requests[0].headers.authorization).toBeUndefined();
});

test.each([
  ["(see https://a.test/Queue_(data)).", ["a.test/Queue_(data)"]],
  ["[https://a.test](https://b.test/x), <https://c.test|c>", ["a.test", "b.test/x", "c.test"]],
  ['**https://a.test/x** or "HTTPS://A.test/x#top"?', ["a.test/x"]],
  ["https://a.test/hook/Ab3dEf6hIj9kLm2nOp5qRs8t;id=hush", ["a.test/hook/…"]],
  ["https://me:hu/sh@a.test/x?hush", ["a.test/x"]],
])("the links in %s", (text, names) => {
  expect(linksIn([text]).map(({ name }) => name)).toEqual(names);
});
