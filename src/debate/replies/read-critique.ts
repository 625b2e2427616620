import { z } from "zod";
import { firstMatch } from "../../engine/raw-reply.ts";
import type { Statement } from "../statements.ts";
import { type Labels, OWN_LETTER, statementFinder, findSeatByLabel } from "../prompts/labels.ts";
import type { Mark, Review, TurnContent } from "../../engine/record/turn.ts";
import { splitAnswer } from "../lines.ts";
import { fromMarks } from "./outline-replies.ts";
import { rebuttalSchema } from "./schemas.ts";

type Reply = z.infer<typeof rebuttalSchema>;
/** The lines that a critic means. A bare number is a line of the answer with this letter. */
type FindLines = (written: string, letter: string) => Statement[];

const critiqueReply = z.preprocess(fromMarks, rebuttalSchema);

/** A critic's reply, with its labels turned into ids. Null if it does not parse. */
export function readCritique(
  reply: string,
  critic: string,
  shown: Statement[],
  labels: Labels,
): TurnContent | null {
  const parsed = firstMatch(
    reply,
    critiqueReply,
    (it) => it.backs || (it.reviews[0]?.answer ?? ""),
  );
  if (!parsed) return null;
  const resolve = statementFinder(
    labels,
    shown.filter(({ kind }) => kind === "line"),
  );
  const findLines: FindLines = (written, letter) =>
    resolve(written.replace(/\b\d+\b/g, (number) => letter + number));

  const rebuttals = parsed.rebuttals.flatMap(({ line, stance, note }) =>
    findLines(line, OWN_LETTER)
      .filter(({ seat }) => seat === critic)
      .map(({ id }) => ({ claim: id, stance, note })),
  );
  const { bottomLine, answer, objection } = parsed;
  const backs = /^mine\W*$/i.test(parsed.backs)
    ? critic
    : (findSeatByLabel(labels, parsed.backs) ?? null);
  const critique = {
    reviews: readReviews(parsed, critic, labels, findLines),
    rebuttals,
    backs,
    // What cannot be read as backing anything stands alone: doubt keeps a position visible.
    unclear: backs === null && !(/^new\b/i.test(parsed.backs) && bottomLine),
    bottomLine,
    ...(bottomLine && answer && { written: splitAnswer(answer) }),
    movedBy: rebuttals.filter(({ stance }) => stance === "concede").map(({ claim }) => claim),
    objection,
  };
  return { kind: "critique", critique };
}

/** A mark goes to the line that it names, under whichever answer it was listed, so no dispute is lost. */
function readReviews(
  { reviews }: Reply,
  critic: string,
  labels: Labels,
  findLines: FindLines,
): Review[] {
  const answerLetter = (answer: string): string =>
    labels.get(findSeatByLabel(labels, answer) ?? "") ?? "";
  const marks = new Map<Statement, Mark>();
  const add = (lines: Statement[], mark: Mark["mark"], why: string): void => {
    for (const line of lines) {
      const note = [marks.get(line)?.note, why].filter(Boolean).join(" ");
      marks.set(line, { claim: line.id, mark, saidToo: null, note });
    }
  };
  for (const { answer, right } of reviews)
    for (const id of right) add(findLines(id, answerLetter(answer)), "agree", "");
  // Disputes come last, so that a line in both lists is disputed.
  for (const { answer, wrong } of reviews)
    for (const { line, why } of wrong) add(findLines(line, answerLetter(answer)), "dispute", why);

  return [...labels.keys()].flatMap((seat): Review[] => {
    const review = reviews.findLast(({ answer }) => findSeatByLabel(labels, answer) === seat);
    const own = [...marks].flatMap(([line, mark]) => (line.seat === seat ? mark : []));
    if (seat === critic || (!review && own.length === 0)) return [];
    // A fault that names no line is kept as something that the answer missed.
    const unplaced = (review?.wrong ?? []).flatMap(({ line, why }) =>
      why && findLines(line, labels.get(seat) ?? "").length === 0 ? why : [],
    );
    const missed = [...(review?.missed ?? []), ...unplaced];
    return [{ seat, sameConclusion: review?.sameConclusion ?? null, marks: own, missed }];
  });
}
