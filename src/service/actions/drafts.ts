import type { Draft } from "../../engine/record/people.ts";
import type { Place } from "../../engine/record/place.ts";
import { Refusal } from "../../lib/errors.ts";
import type { OfferKind } from "../../store/tables.ts";
import { councilFor } from "../access.ts";
import type { Actor, RecordService } from "../service.ts";
import { OFFER_DAYS } from "../convene/offers.ts";
import { shortHash } from "../ids.ts";
import { t } from "../../words/words.ts";

/** Kept among the offers of the council's thread, so that it expires and is forgotten with them. */
interface StoredDraft {
  council: string;
  draft: Draft;
}

/** The form that a draft fills in, and the right that it takes to send that form. */
const RIGHTS = { decision: "decide", stance: "read" } as const;
type DraftTarget = { council: string; form: keyof typeof RIGHTS };

/** Returns the id to read it by, since a button has no room for the words themselves. */
export async function saveDraft(
  service: RecordService,
  actor: Actor,
  { council, form }: DraftTarget,
  draft: Draft,
  idempotencyKey: string,
): Promise<string> {
  const { charter } = await councilFor(service, actor, council, RIGHTS[form]);
  const id = shortHash(`draft:${form}:${idempotencyKey}`);
  await service.store.offers.save("draft", id, charter.place, {
    council,
    draft,
  } satisfies StoredDraft);
  return id;
}

export async function readDraft(
  service: RecordService,
  actor: Actor,
  { council, form }: DraftTarget,
  id: string,
): Promise<Draft> {
  await councilFor(service, actor, council, RIGHTS[form]);
  const stored = await service.store.offers.find<StoredDraft>("draft", id);
  if (stored?.council === council) return stored.draft;
  throw new Refusal(
    t(
      "I keep what was said for {days, plural, one {# day} other {# days}}, and no longer have it. Use the button on the card.",
      { days: OFFER_DAYS },
    ),
  );
}

type ButtonStateKind = Extract<OfferKind, "form" | "lookup" | "meanings">;

/** Keeps what a button has no room for. It expires, and is forgotten with the thread at `place`. */
export function saveButtonState(
  { store }: RecordService,
  kind: ButtonStateKind,
  id: string,
  place: Place,
  state: object,
): Promise<void> {
  return store.offers.save(kind, id, place, state);
}

/** The id comes from a client, so the caller checks that the state is of the actor's channel. */
export function readButtonState<State>(
  { store }: RecordService,
  kind: ButtonStateKind,
  id: string,
): Promise<State | undefined> {
  return store.offers.find<State>(kind, id);
}
