import type { CallToolResult } from "@modelcontextprotocol/server";
import { inert, renderForTerminal } from "../../adapters/terminal/render.ts";
import { councilStatus } from "../engine/steps.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import type { Found } from "../service/readable.ts";
import { councilJson, searchResultJson } from "../exports/json.ts";
import { JSON_VERSION } from "../exports/json-version.ts";
import { currentView } from "../messages/posts.ts";
import { searchView, STILL_INDEXING } from "../messages/search.ts";
import type { View } from "../view/view.ts";
import { inEnglish, inWords } from "../words/words.ts";

/** What was read is left out, since it could fill an agent's window. */
const BULKY = new Set(["context", "sources", "turns"]);

export function councilResult(record: CouncilRecord): CallToolResult {
  const fields = Object.entries(councilJson(record)).filter(([name]) => !BULKY.has(name));
  return {
    ...toolResult([viewText(currentView(record)), nextStep(record)], Object.fromEntries(fields)),
    isError: councilStatus(record) === "failed",
  };
}

export function offerResult(cost: string, command: string): CallToolResult {
  return toolResult(
    [
      `${cost} It has not started, because a person must agree to that. Do not run this yourself. Ask them to run it in a terminal:`,
      command,
      "It prints the council's id, which result takes.",
    ],
    { version: JSON_VERSION, status: "unconfirmed", command },
  );
}

export function repeatResult(refusal: string, id: string | null): CallToolResult {
  const next = id
    ? `Its id is ${id}, which result takes.`
    : "It is starting. Call again for its id.";
  return { ...toolResult([refusal, next], { version: JSON_VERSION, id }), isError: true };
}

export function searchResult({ records, isPartial }: Found): CallToolResult {
  const text = viewText(searchView(records, () => true));
  return toolResult(isPartial ? [text, inEnglish(() => inWords(STILL_INDEXING))] : [text], {
    version: JSON_VERSION,
    results: records.map(searchResultJson),
  });
}

export function viewText(view: Pick<View, "sections">): string {
  return inert(renderForTerminal(view, process.stdout));
}

function nextStep(record: CouncilRecord): string {
  const { id } = record.charter;
  const status = councilStatus(record);
  if (status === "running") return `Council ${id} is still running. Call result with that id.`;
  if (status === "waiting") return `Council ${id} waits for a person: council resume ${id}`;
  return status === "finished" && record.decisions.length === 0 && !record.closed
    ? `This is advice. A person records the decision: council decide ${id}`
    : `Council ${id}: ${status}.`;
}

/** Some clients give their model the structured content alone, so the text is in that too, and first. */
function toolResult(paragraphs: string[], fields: Record<string, unknown>): CallToolResult {
  const text = paragraphs.join("\n\n");
  return { content: [{ type: "text", text }], structuredContent: { text, ...fields } };
}
