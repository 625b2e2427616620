import type { Answer } from "../../src/chat/contract.ts";
import type { Person, Place } from "../../src/engine/record/place.ts";
import { notice } from "../../src/view/sections.ts";
import type { View } from "../../src/view/view.ts";
import { splitIntoMessages } from "../replies.ts";
import { withTitle } from "../views.ts";
import { showPrivately } from "./chat.ts";
import { callSlack, failureText, slackErrorCode } from "./errors.ts";
import { upload, uploadPrivately } from "./files.ts";
import type { FormOrigin } from "./modals.ts";
import { fitsBlocks, paginate, renderBlocks, renderNotification } from "./render.ts";
import { type Session, TIMEOUT_MS } from "./session.ts";
import { phrase, t } from "../../src/words/words.ts";

const OUTSIDE_CHANNEL = new Set(["channel_not_found", "not_in_channel"]);

export async function answerInThread(
  session: Session,
  origin: FormOrigin,
  to: Person,
  answer: Answer,
): Promise<void> {
  if (answer.kind === "long") {
    for (const message of splitIntoMessages(answer.view, fitsBlocks))
      await answerInThread(session, origin, to, message);
    return;
  }
  const { place, shownIn, responseUrl } = origin;
  const view = await deliver(session, place, to, answer);
  if (!view) return;
  try {
    await showPrivately(session, place, to, view, shownIn);
  } catch (error) {
    if (!responseUrl || !OUTSIDE_CHANNEL.has(slackErrorCode(error) ?? "")) throw error;
    await respondPrivately(responseUrl, place, view);
  }
}

/** Uploads the answer's file, if it has one, and returns what is left to tell the person. */
async function deliver(
  session: Session,
  place: Place,
  to: Person,
  answer: Exclude<Answer, { kind: "long" }>,
): Promise<View | null> {
  if (answer.kind === "done") return null;
  if (answer.kind === "form") return notice(t("The form did not open. Press the button again."));
  if (answer.kind === "details") return withTitle(answer.view);
  if (answer.kind === "invalid") return withProblem(answer.view, answer.problem);
  if (answer.kind === "notice") return answer.view;
  const { file, view } = answer;
  return callSlack(phrase("Could not upload {name} on Slack", { name: file.name }), async () => {
    if (!answer.private) return upload(session, place, file).then(() => view);
    await uploadPrivately(session, to, view.title, file);
    const lines = [{ text: t("{name} is in your direct messages with me.", { name: file.name }) }];
    return { ...view, sections: [...view.sections, { lines }] };
  }).catch((error: unknown) => notice(failureText(error)));
}

function withProblem(view: View, problem: string): View {
  const isStated = view.sections.some(({ lines }) =>
    lines.some(({ text }) => text.includes(problem)),
  );
  return isStated
    ? view
    : { ...view, sections: [{ lines: [{ text: problem }] }, ...view.sections] };
}

/** For a channel that the bot is not in. The address is its own credential. */
async function respondPrivately(url: string, place: Place, view: View): Promise<void> {
  for (const blocks of paginate(renderBlocks(view, place.thread))) {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({
        response_type: "ephemeral",
        replace_original: false,
        text: renderNotification(view, blocks),
        blocks,
      }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    if (!response.ok) throw new Error(`Slack refused a private answer: HTTP ${response.status}`);
  }
}
