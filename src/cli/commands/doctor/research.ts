import { closest } from "fastest-levenshtein";
import type { Config } from "../../../config/config.ts";
import {
  researchAllowedIn,
  type ToolServerSettings,
  type WebSettings,
} from "../../../config/research.ts";
import { COMMAND } from "../../../lib/package.ts";
import { explainToolFailure, ToolConnection } from "../../../research/tools-connection.ts";
import { searchWeb, worstSearchUsd } from "../../../research/web.ts";
import { clip, plural } from "../../../text/text.ts";
import { examine, fail, type Finding, note, ok } from "./finding.ts";

const WEB = "Web search";
const QUERY = "height of Mount Everest";
/** Under the limit on a check. */
const SEARCH_MS = 19_000;
const STDERR_SHOWN = 500;

/** Only a search shows that an account may search. */
export async function checkWebSearch(config: Config): Promise<Finding[]> {
  const { web } = config.research;
  if (!web) return [ok(WEB, `off, so no query leaves the company. ${COMMAND} init turns it on.`)];
  const without = [...config.channels.keys()].filter(
    (channel) => !researchAllowedIn(config, { channel }, { isShared: false, direct: false }).web,
  );
  const kept = `off in ${without.join(", ")}, where providers keeps the text from ${web.type}.`;
  return [await trySearch(web), ...(without.length > 0 ? [note(WEB, kept)] : [])];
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
  const connection = new ToolConnection(name, settings);
  const listed = await examine(subject, async () => {
    try {
      const offered = (await connection.listTools()).map((tool) => tool.name);
      return checkAllowed(subject, settings.allow, offered);
    } catch (error) {
      const wrote = connection.stderr.trim();
      const shown = wrote && ` It wrote: ${clip(wrote, STDERR_SHOWN)}`;
      return [fail(subject, explainToolFailure(name, error).message + shown)];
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
