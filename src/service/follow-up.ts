import { aliasesFor, hideNames } from "../council/aliases.ts";
import { type Contention, contentionsOf } from "../council/choices.ts";
import { findContention, followUpMatter } from "../council/follow-up.ts";
import type { Person } from "../council/place.ts";
import { type CouncilRecord, linkTo } from "../council/record.ts";
import { verdictOf } from "../council/verdict.ts";
import { convene, type Origin, requireQuestion } from "./convene.ts";
import { requireVerdict } from "./decide.ts";
import type { Service } from "./service.ts";

export interface Narrowing {
  /** The person's own words, which may name a dispute or ask something new. */
  words: string;
  mentions: Person[];
  contention?: Contention | undefined;
}

export async function followUp(
  service: Service,
  parent: CouncilRecord,
  origin: Origin,
  narrowing: Narrowing,
): Promise<CouncilRecord> {
  requireVerdict(parent);
  const aliases = aliasesFor([origin.asker, ...narrowing.mentions], parent.charter.aliases);
  const words = hideNames(narrowing.words, aliases);
  const contention =
    narrowing.contention ?? findContention(words, contentionsOf(verdictOf(parent)));
  if (!contention) requireQuestion(words);

  const child = await convene(service, {
    ...origin,
    ...followUpMatter(parent.charter, words, contention),
    aliases,
    sources: [contention ? "Read its context and the dispute's sides" : "Read its context"],
    parent: { id: parent.charter.id, relation: "follow-up", link: linkTo(parent, "card") },
  });
  const childId = child.charter.id;
  const { record } = await service.store.councils.update(parent.charter.id, ({ children }) => ({
    events: children.includes(childId) ? [] : [{ type: "followed" as const, childId }],
  }));
  await service.advance(record);
  return child;
}
