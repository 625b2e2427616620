import type { CouncilRecord } from "../engine/record/record.ts";
import type { Opening } from "../engine/record/turn.ts";
import { memo } from "../lib/memo.ts";
import { detectLanguage } from "../words/detect.ts";

const answerLanguage = memo(({ answer }: Opening) => ({ tag: detectLanguage(answer) }));

/** What a council's posts and briefing are worded in. If its question left doubt, the first clear answer decides. */
export function councilLanguage({ charter, turns }: CouncilRecord): string {
  if (charter.language) return charter.language;
  for (const turn of turns) {
    const tag = turn.kind === "opening" && answerLanguage(turn.opening).tag;
    if (tag) return tag;
  }
  return "en";
}
