// People's own views, and opening a council that asked for them first.
import { isSealed, sealedUntil } from "../engine/seal.ts";
import { hasCard, hasVerdict } from "../engine/steps.ts";
import type { Person } from "../engine/record/place.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import { STANCE_CHARACTERS } from "../engine/record/people.ts";
import { computeVerdict } from "../debate/verdict/verdict.ts";
import { readDraft, saveDraft } from "../service/actions/drafts.ts";
import { addStance, requireTakesStances, unseal } from "../service/actions/stances.ts";
import { requireWithin } from "../service/limits.ts";
import { clip, oneLine } from "../text/text.ts";
import { type Action, button } from "../view/buttons.ts";
import {
  OBJECTION,
  OWN_WORDS,
  replacesObjection,
  stanceForm,
  WITHDRAWAL,
} from "../messages/forms/stance.ts";
import { presentCouncil } from "../report/presentation/presentation.ts";
import { standingObjection } from "../report/presentation/stances.ts";
import { notice, present } from "../view/sections.ts";
import type { View } from "../view/view.ts";
import { eventKey } from "../service/inbox.ts";
import type { ChatContext, Meaning } from "./context.ts";
import type { Answer, Incoming, Submission } from "./contract.ts";
import { councilMeant, idIn, mainCouncilMeant, pointTo } from "./council-meant.ts";
import { DONE, replyQuoting, tell } from "./replies.ts";
import { choicesById } from "../service/council-for-reader.ts";
import { t } from "../words/words.ts";

const ECHO_CHARACTERS = 300;

export async function answerStance(
  context: ChatContext,
  message: Incoming,
  intent: Meaning<"view" | "unseal">,
): Promise<View | null> {
  const { service, actor } = context;
  if (intent.intent === "unseal") {
    await unseal(service, actor, (await councilMeant(context, message, isSealed)).charter.id);
    return null;
  }
  if (message.sender !== "person") return null;
  const meant = await mainCouncilMeant(context, message, (it) => isSealed(it) || hasVerdict(it));
  requireTakesStances(meant);
  if (!intent.text.trim())
    return replyQuoting(context, message, [meant], pointToForm(meant, actor.person));
  if (intent.confirm)
    return replyQuoting(context, message, [meant], await offer(context, message, meant, intent));
  const record = await addStance(service, actor, meant.charter.id, {
    idempotencyKey: eventKey(message),
    camp: null,
    words: intent.text,
    reason: "",
    isObjection: intent.isObjection ?? false,
    isPublic: true,
  });
  const endsObjection = !intent.isObjection && standingObjection(meant, actor.person) !== undefined;
  return replyQuoting(context, message, [record], confirmation(record, intent.text, endsObjection));
}

export async function pressStance(
  { service, actor }: ChatContext,
  record: CouncilRecord,
  { verb, id, detail }: Action,
): Promise<Answer> {
  if (verb === "unseal") return unseal(service, actor, id).then(() => DONE);
  requireTakesStances(record);
  const draft = detail
    ? await readDraft(service, actor, { council: id, form: "stance" }, detail)
    : {};
  const isObjector = standingObjection(record, actor.person) !== undefined;
  return { kind: "form", form: stanceForm(record, draft, isObjector) };
}

export async function submitStance(
  { service, actor }: ChatContext,
  before: CouncilRecord,
  submission: Submission,
  { id }: Action,
): Promise<Answer> {
  const { choice, other = "", reason = "" } = submission.values;
  const record = await addStance(service, actor, id, {
    idempotencyKey: eventKey(submission),
    camp: computeVerdict(before).camps.find((it) => it.id === choice) ?? null,
    ...(choice === WITHDRAWAL
      ? { words: t("I withdraw my objection"), reason: `${other}\n${reason}` }
      : { words: other, reason }),
    isObjection: choice === OBJECTION,
    isPublic: false,
  });
  if (isSealed(record))
    return tell(
      t("Your view is saved, and hidden {until}. Only your name shows.", {
        until: sealedUntil(record) ?? "",
      }),
    );
  // Only the form of a council without camps has no choice.
  if (choice === undefined && record.unsealed)
    return tell(
      t("Your view is saved. The council had opened by then, so it is not marked unseen."),
    );
  return hasCard(record) ? DONE : tell(t("Your view is saved, and will stand on the card."));
}

/** Shows the person their words and how they would count, and records nothing. */
async function offer(
  context: ChatContext,
  message: Incoming,
  record: CouncilRecord,
  { text, choiceId, isObjection }: Meaning<"view">,
): Promise<View> {
  const { service, chat, actor, showPrivately } = context;
  requireWithin(text, STANCE_CHARACTERS, "view");
  const { id } = record.charter;
  // A sealed council has shown nothing to object to.
  const objects = isObjection && !isSealed(record);
  const camp = choicesById(record).get(idIn(context, record, choiceId))?.camp;
  const draft = await saveDraft(
    service,
    actor,
    { council: id, form: "stance" },
    { choice: text, option: objects ? OBJECTION : (camp?.id ?? OWN_WORDS) },
    eventKey(message),
  );
  const buttons = [button(t("Add my view"), "view", id, draft)];
  // Where everyone sees the reply, only the form shows the words and how they count.
  if (chat.privateRepliesArePublic && !showPrivately)
    return pointTo(record, buttons, [
      t("Is that your own view? I have filled in the form."),
      notYet(),
    ]);
  return pointTo(record, buttons, [
    t("Is that your own view? “{words}”", { words: clip(oneLine(text), ECHO_CHARACTERS) }),
    objects
      ? t("It would count as an objection. You can change that, and the words, in the form.")
      : t("It would not count as an objection. You can change that, and the words, in the form."),
    ...(standingObjection(record, actor.person) ? [replacesObjection()] : []),
    notYet(),
  ]);
}

function notYet(): string {
  return t("Nothing goes on the card under your name until you send the form.");
}

function pointToForm(record: CouncilRecord, person: Person): View {
  if (!record.stances.some(({ by }) => by.id === person.id))
    return pointTo(record, [button(t("Add my view"), "view", record.charter.id)], [notYet()]);
  return pointTo(
    record,
    [button(t("Change my view"), "view", record.charter.id)],
    [
      t(
        "A view is never removed. A new one takes its place on the card, and the record keeps both.",
      ),
    ],
  );
}

function confirmation(record: CouncilRecord, words: string, endsObjection: boolean): View {
  const { title } = presentCouncil(record);
  const recorded = isSealed(record)
    ? t(
        "On the record for “{title}”, under your name. Everyone here can read your message, so it is not marked as given unseen. To keep a view hidden until the council opens, use the button.",
        { title },
      )
    : t("On the record for “{title}”, under your name: “{words}”", {
        title,
        words: clip(oneLine(words), ECHO_CHARACTERS),
      });
  const replaced = endsObjection && replacesObjection();
  return notice(present([recorded, replaced]).join(" "), [
    button(t("Change my view"), "view", record.charter.id),
  ]);
}
