import { oneLine } from "../../text/text.ts";
import { Refusal } from "../../lib/errors.ts";
import type { Note } from "../../store/notes.ts";
import { firstChoice } from "../ids.ts";
import { requireWithin } from "../limits.ts";
import type { Actor, Service } from "../service.ts";
import { requireRight } from "../access.ts";
import { t } from "../../words/words.ts";

const NOTE_CHARACTERS = 1_000;
/** As many as one message can list, in excerpts. */
const NOTES_PER_CHANNEL = 25;

export async function listNotes(service: Service, actor: Actor): Promise<Note[]> {
  await requireRight(service, actor, "read");
  return service.store.notes.list(actor.place);
}

/** Returns the note's number. */
export async function remember(
  service: Service,
  actor: Actor,
  typed: string,
  idempotencyKey: string,
): Promise<number> {
  await requireRight(service, actor, "convene");
  const { store } = service;
  const { place, person } = actor;
  const text = oneLine(typed);
  if (!text)
    throw new Refusal(
      t("There is nothing to remember. Write “@council remember: we have no night shift”."),
    );
  requireWithin(
    text,
    NOTE_CHARACTERS,
    "note",
    t("Shorten it. An admin can list a longer file under notes in council.yaml."),
  );
  const notes = await store.notes.list(place);
  const saved = notes.findIndex(({ source }) => source === idempotencyKey);
  if (saved >= 0) return saved + 1;
  if (notes.length >= NOTES_PER_CHANNEL) {
    throw new Refusal(
      t(
        "This channel has {limit} notes, which is the limit. Remove one with “@council forget note 1”.",
        { limit: NOTES_PER_CHANNEL },
      ),
    );
  }
  await store.notes.add(place, { source: idempotencyKey, text, author: person.name });
  return notes.length + 1;
}

/** `which` is a note's number, or words that only one note has. `note` is null if this request has removed it before. */
export async function forgetNote(
  service: Service,
  actor: Actor,
  which: string,
  idempotencyKey: string,
): Promise<{ note: Note | null; isPurged: boolean }> {
  const { note } = await noteToForget(service, actor, which, idempotencyKey);
  if (note) await service.store.notes.remove(note);
  return { note, isPurged: await service.store.purge() };
}

/** The note that `forgetNote` will remove for this key, however the notes change meanwhile. */
export async function noteToForget(
  service: Service,
  actor: Actor,
  which: string,
  idempotencyKey: string,
): Promise<{ note: Note | null; number: number }> {
  await requireRight(service, actor, "convene");
  const notes = await service.store.notes.list(actor.place);
  const meant = await firstChoice(
    service,
    actor,
    idempotencyKey,
    () => noteMeant(notes, which).source,
  );
  const index = notes.findIndex(({ source }) => source === meant);
  return { note: notes[index] ?? null, number: index + 1 };
}

function noteMeant(notes: Note[], which: string): Note {
  const words = oneLine(which).toLowerCase();
  const [note, another] = notes.filter(({ text }, index) =>
    /^\d+$/.test(words) ? index + 1 === Number(words) : text.toLowerCase().includes(words),
  );
  if (!note || another) {
    throw new Refusal(
      note
        ? t("More than one note fits that. “@council notes” lists them with their numbers.")
        : t("No note fits that. “@council notes” lists them with their numbers."),
    );
  }
  return note;
}
