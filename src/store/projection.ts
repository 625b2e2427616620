import type { Updateable } from "kysely";
import { budgetCharges } from "../engine/budget.ts";
import { laterChargeKeys } from "../engine/later-work.ts";
import { searchFees, totalSpend } from "../engine/ceiling.ts";
import { councilStatus, hasEnded } from "../engine/steps.ts";
import { type CouncilRecord, decisionInForce, findOutcomeReview } from "../engine/record/record.ts";
import { ownLatestDecision } from "../engine/record/matter.ts";
import { channelKey } from "../engine/record/place.ts";
import { isPasted } from "../engine/record/model.ts";
import { buildIndexRow, type IndexRow } from "../debate/verdict/counts.ts";
import { councilSubject } from "../debate/verdict/title.ts";
import { trackRecordsIn } from "../debate/verdict/track-record.ts";
import { restoreNames } from "../text/aliases.ts";
import type { SearchIndex } from "./search.ts";
import type { Database, Tables } from "./tables.ts";
import { inEnglish } from "../words/words.ts";
import { hasSubject } from "../debate/verdict/working-title.ts";
import { NO_QUESTION } from "../engine/record/topic.ts";

// What is copied out of a record so that it can be listed, searched and counted without being read.

/** False if `source` has already convened a council. */
export async function insertCouncil(
  db: Database,
  record: CouncilRecord,
  source: string,
): Promise<boolean> {
  const { id, place, question, flow, replay, precedent, parent, asker } = record.charter;
  const created = await db
    .insertInto("councils")
    .values({
      id,
      source,
      question,
      channel: channelKey(place),
      flow,
      replay: Number(replay),
      precedent: precedent?.id ?? null,
      parent: parent?.id ?? null,
      thread: place.thread ?? "",
      waits_for: asker.id,
      ...stateColumns(record),
      charter: JSON.stringify(record.charter),
      convened_at: record.convenedAt,
    })
    .onConflict((conflict) => conflict.column("source").doNothing())
    .returning("id")
    .executeTakeFirst();
  return created !== undefined;
}

function stateColumns(
  record: CouncilRecord,
): Pick<Tables["councils"], "status" | "revision" | "wake_at"> {
  return { status: councilStatus(record), revision: record.revision, wake_at: Date.now() };
}

export async function projectState(tx: Database, record: CouncilRecord): Promise<void> {
  await tx
    .updateTable("councils")
    .set(stateColumns(record))
    .where("id", "=", record.charter.id)
    .execute();
}

/** After a redaction, which is the only thing that changes a charter. */
export async function projectCharter(tx: Database, { charter }: CouncilRecord): Promise<void> {
  await tx
    .updateTable("councils")
    .set({
      charter: JSON.stringify(charter),
      question: charter.question,
      precedent: charter.precedent?.id ?? null,
    })
    .where("id", "=", charter.id)
    .execute();
}

export async function projectAll(
  tx: Database,
  index: SearchIndex,
  record: CouncilRecord,
): Promise<void> {
  const { id, replay } = record.charter;
  const row = inEnglish(() => buildIndexRow(record));
  const { seq, source } = await tx
    .updateTable("councils")
    .set({ ...stateColumns(record), ...projectedColumns(record, row) })
    .where("id", "=", id)
    .returning(["seq", "source"])
    .executeTakeFirstOrThrow();
  if (replay) return;
  if (record.charter.imageReader && hasEnded(record))
    await tx.deleteFrom("images").where("council_id", "=", id).execute();
  await projectWords(tx, index, seq, record, row);
  await projectSpend(tx, record);
  await projectTrackRecords(tx, record);
  await settle(tx, source, record);
}

/** Writes only what a council is found and counted by, so nothing wakes. False if the record has since changed. */
export async function projectAgain(
  tx: Database,
  index: SearchIndex,
  record: CouncilRecord,
): Promise<boolean> {
  const row = inEnglish(() => buildIndexRow(record));
  const current = await tx
    .updateTable("councils")
    .set(projectedColumns(record, row))
    .where("id", "=", record.charter.id)
    .where("revision", "<=", record.revision)
    .returning("seq")
    .executeTakeFirst();
  if (!current) return false;
  await projectWords(tx, index, current.seq, record, row);
  await projectTrackRecords(tx, record);
  return true;
}

function projectedColumns(record: CouncilRecord, row: IndexRow): Updateable<Tables["councils"]> {
  const decision = decisionInForce(record);
  // A matter is listed and counted once, under the council on whose card it was decided.
  const own = ownLatestDecision(record);
  const unreviewed = record.closed || findOutcomeReview(record) ? undefined : own;
  return {
    course: row.convergence,
    decided: Number(decision !== undefined),
    decided_at: own ? (decision?.at ?? null) : null,
    followed_lean: row.followedLean === null ? null : Number(row.followedLean),
    result: row.result,
    revisit_on: unreviewed?.revisitOn ?? null,
    due_on: unreviewed?.done ? null : (unreviewed?.dueOn ?? null),
    needs_decision: Number(row.needsDecision),
    waits_for: row.waitsFor.id,
  };
}

function projectWords(
  tx: Database,
  index: SearchIndex,
  seq: number,
  record: CouncilRecord,
  { words, threadWords }: IndexRow,
): Promise<void> {
  if (record.forgotten) return index.remove(tx, seq);
  const { place, aliases } = record.charter;
  const question = restoreNames(
    inEnglish(() => councilSubject(record)),
    aliases,
  );
  const isDecided = decisionInForce(record) !== undefined;
  // A question of one word, such as "Kafka?", is not the council's subject, but still finds it.
  const asked = record.charter.question;
  const isUnindexed = asked !== NO_QUESTION && !hasSubject(asked);
  const withAsked = isUnindexed ? `${restoreNames(asked, aliases)} ${words}` : words;
  return index.put(tx, { seq, place, question, words: withAsked, threadWords, isDecided });
}

async function settle(tx: Database, source: string, record: CouncilRecord): Promise<void> {
  // A question that came to nothing may be asked again at once.
  const cameToNothing = record.stop !== null || councilStatus(record) === "failed";
  const keys = [source, ...laterChargeKeys(record)];
  for (const [index, charge] of budgetCharges(record).entries()) {
    await tx
      .updateTable("charges")
      .set({ ...charge, ...(cameToNothing && { fingerprint: null }) })
      .where("key", "=", keys[index] ?? "")
      .execute();
  }
}

async function projectTrackRecords(tx: Database, record: CouncilRecord): Promise<void> {
  if (!hasEnded(record)) return;
  const { id } = record.charter;
  const rows = trackRecordsIn(record).map((it) => ({ ...it, council_id: id }));
  await tx.deleteFrom("track_records").where("council_id", "=", id).execute();
  if (rows.length > 0) await tx.insertInto("track_records").values(rows).execute();
}

async function projectSpend(
  tx: Database,
  { charter, attempts, lookUps }: CouncilRecord,
): Promise<void> {
  const called = attempts.filter(({ model }) => !isPasted(model));
  const rows = [...Map.groupBy(called, ({ model }) => `${model.provider}/${model.id}`)].map(
    ([model, its]) => {
      const { calls, tokens, usd, unpricedCalls } = totalSpend(its);
      return { council_id: charter.id, model, calls, tokens, usd, unpriced_calls: unpricedCalls };
    },
  );
  const fees = searchFees(lookUps);
  if (fees.usd > 0)
    rows.push({ council_id: charter.id, model: "web search", ...fees, unpriced_calls: 0 });
  await tx.deleteFrom("spend").where("council_id", "=", charter.id).execute();
  if (rows.length > 0) await tx.insertInto("spend").values(rows).execute();
}
