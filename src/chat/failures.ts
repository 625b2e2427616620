// What a person is told when their request fails, and which failures pass by themselves.
import { InvalidField, Refusal } from "../lib/errors.ts";
import { startOffer } from "../messages/notices.ts";
import { NeedsConfirmation } from "../service/convene/budget.ts";
import { saveOffer } from "../service/convene/offers.ts";
import { isOutage } from "../service/inbox.ts";
import { clip } from "../text/text.ts";
import { notice } from "../view/sections.ts";
import type { View } from "../view/view.ts";
import { inWords, t } from "../words/words.ts";
import type { ChatContext } from "./context.ts";
import { type Answer, type Chat, ChatError, type Submission } from "./contract.ts";

/** After this long the asker is told what is wrong, and no council starts long after it was wanted. */
export const GIVE_UP_MS = 1_800_000;

/** A busy platform or a database that is restarting: worth another try. */
export function isTransient(error: unknown): boolean {
  return error instanceof ChatError ? error.retryAfterMs !== null : isOutage(error);
}

/** Nothing reads a terminal's inbox again, so there the person is told at once. */
export function staysInInbox(chat: Chat, error: unknown, receivedAt: number): boolean {
  return chat.terms.needsPosts && Date.now() - receivedAt < GIVE_UP_MS && isTransient(error);
}

export async function failureAnswer(
  context: ChatContext,
  error: unknown,
  values?: Submission["values"],
): Promise<Answer> {
  const view = await failureView(context, error, values);
  return error instanceof InvalidField
    ? { kind: "invalid", field: error.field, problem: error.message, view }
    : { kind: "notice", view };
}

/** What was typed into a form is handed back, since the form may have closed. */
export async function failureView(
  context: ChatContext,
  error: unknown,
  values: Submission["values"] = {},
): Promise<View> {
  const { service, actor } = context;
  if (error instanceof NeedsConfirmation) {
    return saveOffer(service, actor, error.request).then(
      (id) => startOffer(id, error.message),
      (failure: unknown) => failureView(context, failure, values),
    );
  }
  const cause = expectedCause(error);
  if (cause === null) service.log.error({ err: error }, "could not answer a person");
  const typed = [values.other, values.reason, values.question, values.fact].flatMap((it) =>
    it ? t("You wrote: {question}", { question: clip(it, 1_500) }) : [],
  );
  const said =
    cause ??
    t("That failed on my side. Try again; if it keeps failing, the bot's log has the cause.");
  return notice([said, ...typed].join("\n"));
}

/** Null for an error that was not written for people. */
export function expectedCause(error: unknown): string | null {
  if (error instanceof ChatError) return inWords(error.phrase);
  return error instanceof Refusal ? error.message : null;
}
