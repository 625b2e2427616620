import { type Spend, totalSpend } from "../../engine/ceiling.ts";
import type { Statement } from "../../debate/statements.ts";
import { questionSteps } from "../../engine/later-work.ts";
import { aliasesForQuestion } from "../../debate/prompts/question.ts";
import { seatName } from "../../engine/record/charter.ts";
import type { Question } from "../../engine/record/people.ts";
import { stepAttempts, type CouncilRecord, findTurn } from "../../engine/record/record.ts";
import { peoplesWords, allSources } from "../../engine/record/topic.ts";
import type { CitedResponse } from "../../engine/record/turn.ts";
import { checkProse } from "../../debate/prose-checks.ts";
import { computeVerdict } from "../../debate/verdict/verdict.ts";
import { restoreNames } from "../../text/aliases.ts";
import type { Citation } from "./sources.ts";
import { inWords, t } from "../../words/words.ts";

/** A person's question about a council, and what it came to. */
export interface Exchange {
  /** Such as `ask-1`. */
  step: string;
  question: Question;
  /** `Skeptic (GPT)`, or `Referee (Claude)`. */
  answeredBy: string;
  /** Null while it is being answered, and if it failed. */
  response:
    | (Omit<CitedResponse, "cites" | "evidence"> & { cites: Statement[]; citations: Citation[] })
    | null;
  failure: string | null;
  spend: Spend;
}

export function listExchanges(record: CouncilRecord): Exchange[] {
  return questionSteps(record).map(({ key, seat, model, question }) => {
    const turn = findTurn(record, key);
    return {
      step: key,
      question,
      answeredBy: `${seat ? seatName(seat) : t("Referee")} (${(turn?.model ?? model).family})`,
      response: turn?.kind === "response" ? checked(record, question, turn.response) : null,
      failure: turn?.kind === "failed" ? inWords(turn.cause) : null,
      spend: totalSpend(stepAttempts(record, key)),
    };
  });
}

/** Held to the same rules as the referee's prose: no tallies, and no quotation that is not one. */
function checked(
  record: CouncilRecord,
  question: Question,
  { text, isInRecord, cites, evidence }: CitedResponse,
): Exchange["response"] {
  const { statements } = computeVerdict(record);
  const quotable = [...peoplesWords(record), question.text, ...statements.map((it) => it.text)];
  const lines = text.split("\n").map((line) => checkProse(line, quotable));
  const sources = allSources(record);
  return {
    text: restoreNames(lines.filter(Boolean).join("\n"), aliasesForQuestion(record, question)),
    isInRecord,
    cites: cites.flatMap((id) => statements.find((it) => it.id === id) ?? []),
    citations: evidence.map((it) => ({ ...it, from: sources.find(({ id }) => id === it.source) })),
  };
}
