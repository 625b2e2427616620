import type {
  BlockButtonAction,
  SlackViewMiddlewareArgs,
  types,
  ViewOutput,
  ViewResponseAction,
  ViewSubmitAction,
} from "@slack/bolt";
import type { Answer, ChatHandler, Press } from "../../src/chat/contract.ts";
import type { Person } from "../../src/engine/record/place.ts";
import { within } from "../../src/lib/async.ts";
import { answerInThread } from "./answers.ts";
import { identify, lookUpFor } from "./identify.ts";
import {
  type FormOrigin,
  readFormOrigin,
  readPicked,
  readValues,
  renderDetails,
  renderSlackForm,
} from "./modals.ts";
import { NO_THREAD } from "./render.ts";
import { placeIn, type Session } from "./session.ts";
import { inLanguage } from "../../src/words/words.ts";

const MAX_STACKED_MODALS = 3;
/** How long a form stays open for the handler to object. Leaves the ack time to arrive in 700 ms. */
const SUBMISSION_WAIT_MS = 600;
/** Socket Mode silently drops a frame of 20,480 bytes or more, envelope included. */
const MAX_ACK_BYTES = 20_000;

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
  const presser = await identify(session, origin, body.user);
  if (!presser) return;
  const press = {
    id: `${body.user.id}:${button.action_ts}`,
    action: button.action_id,
    ...presser,
  };
  await inLanguage(press.locale, () => answerPress(session, handler, body, origin, press));
}

async function answerPress(
  session: Session,
  handler: ChatHandler,
  body: BlockButtonAction,
  origin: FormOrigin,
  press: Press,
): Promise<void> {
  const reply = await handler.onPress(press);
  // From the Home tab, a message would arrive out of sight.
  const isAtHome = body.view?.type === "home";
  const answer: Answer =
    isAtHome && reply.kind === "notice" ? { kind: "details", view: reply.view } : reply;
  if (answer.kind === "form" || answer.kind === "details") {
    const above = { ...origin, depth: Math.min(origin.depth + 1, MAX_STACKED_MODALS) };
    const modal =
      answer.kind === "form"
        ? renderSlackForm(answer.form, above)
        : renderDetails(answer.view, above);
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
  const picking = lookUpFor(session, origin, body.user.id, peoplePicked(session, view));
  const kept = Promise.withResolvers<void>();
  const answering = Promise.all([asking, picking]).then(
    ([asker, people]) =>
      asker &&
      people &&
      inLanguage(asker.locale, () =>
        handler.onSubmit(
          {
            id: body.trigger_id,
            action: view.callback_id,
            values: readValues(view),
            people,
            ...asker,
          },
          kept.resolve,
        ),
      ),
  );
  const early = await within(SUBMISSION_WAIT_MS, answering);
  const locale = early ? (await asking)?.locale : undefined;
  const response = early && inLanguage(locale, () => responseInModal(early, view, origin));
  if (response && Buffer.byteLength(JSON.stringify(response)) <= MAX_ACK_BYTES) {
    await ack(response);
    const next = early.kind === "notice" && early.next;
    if (next)
      await session.client.views.update({
        view_id: view.id,
        view: inLanguage(locale, () => renderSlackForm(next, origin)),
      });
    return;
  }
  await Promise.race([kept.promise, answering]);
  // Any modal beneath the form would hide the answer.
  await ack({ response_action: "clear" });
  const [asker, answer] = await Promise.all([asking, answering]);
  if (asker && answer)
    await inLanguage(asker.locale, () => answerInThread(session, origin, asker.person, answer));
}

/** An ack is too small for the next form. The ack shows the notice, whose button also opens that form. */
function responseInModal(
  answer: Answer,
  { state }: ViewOutput,
  origin: FormOrigin,
): ViewResponseAction | null {
  if (answer.kind === "invalid" && answer.field in state.values)
    return { response_action: "errors", errors: { [answer.field]: answer.problem } };
  if (answer.kind === "notice" && answer.next)
    return { response_action: "update", view: renderDetails(answer.view, origin) };
  return null;
}

async function peoplePicked(session: Session, modal: ViewOutput): Promise<Record<string, Person>> {
  const people: Record<string, Person> = {};
  for (const [field, id] of readPicked(modal)) {
    const profile = await session.lookUpProfile(id);
    if (!profile?.isApp) people[field] = profile?.person ?? { id, name: `user ${id}` };
  }
  return people;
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

async function openModal(
  { client }: Session,
  { trigger_id, view: open }: BlockButtonAction,
  depth: number,
  view: types.ModalView,
): Promise<void> {
  if (!open || depth === 0) await client.views.open({ trigger_id, view });
  else if (depth < MAX_STACKED_MODALS) await client.views.push({ trigger_id, view });
  else await client.views.update({ view_id: open.id, view });
}
