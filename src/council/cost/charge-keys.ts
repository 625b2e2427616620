import type { CouncilRecord } from "../record/record.ts";

/** What each piece of later work is charged under. A retry is named by its number, so two presses reserve once. */
export function laterChargeKeys({
  charter,
  laterWork,
}: Pick<CouncilRecord, "charter" | "laterWork">): string[] {
  let retries = 0;
  return laterWork.map((work) =>
    work.kind === "question" ? work.key : `recall:${charter.id}:${++retries}`,
  );
}

export const QUESTION_KEY = "ask:";
