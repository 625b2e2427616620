import type { Draft } from "../../engine/record/people.ts";
import { Refusal } from "../../lib/errors.ts";
import { councilFor } from "../access.ts";
import type { Actor, RecordService } from "../service.ts";
import { OFFER_DAYS } from "../convene/offers.ts";
import { shortHash } from "../ids.ts";

/** Kept among the offers of the council's thread, so that it expires and is forgotten with them. */
interface StoredDraft {
  council: string;
  draft: Draft;
}

/** The form that a draft fills in, and the right that it takes to send that form. */
const RIGHTS = { decision: "decide", stance: "read" } as const;
type DraftOf = { council: string; form: keyof typeof RIGHTS };

/** Returns the id to read it by, since a button has no room for the words themselves. */
export async function saveDraft(
  service: RecordService,
  actor: Actor,
  { council, form }: DraftOf,
  draft: Draft,
  idempotencyKey: string,
): Promise<string> {
  const { charter } = await councilFor(service, actor, council, RIGHTS[form]);
  const id = shortHash(`draft:${idempotencyKey}`);
  await service.store.offers.save(id, charter.place, { council, draft } satisfies StoredDraft);
  return id;
}

export async function readDraft(
  service: RecordService,
  actor: Actor,
  { council, form }: DraftOf,
  id: string,
): Promise<Draft> {
  await councilFor(service, actor, council, RIGHTS[form]);
  const stored = await service.store.offers.find<Partial<StoredDraft>>(id);
  if (stored?.draft && stored.council === council) return stored.draft;
  throw new Refusal(
    `I keep what was said for ${OFFER_DAYS} days, and no longer have it. Use the button on the card.`,
  );
}
