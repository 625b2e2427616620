import { anonymiser } from "../prompts/anonymise.ts";
import type { Matter } from "../record/charter.ts";
import type { Contention } from "../verdict/paths.ts";
import { stemsOf } from "../../text/keywords.ts";
import { matterOf } from "../record/topic.ts";
import type { CouncilRecord } from "../record/record.ts";

/** The contention that a person means, if their words are mostly found in one. */
export function findContention(words: string, contentions: Contention[]): Contention | undefined {
  const wanted = stemsOf(words);
  const scored = contentions.map((contention) => {
    const inPoint = stemsOf(contention.point).intersection(wanted);
    const sides = contention.sides.map(({ view, assumption }) => `${view} ${assumption}`);
    const found = stemsOf(sides.join(" ")).intersection(wanted).union(inPoint);
    return { contention, found: found.size, score: found.size + inPoint.size };
  });
  const [best] = scored.filter(({ found }) => found > 0).toSorted((a, b) => b.score - a.score);
  return best && best.found * 2 >= wanted.size ? best.contention : undefined;
}

/** The parent's context and the sides of one dispute. Who took them, and the lean, stay out. */
export function followUpMatter(
  record: CouncilRecord,
  words: string,
  contention?: Contention,
): Matter {
  const parent = matterOf(record);
  const anonymise = anonymiser(record.charter);
  const sides = (contention?.sides ?? []).map(
    ({ view, assumption }) =>
      `Side: ${anonymise(view)}${assumption && ` It assumes: ${anonymise(assumption)}`}`,
  );
  const background = [
    `This narrows an earlier question: ${parent.question}`,
    ...(contention ? [`The point in dispute: ${anonymise(contention.point)}`, ...sides] : []),
  ];
  return {
    question: questionOf(words, contention && anonymise(contention.point)),
    context: [parent.context, background.join("\n")].filter(Boolean).join("\n\n"),
  };
}

function questionOf(words: string, point: string | undefined): string {
  if (words.includes("?")) return words;
  return point ?? `What should we do about ${words}?`;
}
