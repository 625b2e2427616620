import type { IncomingMessage, ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { methods, Refused, respond, violate } from "./methods.ts";
import { APP_TOKEN, BOT_TOKEN, type Workspace } from "./workspace.ts";

const JSON_ARGUMENTS = new Set(["blocks", "view", "files"]);
const OPTIONAL_SCOPES = new Set(["usergroups:read", "channels:read"]);
const HISTORY_SCOPES = { C: "channels:history", G: "groups:history", D: "im:history" };
/** Slack allows about one post a second in a channel, and tolerates short bursts. */
const CHANNEL_BURST = { count: 5, windowMs: 5000 };
const SIGN_IN_PAGE =
  '<!DOCTYPE html><title>Slack</title><script>var props = {"redirectURL":"\\/files-pri\\/T0-F0"}</script>';

export async function serve(
  workspace: Workspace,
  request: IncomingMessage,
  response: ServerResponse,
) {
  const [, area, name = ""] = (request.url ?? "").split("/");
  const body = await buffer(request);
  const token = request.headers.authorization?.replace("Bearer ", "");
  if (area === "files") return sendFile(workspace, name, token, response);
  if (area === "respond")
    return response.writeHead(respond(workspace, name, JSON.parse(String(body)))).end();
  if (area === "upload") {
    const headers = { "content-type": request.headers["content-type"] ?? "" };
    const part = (await new Response(body, { headers }).formData()).get("body");
    workspace.files.get(name).content = Buffer.from(await new Response(part).arrayBuffer());
    return response.end("OK");
  }
  const args = Object.fromEntries(
    [...new URLSearchParams(body.toString())].map(([key, value]) => [
      key,
      JSON_ARGUMENTS.has(key) ? JSON.parse(value) : value,
    ]),
  );
  workspace.calls.set(name, (workspace.calls.get(name) ?? 0) + 1);
  const queued = { "chat.postMessage": workspace.postFaults, "chat.update": workspace.editFaults };
  const fault = queued[name]?.shift();
  const waitSeconds = fault === "rate-limit" ? 1 : rateLimit(workspace, name, args.channel);
  if (waitSeconds > 0) return response.writeHead(429, { "retry-after": waitSeconds }).end();
  if (fault === "error") return response.writeHead(500).end();
  const result = await call(workspace, name, args, token ?? args.token);
  if (fault === "drop-after-accept") return response.destroy();
  return response
    .setHeader("x-oauth-scopes", [...workspace.scopes].join(","))
    .writeHead(200, { "content-type": "application/json" })
    .end(JSON.stringify(result));
}

async function call(workspace: Workspace, name: string, args, token) {
  try {
    const method = methods[name] ?? violate(workspace, "unknown_method", name);
    const expected = name === "apps.connections.open" ? APP_TOKEN : BOT_TOKEN;
    if (token !== expected) return { ok: false, error: "invalid_auth" };
    const needed = method.scope ?? HISTORY_SCOPES[args.channel[0]];
    if (needed && !workspace.scopes.has(needed)) {
      const { withoutScopes, mentionOnly } = workspace.options;
      const isOptional = OPTIONAL_SCOPES.has(needed) || (mentionOnly && method.scope === null);
      if (!isOptional && !withoutScopes?.includes(needed)) {
        workspace.violations.push(`${name} needs ${needed}, which the manifest lacks`);
      }
      return { ok: false, error: "missing_scope", needed };
    }
    const error = await workspace.faults.get(name);
    if (typeof error === "string") return { ok: false, error };
    return { ok: true, ...method.run(workspace, args) };
  } catch (error) {
    if (error instanceof Refused) return { ok: false, error: error.message };
    throw error;
  }
}

/** Seconds until the call is allowed. */
function rateLimit(workspace: Workspace, name: string, channel: string): number {
  const { retryAfter } = workspace.faults.get(name) ?? {};
  if (retryAfter) return retryAfter;
  const { historyEveryMs } = workspace.options;
  const isSlowed = historyEveryMs && /^conversations\.(history|replies)$/.test(name);
  if (!workspace.rateLimits && !isSlowed) return 0;
  const limits = [
    isSlowed
      ? { key: name, count: 1, windowMs: historyEveryMs }
      : { key: name, count: methods[name]?.perMinute ?? Infinity, windowMs: 60_000 },
  ];
  if (name === "chat.postMessage") limits.push({ key: channel, ...CHANNEL_BURST });
  const now = Date.now();
  for (const { key, count, windowMs } of limits) {
    const recent = (workspace.recentCalls.get(key) ?? []).filter((at) => at > now - windowMs);
    workspace.recentCalls.set(key, recent);
    if (recent.length >= count) return Math.ceil((recent[0] + windowMs - now) / 1000);
  }
  for (const { key } of limits) workspace.recentCalls.get(key)?.push(now);
  return 0;
}

function sendFile(workspace: Workspace, id: string, token, response: ServerResponse) {
  if (token !== BOT_TOKEN || workspace.signInPage || !workspace.scopes.has("files:read")) {
    return response.writeHead(200, { "content-type": "text/html" }).end(SIGN_IN_PAGE);
  }
  const file = workspace.files.get(id);
  if (!file) return response.writeHead(404).end();
  const type = file.info.mode === "quip" ? "text/html; charset=utf-8" : file.info.mimetype;
  return response.writeHead(200, { "content-type": type }).end(file.content);
}
