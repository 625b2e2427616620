import { closest } from "fastest-levenshtein";
import type { Config } from "../../../config/config.ts";
import {
  researchAllowedIn,
  type ToolServerSettings,
  type WebSettings,
} from "../../../config/research.ts";
import { errorMessage } from "../../../lib/errors.ts";
import { COMMAND } from "../../../lib/package.ts";
import { ToolConnection } from "../../../research/tools-connection.ts";
import { type ToolTrouble, toolTrouble } from "../../../research/tools-trouble.ts";
import { searchWeb, worstSearchUsd } from "../../../research/web.ts";
import { clip, plural } from "../../../text/text.ts";
import { examine, fail, type Finding, note, ok } from "./finding.ts";

const WEB = "Web search";
const QUERY = "height of Mount Everest";
/** Under the limit on a check. */
const SEARCH_MS = 19_000;
const STDERR_SHOWN = 500;

const TOOL_FIXES: Record<ToolTrouble, string> = {
  "not-started":
    "Its command cannot be run. Install the program, and put any arguments under args.",
  "bad-key": "It refused access. Check the variables that its headersEnv names.",
  "wrong-address": "Its url serves no streamable HTTP. Check the path, which often ends in /mcp.",
  rejected: "It answered with an error. Look in the server's log.",
  "too-slow": "It did not answer in time. Install a program beforehand, or check the network.",
  stopped: "It stopped before it answered. Check its args and env.",
  unreachable: "No MCP server answered. Check its url, any proxy, and that it is running.",
};

/** Only a search shows that an account may search. */
export async function checkWebSearch(config: Config): Promise<Finding[]> {
  const { web } = config.research;
  if (!web) return [ok(WEB, `off, so no query leaves the company. ${COMMAND} init turns it on.`)];
  const without = [...config.channels.keys()].filter(
    (channel) => !researchAllowedIn(config, { channel }, { isShared: false, direct: false }).web,
  );
  const kept = `off in ${without.join(", ")}, where providers keeps the text from ${web.type}.`;
  const used = [web.baseUrl, web.apiKeyEnv ?? [], web.model ?? []].flat().join(", ");
  const searched = await trySearch(web).catch((error: unknown) =>
    fail(WEB, `${errorMessage(error)} In council.yaml, research.web uses ${used}.`),
  );
  return [searched, ...(without.length > 0 ? [note(WEB, kept)] : [])];
}

async function trySearch(web: WebSettings): Promise<Finding> {
  const { pages, costUsd } = await searchWeb(web, QUERY, AbortSignal.timeout(SEARCH_MS));
  const paid =
    worstSearchUsd(web) > 0 ? ` This was a paid search: about $${costUsd.toFixed(3)}.` : "";
  return pages.length > 0
    ? ok(WEB, `${web.type} found ${plural(pages.length, "page")} for "${QUERY}".${paid}`)
    : fail(
        WEB,
        `${web.type} gave no readable page for "${QUERY}". Check that it can search, and that this machine can open public pages.${paid}`,
      );
}

/** Starts the server and lists its tools. None is called. */
export async function checkToolServer(
  name: string,
  settings: ToolServerSettings,
): Promise<Finding[]> {
  const subject = `Tools ${name}`;
  const unset = Object.keys(settings.variables).filter((it) => settings.variables[it] === null);
  if (unset.length > 0) return [fail(subject, `Set ${unset.join(" and ")} in .env.`)];
  const connection = new ToolConnection(settings);
  const listed = await examine(subject, async () => {
    try {
      const offered = (await connection.listTools()).map((tool) => tool.name);
      return checkAllowed(subject, settings.allow, offered);
    } catch (error) {
      const wrote = connection.stderr.trim();
      const shown = wrote && ` It wrote: ${clip(wrote, STDERR_SHOWN)}`;
      return [fail(subject, TOOL_FIXES[toolTrouble(error)] + shown)];
    }
  });
  await connection.close();
  const nowhere = 'No channel may use it. Under channels, list ids, "*", direct, terminal or mcp.';
  return [...listed, ...(settings.channels.length === 0 ? [fail(subject, nowhere)] : [])];
}

function checkAllowed(subject: string, allowed: string[], offered: string[]): Finding[] {
  if (offered.length === 0) return [fail(subject, "It has no tools. Check its own settings.")];
  if (allowed.length === 0) {
    const fix = `Under allow, list those that only read, out of ${offered.join(", ")}.`;
    return [fail(subject, `No tool is allowed. ${fix}`)];
  }
  const missing = allowed.filter((tool) => !offered.includes(tool));
  if (missing.length === 0) return [ok(subject, `answers, and has ${allowed.join(", ")}`)];
  return missing.map((tool) =>
    fail(
      subject,
      `It has no tool ${tool}. Correct it under allow. The nearest is ${closest(tool, offered)}.`,
    ),
  );
}
