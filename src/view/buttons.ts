import { type CouncilRecord, decisionInForce } from "../engine/record/record.ts";
import type { Button } from "./view.ts";
import { t } from "../words/words.ts";

// Buttons outlive releases: a verb may be added, but never removed or given another meaning.
const VERBS = [
  "stop",
  "decide",
  "deeper",
  "record",
  "download",
  "recall",
  "repost",
  "start",
  "convene",
  "proceed",
  "fact",
  "prompt",
  "paste",
  "invert",
  "review",
  "skip",
  "export",
  "view",
  "unseal",
  "assign",
  "find",
  "answers",
  "meant",
  "done",
  "close",
  "earlier",
] as const;

export type Verb = (typeof VERBS)[number];

/** What a button or a form asks for. */
export interface Action {
  verb: Verb;
  /** A council's id, or for `start` an offer's. */
  id: string;
  detail: string;
}

export function encodeAction(verb: Verb, id: string, detail?: string | number): string {
  return detail === undefined ? `${verb}:${id}` : `${verb}:${id}:${detail}`;
}

export function button(label: string, verb: Verb, id: string, detail?: string | number): Button {
  return { label, action: encodeAction(verb, id, detail) };
}

export function readAction(action: string): Action | null {
  const [written, id, detail = ""] = action.split(":");
  const verb = VERBS.find((candidate) => candidate === written);
  return verb && id ? { verb, id, detail } : null;
}

/** `draft` names an announcement that fills in the form. */
export function decideButton(record: CouncilRecord, draft?: string): Button {
  return button(
    decisionInForce(record) ? t("Change decision") : t("Record decision"),
    "decide",
    record.charter.id,
    draft,
  );
}
