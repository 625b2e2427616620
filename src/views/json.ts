import { stepsToPaste } from "../council/paste.ts";
import type { CouncilRecord } from "../council/record.ts";
import { spendOf } from "../council/spend.ts";
import { statusOf } from "../council/steps.ts";
import { verdictOf } from "../council/verdict.ts";

export function councilJson(record: CouncilRecord): object {
  const { id, question } = record.charter;
  const { outcome, camps } = verdictOf(record);
  const { calls, tokens, usd, unpricedCalls } = spendOf(record.attempts);
  return {
    id,
    status: statusOf(record),
    question,
    waitingFor: stepsToPaste(record).map(({ key }) => key),
    outcome,
    camps: camps.map(({ seats, relation, position }) => ({
      seats,
      relation,
      position: position.text,
    })),
    cost: { calls, tokens, usd: unpricedCalls > 0 ? null : usd },
  };
}
