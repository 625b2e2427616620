import type {
  BlockButtonAction,
  SlackViewMiddlewareArgs,
  types,
  ViewSubmitAction,
} from "@slack/bolt";
import type { Person, Place } from "../../src/council/record/place.ts";
import { messageOf } from "../../src/lib/errors.ts";
import type { Answer, ChatHandler, Press } from "../../src/chat/contract.ts";
import type { View } from "../../src/views/view.ts";
import { respondPrivately, showPrivately } from "./chat.ts";
import { callSlack, codeOf } from "./errors.ts";
import { upload, uploadPrivately } from "./files.ts";
import {
  type FormOrigin,
  readFormOrigin,
  readValues,
  renderDetails,
  renderForm,
} from "./modals.ts";
import { LIVE_LOOKUP_MS } from "./people.ts";
import { NO_THREAD } from "./render.ts";
import { isDirect, placeIn, type Session } from "./session.ts";
import { within } from "../../src/lib/time-limit.ts";
import { withTitle } from "../views.ts";
import { notice } from "../../src/views/sections.ts";

const OUTSIDE_CHANNEL = new Set(["channel_not_found", "not_in_channel"]);
const MAX_STACKED_MODALS = 3;
/** How long a form stays open for the handler to object. Leaves the ack time to arrive in 700 ms. */
const SUBMISSION_WAIT_MS = 600;

export async function handlePress(
  session: Session,
  handler: ChatHandler,
  body: BlockButtonAction,
): Promise<void> {
  const [button] = body.actions;
  if (!button) return;
  const origin = body.view
    ? readFormOrigin(body.view)
    : originOfMessage(session, body, button.value);
  const press = {
    id: `${body.user.id}:${button.action_ts}`,
    action: button.action_id,
    ...(await identify(session, origin, body.user)),
  };
  const answer = await handler.onPress(press);
  if (answer.kind === "form" || answer.kind === "details") {
    const above = { ...origin, depth: Math.min(origin.depth + 1, MAX_STACKED_MODALS) };
    const modal =
      answer.kind === "form" ? renderForm(answer.form, above) : renderDetails(answer.view, above);
    try {
      return await openModal(session, body, origin.depth, modal);
    } catch (err) {
      session.log.warn({ err }, "Could not open a Slack modal, so answering in the thread");
    }
  }
  await answerInThread(session, origin, press.person, answer);
}

export async function handleSubmission(
  session: Session,
  handler: ChatHandler,
  { body, view, ack }: SlackViewMiddlewareArgs<ViewSubmitAction>,
): Promise<void> {
  const origin = readFormOrigin(view);
  const asking = identify(session, origin, body.user);
  const answering = asking.then((asker) =>
    handler.onSubmit({
      id: body.trigger_id,
      action: view.callback_id,
      values: readValues(view),
      ...asker,
    }),
  );
  const early = await within(SUBMISSION_WAIT_MS, answering);
  if (early?.kind === "invalid" && early.field in view.state.values) {
    return ack({ response_action: "errors", errors: { [early.field]: early.problem } });
  }
  // Any modal beneath the form would hide the answer.
  await ack({ response_action: "clear" });
  await answerInThread(session, origin, (await asking).person, await answering);
}

function originOfMessage(session: Session, body: BlockButtonAction, value = NO_THREAD): FormOrigin {
  const thread = value === NO_THREAD ? null : value;
  const isReplyInChannel = !body.message && !body.container.thread_ts;
  return {
    place: placeIn(session, body.channel?.id ?? "", thread),
    shownIn: isReplyInChannel ? null : thread,
    depth: 0,
    responseUrl: body.response_url,
  };
}

export async function identify(
  session: Session,
  { place }: FormOrigin,
  user: { id: string; name?: string; team_id?: string },
): Promise<Omit<Press, "id" | "action">> {
  const [{ id, name }, outsider] = await Promise.all([
    session.findPerson(user.id, LIVE_LOOKUP_MS),
    session.isOutsider(user.id, { team: user.team_id }),
  ]);
  const person = { id, name: name === id ? (user.name ?? id) : name };
  return { place, person, direct: isDirect(place), outsider };
}

async function openModal(
  { client }: Session,
  { trigger_id, view: open }: BlockButtonAction,
  depth: number,
  view: types.ModalView,
): Promise<void> {
  if (!open) await client.views.open({ trigger_id, view });
  else if (depth < MAX_STACKED_MODALS) await client.views.push({ trigger_id, view });
  else await client.views.update({ view_id: open.id, view });
}

export async function answerInThread(
  session: Session,
  { place, shownIn, responseUrl }: FormOrigin,
  to: Person,
  answer: Answer,
): Promise<void> {
  const view = await deliver(session, place, to, answer);
  if (!view) return;
  try {
    await showPrivately(session, place, to, view, shownIn);
  } catch (error) {
    if (!responseUrl || !OUTSIDE_CHANNEL.has(codeOf(error) ?? "")) throw error;
    await respondPrivately(responseUrl, place, view);
  }
}

/** Uploads the answer's file, if it has one, and returns what is left to tell the person. */
async function deliver(
  session: Session,
  place: Place,
  to: Person,
  answer: Answer,
): Promise<View | null> {
  if (answer.kind === "done") return null;
  if (answer.kind === "form") return notice("The form did not open. Press the button again.");
  if (answer.kind === "details") return withTitle(answer.view);
  if (answer.kind === "invalid") return withProblem(answer.view, answer.problem);
  if (answer.kind === "notice") return answer.view;
  const { file, view } = answer;
  return callSlack(`upload ${file.name}`, async () => {
    if (!answer.private) return upload(session, place, file).then(() => view);
    await uploadPrivately(session, to, view.title, file);
    const lines = [{ text: `${file.name} is in your direct messages with me.` }];
    return { ...view, sections: [...view.sections, { lines }] };
  }).catch((error: unknown) => notice(messageOf(error)));
}

function withProblem(view: View, problem: string): View {
  const isStated = view.sections.some(({ lines }) =>
    lines.some(({ text }) => text.includes(problem)),
  );
  return isStated
    ? view
    : { ...view, sections: [{ lines: [{ text: problem }] }, ...view.sections] };
}
