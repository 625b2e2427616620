import type {
  BlockButtonAction,
  SlackViewMiddlewareArgs,
  types,
  ViewOutput,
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
  readPicked,
  readValues,
  renderDetails,
  renderForm,
} from "./modals.ts";
import { NO_THREAD } from "./render.ts";
import { isDirect, placeIn, type Session } from "./session.ts";
import { within } from "../../src/lib/time-limit.ts";
import { withTitle } from "../views.ts";
import { notice } from "../../src/views/sections.ts";

const OUTSIDE_CHANNEL = new Set(["channel_not_found", "not_in_channel"]);
const MAX_STACKED_MODALS = 3;
/** How long a form stays open for the handler to object. Leaves the ack time to arrive in 700 ms. */
const SUBMISSION_WAIT_MS = 600;
/** A press has three seconds in all to open a modal. */
const PROFILE_WAIT_MS = 1000;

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
  const reply = await handler.onPress(press);
  // From the Home tab, a message would arrive out of sight.
  const isAtHome = body.view?.type === "home";
  const answer: Answer =
    isAtHome && reply.kind === "notice" ? { kind: "details", view: reply.view } : reply;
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
  const picking = lookUpFor(session, origin, body.user.id, peoplePicked(session, view));
  const kept = Promise.withResolvers<void>();
  const answering = Promise.all([asking, picking]).then(
    ([asker, people]) =>
      asker &&
      people &&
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
  );
  const early = await within(SUBMISSION_WAIT_MS, answering);
  if (early?.kind === "invalid" && early.field in view.state.values) {
    return ack({ response_action: "errors", errors: { [early.field]: early.problem } });
  }
  if (early?.kind === "notice" && early.next)
    return ack({ response_action: "update", view: renderForm(early.next, origin) });
  await Promise.race([kept.promise, answering]);
  // Any modal beneath the form would hide the answer.
  await ack({ response_action: "clear" });
  const [asker, answer] = await Promise.all([asking, answering]);
  if (asker && answer) await answerInThread(session, origin, asker.person, answer);
}

async function peoplePicked(session: Session, modal: ViewOutput): Promise<Record<string, Person>> {
  const people: Record<string, Person> = {};
  for (const [field, id] of readPicked(modal)) {
    const profile = await session.profileOf(id);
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

/** Null if Slack cannot say who it is just now, which the person is told. */
export async function identify(
  session: Session,
  origin: FormOrigin,
  { id, name = id, team_id: team }: { id: string; name?: string; team_id?: string },
): Promise<Omit<Press, "id" | "action"> | null> {
  const asking = session.profileOf(id);
  // Unlike an event, a press states its user's own workspace and username. For one of our
  // members that is account enough, and the profile only adds the name that they go by.
  const answering =
    team === session.workspace ? within(PROFILE_WAIT_MS, asking).catch(() => null) : asking;
  const { place } = origin;
  const identifying = answering.then((profile) => ({
    place,
    person: profile?.person ?? { id, name },
    direct: isDirect(place),
    outsider: session.isOutsider(profile, { team }),
  }));
  return lookUpFor(session, origin, id, identifying);
}

/** Waits for a look-up. If it fails, tells the user and gives null. */
export async function lookUpFor<T>(
  session: Session,
  origin: FormOrigin,
  id: string,
  lookup: Promise<T>,
): Promise<T | null> {
  try {
    return await callSlack("look up a name", () => lookup);
  } catch (error) {
    const view = notice(`${messageOf(error)}\nNothing was done. Try again in a minute.`);
    await answerInThread(session, origin, { id, name: id }, { kind: "notice", view });
    return null;
  }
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
