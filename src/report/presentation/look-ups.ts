// What a council looked up, in words.
import { type ListedLookUp, listLookUps } from "../../engine/look-ups.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { clip, joinWithAnd, oneLine } from "../../text/text.ts";
import { present } from "../../view/sections.ts";
import { inWords, t } from "../../words/words.ts";

const PLANNER_CHARACTERS = 80;

/** One look-up and how it ended. Its query and its problem are each cut to `characters`. */
export function lookUpText(lookUp: ListedLookUp, characters = Infinity): string {
  const short = (text: string): string => clip(oneLine(text), characters);
  const { query, problem } = lookUp;
  // A planner that failed wrote no query. The cause comes last in its sentence, and alone is cut.
  if (problem && !query) return clip(oneLine(inWords(problem)), characters + PLANNER_CHARACTERS);
  const state = stateText({ ...lookUp, query: short(query) });
  return problem ? `${state} ${short(inWords(problem))}` : state;
}

export function failedLookUps(record: CouncilRecord): ListedLookUp[] {
  return listLookUps(record).filter(({ state }) => state === "failed" || state === "refused");
}

/** `Searched the web for 2 things`, then `Looked in wiki`. A look-up that failed is in neither. */
export function lookUpTotals(record: CouncilRecord): string[] {
  const done = record.lookUps.filter(({ result }) => result && !result.problem);
  const count = done.filter(({ target }) => target.kind === "web").length;
  const servers = new Set(
    done.flatMap(({ target }) => (target.kind === "tool" ? target.server : [])),
  );
  return present([
    count > 0 &&
      t("Searched the web for {count, plural, one {# thing} other {# things}}", { count }),
    servers.size > 0 && t("Looked in {tools}", { tools: joinWithAnd([...servers]) }),
  ]);
}

function stateText({ kind, query, state, sources, repeats = 0 }: ListedLookUp): string {
  const count = sources.length + repeats;
  if (state === "refused") return t("Refused to look up “{query}”.", { query });
  if (state === "failed") return t("Could not look up “{query}”.", { query });
  if (state === "running")
    return kind === "web"
      ? t("Searching the web for “{query}”", { query })
      : t("Calling {tool}", { tool: query });
  return kind === "web"
    ? t(
        "Searched the web for “{query}”: {count, plural, =0 {nothing found} one {# source} other {# sources}}",
        { query, count },
      )
    : t("Called {tool}: {count, plural, =0 {nothing found} one {# source} other {# sources}}", {
        tool: query,
        count,
      });
}
