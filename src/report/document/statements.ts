import type { Statement } from "../../debate/statements.ts";
import type { Presentation } from "../presentation/presentation.ts";
import { type Citation, statementCitations } from "../presentation/sources.ts";
import { type Block, quoted } from "./blocks.ts";
import { t } from "../../words/words.ts";

export function citationBlocks(citations: Citation[]): Block[] {
  return citations.map((citation) => ({ kind: "citation", citation }));
}

/** A statement under its author's name, and then what it quotes from the sources. */
export function attributed(shown: Presentation, statement: Statement): Block[] {
  const { seat, text } = statement;
  const who = shown.wording.names([seat]);
  const lead = shown.isForOutsiders ? who : attribution(who, statement);
  return [...quoted(text, lead), ...citationBlocks(statementCitations(shown.record, statement))];
}

function attribution(who: string, { id, round, kind }: Statement): string {
  return {
    line: t("{who}, claim in round {round} ({id})", { who, round, id }),
    position: t("{who}, position in round {round} ({id})", { who, round, id }),
    assumption: t("{who}, assumption in round {round} ({id})", { who, round, id }),
    risk: t("{who}, risk in round {round} ({id})", { who, round, id }),
    unknown: t("{who}, unknown in round {round} ({id})", { who, round, id }),
    "would change its mind": t("{who}, would change its mind in round {round} ({id})", {
      who,
      round,
      id,
    }),
    agree: t("{who}, agree in round {round} ({id})", { who, round, id }),
    dispute: t("{who}, dispute in round {round} ({id})", { who, round, id }),
    unsure: t("{who}, unsure in round {round} ({id})", { who, round, id }),
    stand: t("{who}, stand in round {round} ({id})", { who, round, id }),
    concede: t("{who}, concede in round {round} ({id})", { who, round, id }),
    remark: t("{who}, remark in round {round} ({id})", { who, round, id }),
    missed: t("{who}, missed in round {round} ({id})", { who, round, id }),
    objection: t("{who}, objection in round {round} ({id})", { who, round, id }),
    "pre-mortem": t("{who}, pre-mortem in round {round} ({id})", { who, round, id }),
  }[kind];
}

export function evidenceBlocks(shown: Presentation, cites: Statement[]): Block[] {
  const from = shown.wording.names(cites.map(({ seat }) => seat));
  const blocks = cites.flatMap((it) => attributed(shown, it));
  return blocks.length > 0 ? [{ kind: "evidence", from, blocks }] : [];
}
