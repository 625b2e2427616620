import type { CouncilRecord } from "../engine/record/record.ts";

/** What a council's posts and briefing are worded in. */
export function councilLanguage({ charter }: CouncilRecord): string {
  return charter.language ?? "en";
}
