import { chargesOf } from "../council/cost/budget.ts";
import { laterChargeKeys } from "../council/cost/charge-keys.ts";
import { spendOf } from "../council/cost/spend.ts";
import { hasEnded, statusOf } from "../council/flow/steps.ts";
import { decisionInForce, outcomeReviewOf } from "../council/record/decisions.ts";
import { isPasted } from "../council/record/model.ts";
import type { CouncilRecord } from "../council/record/record.ts";
import { indexRowOf } from "../council/verdict/index-row.ts";
import { subjectOf } from "../council/verdict/title.ts";
import { restoreNames } from "../text/aliases.ts";
import type { SearchIndex } from "./search.ts";
import type { Database, Tables } from "./tables.ts";

// What is copied out of a record so that it can be listed, searched and counted without being read.

export function stateOf(
  record: CouncilRecord,
): Pick<Tables["councils"], "status" | "revision" | "wake_at"> {
  return { status: statusOf(record), revision: record.revision, wake_at: Date.now() };
}

export async function projectState(tx: Database, record: CouncilRecord): Promise<void> {
  await tx
    .updateTable("councils")
    .set(stateOf(record))
    .where("id", "=", record.charter.id)
    .execute();
}

/** After a redaction, which is the only thing that changes a charter. */
export async function projectCharter(tx: Database, { charter }: CouncilRecord): Promise<void> {
  await tx
    .updateTable("councils")
    .set({ charter: JSON.stringify(charter), question: charter.question, precedent: null })
    .where("id", "=", charter.id)
    .execute();
}

export async function projectAll(
  tx: Database,
  index: SearchIndex,
  record: CouncilRecord,
): Promise<void> {
  const { id, place, aliases, replay } = record.charter;
  const { convergence, followedLean, result, words } = indexRowOf(record);
  const isDecided = decisionInForce(record) !== undefined;
  const { seq, source } = await tx
    .updateTable("councils")
    .set({
      ...stateOf(record),
      course: convergence,
      decided: Number(isDecided),
      followed_lean: followedLean === null ? null : Number(followedLean),
      result,
      revisit_on: outcomeReviewOf(record) ? null : (record.decisions.at(-1)?.revisitOn ?? null),
    })
    .where("id", "=", id)
    .returning(["seq", "source"])
    .executeTakeFirstOrThrow();
  if (replay) return;
  if (record.charter.imageReader && hasEnded(record))
    await tx.deleteFrom("images").where("council_id", "=", id).execute();
  if (record.forgotten) await index.remove(tx, seq);
  else
    await index.put(tx, {
      seq,
      place,
      question: restoreNames(subjectOf(record), aliases),
      words,
      isDecided,
    });
  await projectSpend(tx, record);
  await settle(tx, source, record);
}

async function settle(tx: Database, source: string, record: CouncilRecord): Promise<void> {
  // A question that came to nothing may be asked again at once.
  const cameToNothing = record.stop !== null || statusOf(record) === "failed";
  const keys = [source, ...laterChargeKeys(record)];
  for (const [index, charge] of chargesOf(record).entries()) {
    await tx
      .updateTable("charges")
      .set({ ...charge, ...(cameToNothing && { fingerprint: null }) })
      .where("key", "=", keys[index] ?? "")
      .execute();
  }
}

async function projectSpend(tx: Database, { charter, attempts }: CouncilRecord): Promise<void> {
  const called = attempts.filter(({ model }) => !isPasted(model));
  const rows = [...Map.groupBy(called, ({ model }) => `${model.provider}/${model.id}`)].map(
    ([model, its]) => {
      const { calls, tokens, usd, unpricedCalls } = spendOf(its);
      return { council_id: charter.id, model, calls, tokens, usd, unpriced_calls: unpricedCalls };
    },
  );
  await tx.deleteFrom("spend").where("council_id", "=", charter.id).execute();
  if (rows.length > 0) await tx.insertInto("spend").values(rows).execute();
}
