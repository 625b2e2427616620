import { buffer } from "node:stream/consumers";
import { thirdPartyDir } from "../../support/third-party.ts";
import { POST_MESSAGE, routes } from "./routes.ts";
import { specChecker } from "./spec.ts";
import { ApiError, invalid, TOKEN } from "./world.ts";

const PATTERNS = Object.keys(routes).map((route) => ({
  route,
  pattern: new RegExp(`^${route.replace(" ", " /api/v10").replace(/\{\w+\}/g, "([^/]+)")}$`),
}));

async function parse(request) {
  const bytes = await buffer(request);
  const type = request.headers["content-type"] ?? "";
  if (!type.startsWith("multipart/"))
    return { body: bytes.length > 0 ? JSON.parse(bytes.toString()) : {}, files: [] };
  const form = await new Response(bytes, { headers: { "content-type": type } }).formData();
  const files = [];
  for (const part of form.values()) {
    if (typeof part === "string") continue;
    files.push({
      name: part.name,
      mimeType: part.type,
      content: Buffer.from(await part.arrayBuffer()),
    });
  }
  return { body: JSON.parse(form.get("payload_json") as string), files };
}

function reply(response, status, body) {
  if (body === undefined) return response.writeHead(204).end();
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

function refuseForRate(response, seconds, global = false) {
  response.setHeader("retry-after", String(Math.ceil(seconds)));
  if (global) response.setHeader("x-ratelimit-global", "true");
  reply(response, 429, { message: "You are being rate limited.", retry_after: seconds, global });
}

/** Returns a function that counts a request, and answers it with a 429 when it is one too many. */
function rateLimiter() {
  const windows = new Map();
  function take(key, limit, windowMs) {
    const now = Date.now();
    if (!(windows.get(key)?.endsAt > now))
      windows.set(key, { endsAt: now + windowMs, left: limit });
    const window = windows.get(key);
    return { left: --window.left, seconds: (window.endsAt - now) / 1000 };
  }
  return (response, route, channelId) => {
    const overall = take("global", 50, 1000);
    if (overall.left < 0) return refuseForRate(response, overall.seconds, true);
    if (route.startsWith("GET")) return;
    const { left, seconds } = take(`${route} ${channelId}`, 5, 5000);
    response.setHeader("x-ratelimit-limit", "5");
    response.setHeader("x-ratelimit-remaining", String(Math.max(left, 0)));
    response.setHeader("x-ratelimit-reset-after", String(seconds));
    if (left < 0) refuseForRate(response, seconds);
  };
}

function serveFile(world, url, response) {
  const content = world.stored.get(url.pathname.slice("/cdn/".length));
  const fresh = url.searchParams.get("hm") === String(world.signature);
  response.writeHead(content && fresh ? 200 : 404).end(fresh ? content : undefined);
}

export function httpHandler(world, socket) {
  const wantsSpec = world.options.spec ?? thirdPartyDir !== undefined;
  const checkSpec = wantsSpec ? specChecker(thirdPartyDir, Object.keys(routes)) : () => null;
  const limit = rateLimiter();

  async function handle(request, response) {
    const url = new URL(request.url, world.url);
    if (url.pathname.startsWith("/cdn/")) return serveFile(world, url, response);
    const line = `${request.method} ${decodeURIComponent(url.pathname)}`;
    const { route, pattern } = PATTERNS.find((each) => each.pattern.test(line)) ?? {};
    if (!route) throw new ApiError(404, 0, "404: Not Found", true);
    const params = pattern.exec(line).slice(1);
    const { body, files } = await parse(request);
    if (!/interactions|webhooks/.test(route)) {
      if (request.headers.authorization !== `Bot ${TOKEN}`)
        throw new ApiError(401, 0, "401: Unauthorized");
      if (world.options.rateLimits) limit(response, route, params[0]);
      if (response.headersSent) return;
    }
    const problem = checkSpec(route, body, url.searchParams);
    if (problem) throw invalid(`against the spec, ${problem}`);
    const failure = route === POST_MESSAGE ? world.failures.shift() : undefined;
    if (failure?.kind === "rate-limit") return refuseForRate(response, failure.retryAfterSeconds);
    if (failure?.kind === "error") throw new ApiError(500, 0, "500: Internal Server Error");
    const result = routes[route](
      { world, socket, body, files, query: url.searchParams },
      ...params,
    );
    if (failure?.kind === "drop-after-accept") return request.socket.resetAndDestroy();
    reply(response, 200, result);
  }

  return (request, response) => {
    handle(request, response).catch((error) => {
      // A bot that is killed in mid-request has broken no rule.
      if (!request.complete && error.code === "ECONNRESET") return;
      if (error.blames !== false)
        world.violations.push(`${request.method} ${request.url}: ${error.message}`);
      reply(response, error.status ?? 500, { code: error.code ?? 0, message: error.message });
    });
  };
}
