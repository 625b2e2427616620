// A person may paste the reply to a prompt that an earlier release handed out. Such a reply is an
// outline, or a critique with `marks`. These functions give it today's fields.
import { z } from "zod";

const outline = z.looseObject({
  answer: z.undefined().optional(),
  position: z.string(),
  claims: z.array(z.string()),
});
const markedCritique = z.looseObject({
  reviews: z.array(
    z.looseObject({
      marks: z.array(z.object({ claim: z.string(), mark: z.string(), note: z.unknown() })),
    }),
  ),
  position: z.unknown().optional(),
  rebuttals: z.array(z.looseObject({ claim: z.string() })).default([]),
});

export function fromOutline(reply: unknown): unknown {
  const { data } = outline.safeParse(reply);
  if (!data) return reply;
  const reasons = data.claims.map((claim) => `- ${claim}`).join("\n");
  return { ...data, answer: `${data.position}\n\n${reasons}` };
}

export function fromMarks(reply: unknown): unknown {
  const { data } = markedCritique.safeParse(reply);
  if (!data) return reply;
  const reviews = data.reviews.map(({ marks, ...review }) => ({
    right: marks.filter(({ mark }) => mark === "agree").map(({ claim }) => claim),
    wrong: marks
      .filter(({ mark }) => mark === "dispute")
      .map(({ claim, note }) => ({ line: claim, why: note })),
    ...review,
  }));
  const rebuttals = data.rebuttals.map((it) => ({ line: it.claim, ...it }));
  // Its plan is all that stands under a new bottom line.
  return { answer: data.position, ...data, reviews, rebuttals };
}
