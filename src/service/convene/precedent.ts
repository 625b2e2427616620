import type { Precedent } from "../../engine/record/charter.ts";
import { decisionInForce, linkTo } from "../../engine/record/record.ts";
import { councilSubject } from "../../debate/verdict/title.ts";
import { hasSubject } from "../../debate/verdict/working-title.ts";
import type { Store } from "../../store/store.ts";
import { hideNames } from "../../text/aliases.ts";
import { clip } from "../../text/text.ts";
import { isoDate } from "../../text/dates.ts";
import { decidedAlike } from "../actions/search.ts";
import type { ConveneRequest } from "./request.ts";

const PRECEDENT_CHARACTERS = 400;

/**
 * None for a follow-up or an inversion, whose referee must not learn how its parent ended, nor for
 * a question with no subject, which is like every other such question.
 */
export async function findPrecedent(
  store: Store,
  { question, place, parent, aliases }: ConveneRequest,
): Promise<Precedent | null> {
  if (parent || !hasSubject(question)) return null;
  const [best] = await decidedAlike(store, question, place, aliases);
  const record = best && (await store.councils.load(best.id));
  const decision = record && decisionInForce(record);
  if (!record || !decision) return null;

  const earlier = record.charter;
  // The earlier council's labels would point at other people here.
  const unnamed = (words: string): string =>
    clip(
      hideNames(words, [...earlier.aliases, ...aliases]).replace(/\bPerson \d+\b/g, "someone"),
      PRECEDENT_CHARACTERS,
    );
  return {
    id: earlier.id,
    link: linkTo(record, "card"),
    question: unnamed(councilSubject(record)),
    choice: unnamed(decision.choice),
    reason: unnamed(decision.reason),
    decidedOn: isoDate(decision.at),
  };
}
