// Records for exports that get passed on. Their prompts still hold everything.
import type { Parent } from "../../engine/record/charter.ts";
import type { CouncilRecord, Dated } from "../../engine/record/record.ts";
import type { LookUp } from "../../engine/record/look-up.ts";
import { numbered, type Source } from "../../engine/record/source.ts";
import type { Turn } from "../../engine/record/turn.ts";
import { askingPart } from "../../debate/verdict/working-title.ts";
import { restoreNames } from "../../text/aliases.ts";
import { t } from "../../words/words.ts";

const BLANK: Source = { kind: "context", name: "", link: null, text: "" };

/** The record with no word of the thread but the seats' quotations, and nobody whom no model names or quotes. */
export function withQuotationsOnly(record: CouncilRecord): CouncilRecord {
  const { charter, endedPauses } = record;
  const { question, sources, aliases, parent } = charter;
  const turns = record.turns.map(withoutRetelling);
  const cited = turns.flatMap((it) => (it.kind === "opening" ? (it.opening.evidence ?? []) : []));
  const quoted = numbered(sources).filter(({ id }) => cited.some((it) => it.source === id));
  const said = JSON.stringify([question, turns, quoted.map(({ name }) => name)]).replaceAll(
    "\\n",
    " ",
  );
  return {
    ...record,
    charter: {
      ...charter,
      sources: sources.map((it) => ({ ...it, text: "" })),
      aliases: aliases.filter((alias) => restoreNames(said, [alias]) !== said),
      parent: parent && withoutThreadWords(parent, question),
    },
    turns,
    // A page is public, but a tool's result is as private as the thread's files.
    lookUps: mapFound(record, (it) => (it.origin === "web" ? it : { ...it, text: "" })),
    endedPauses: endedPauses.map((pause) => ({ ...pause, fact: pause.fact && t("[Left out.]") })),
  };
}

/** The quotations and the sources' names go too. Of the people, only those in the question keep their names. */
export function withoutContext(whole: CouncilRecord): CouncilRecord {
  const record = withQuotationsOnly(whole);
  const { question, sources, aliases } = record.charter;
  return {
    ...record,
    charter: {
      ...record.charter,
      // Each keeps its number, so that a warning does not say that it was no source.
      sources: sources.map(() => BLANK),
      unread: [],
      remarks: [],
      aliases: aliases.filter((alias) => restoreNames(question, [alias]) !== question),
    },
    turns: record.turns.map(withoutQuotations),
    lookUps: mapFound(record, () => BLANK),
  };
}

function mapFound({ lookUps }: CouncilRecord, change: (source: Source) => Source): LookUp[] {
  return lookUps.map(({ result, ...lookUp }) => ({
    ...lookUp,
    result: result && { ...result, sources: result.sources.map(change) },
  }));
}

function withoutRetelling(turn: Dated<Turn>): Dated<Turn> {
  if (turn.kind === "summary") return { ...turn, summary: t("[Left out.]") };
  return turn.kind === "reading" ? { ...turn, text: "" } : turn;
}

/** A quotation that failed its check stays as a warning, without its words, which may nearly be the thread's. */
function withoutQuotations(turn: Dated<Turn>): Dated<Turn> {
  // A debate is remembered by its last turn, so the same turn would bring the quotations back.
  if (turn.kind !== "opening") return { ...turn };
  const evidence = (turn.opening.evidence ?? [])
    .filter(({ match }) => match !== "found")
    .map((it) => ({ ...it, quote: t("[Left out.]") }));
  return { ...turn, opening: { ...turn.opening, evidence } };
}

/** A parent's stored title may be its thread's first words. Its question is this council's own. */
function withoutThreadWords(parent: Parent, question: string): Parent {
  if (parent.relation === "follow-up") return parent;
  const upshot = { ...parent.upshot, question: askingPart(question) ?? question };
  return parent.relation === "redo" ? { ...parent, upshot, correction: "" } : { ...parent, upshot };
}
