import { publishedKind, type Statement } from "../../debate/statements.ts";
import type { Presentation } from "../presentation/presentation.ts";
import { type Citation, statementCitations } from "../presentation/sources.ts";
import { type Block, quoted } from "./blocks.ts";

export function citationBlocks(citations: Citation[]): Block[] {
  return citations.map((citation) => ({ kind: "citation", citation }));
}

/** A statement under its author's name, and then what it quotes from the sources. */
export function attributed(shown: Presentation, statement: Statement): Block[] {
  const { id, seat, round, kind, text } = statement;
  const who = shown.wording.names([seat]);
  const lead = shown.isForOutsiders
    ? who
    : `${who}, ${publishedKind(kind)} in round ${round} (${id})`;
  return [...quoted(text, lead), ...citationBlocks(statementCitations(shown.record, statement))];
}

export function evidenceBlocks(shown: Presentation, cites: Statement[]): Block[] {
  const from = shown.wording.names(cites.map(({ seat }) => seat));
  const blocks = cites.flatMap((it) => attributed(shown, it));
  return blocks.length > 0 ? [{ kind: "evidence", from, blocks }] : [];
}
