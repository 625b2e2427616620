import { buttonsOf, inputsOf } from "./blocks.ts";
import { showModal } from "./methods.ts";
import { toMarkup } from "./speech.ts";
import {
  asRead,
  BOT,
  channelId,
  TEAM,
  teamOf,
  toPost,
  userId,
  type Workspace,
} from "./workspace.ts";

export async function press(workspace: Workspace, deliver, post, label: string, user = "Ada") {
  const button = buttonsOf(post.raw).find(({ text }) => text.text === label);
  if (!button) throw new Error(`No "${label}" button among: ${post.buttons.join(", ")}`);
  return click(workspace, deliver, post, button, user);
}

export function pressForged(workspace: Workspace, deliver, post, action: string, user = "Ada") {
  const value = buttonsOf(post.raw)[0]?.value ?? post.thread ?? undefined;
  return click(workspace, deliver, post, { type: "button", action_id: action, value }, user);
}

function click(workspace: Workspace, deliver, { raw }, button, user: string) {
  const isEphemeral = !workspace.messages.has(raw.ts);
  const source =
    raw.type === "modal" || raw.type === "home"
      ? { view: raw, container: { type: "view", view_id: raw.id } }
      : {
          channel: { id: raw.channel },
          container: {
            type: "message",
            message_ts: raw.ts,
            thread_ts: raw.thread_ts,
            is_ephemeral: isEphemeral,
          },
          ...(!isEphemeral && { message: raw }),
        };
  const actions = [{ ...button, action_ts: workspace.nextTs() }];
  return interact(workspace, deliver, user, raw, { type: "block_actions", actions, ...source });
}

export async function command(
  workspace: Workspace,
  deliver,
  text: string,
  { user = "Ada", channel = "general" } = {},
) {
  const declared = workspace.manifest.features.slash_commands.find(
    (it) => it.command === "/council",
  );
  if (!declared || !workspace.scopes.has("commands"))
    throw new Error("/council is not a valid command");
  const user_id = userId(workspace, user);
  const channel_id = channelId(workspace, channel, user_id);
  const fields = {
    command: declared.command,
    text: declared.should_escape ? toMarkup(workspace, text) : text,
    team_id: teamOf(workspace, user_id),
    channel_id,
    user_id,
    user_name: user.toLowerCase(),
  };
  const send = (_, { trigger_id, response_url }) =>
    deliver("slash_commands", { ...fields, trigger_id, response_url });
  return {
    ...(await interact(workspace, send, user, { channel: channel_id }, {})),
    channel: channel_id,
  };
}

export function shortcut(workspace: Workspace, deliver, ts: string, user = "Ada") {
  const { callback_id } = workspace.manifest.features.shortcuts.find(
    ({ type }) => type === "message",
  );
  const stored = workspace.messages.get(ts);
  const message = { ...stored, ...(workspace.replies.has(ts) && { thread_ts: ts }) };
  const payload = { type: "message_action", callback_id, channel: { id: stored.channel }, message };
  return interact(workspace, deliver, user, stored, payload);
}

export async function submit(workspace: Workspace, deliver, form, values, user = "Ada") {
  const inputs = inputsOf(form.raw);
  const stray = Object.keys(values).find((name) => !inputs.some((each) => each.block_id === name));
  if (stray) throw new Error(`The form has no field "${stray}"`);
  const filled = inputs.map((input) => [
    input.block_id,
    fill(workspace, input, values[input.block_id]),
  ]);
  const view = { ...form.raw, state: { values: Object.fromEntries(filled) } };
  return interact(workspace, deliver, user, form.raw, { type: "view_submission", view });
}

const presetOf = (element) =>
  element.initial_value ??
  element.initial_option?.value ??
  element.initial_date ??
  element.initial_user;

/** A person is picked by name, and the bot itself as "@council". */
function pickedId(workspace: Workspace, name: string): string {
  if (name !== "@council") return userId(workspace, name);
  workspace.users.set(BOT.user, "council");
  workspace.bots.add(BOT.user);
  return BOT.user;
}

/** Throws on what Slack's client would not let a person send. */
function fill(workspace: Workspace, { block_id: name, element, optional }, typed) {
  const { type, action_id, options, max_length } = element;
  const picked = type === "users_select" && typed ? pickedId(workspace, typed) : typed;
  const value = (picked ?? presetOf(element)) || null;
  if (value === null && !optional) throw new Error(`"${name}" is required`);
  if (value?.length > max_length) throw new Error(`"${name}" takes ${max_length} characters`);
  if (type === "plain_text_input") return { [action_id]: { type, value } };
  if (type === "users_select") return { [action_id]: { type, selected_user: value } };
  if (type === "datepicker") {
    if (value && !/^\d{4}-\d\d-\d\d$/.test(value)) throw new Error(`"${name}" takes YYYY-MM-DD`);
    return { [action_id]: { type, selected_date: value } };
  }
  const selected_option = options.find((option) => option.value === value) ?? null;
  if (value && !selected_option) throw new Error(`"${name}" has no option "${value}"`);
  return { [action_id]: { type, selected_option } };
}

async function interact(workspace: Workspace, deliver, name: string, surface, payload) {
  const { triggerLifeMs = 3000, quietMs = 1000 } = workspace.options;
  const user = userId(workspace, name);
  const trigger_id = `trigger.${workspace.next()}`;
  const expiresAt = Date.now() + triggerLifeMs;
  workspace.triggers.set(trigger_id, { user, depth: surface.depth, expiresAt });
  const watch = watchAnswer(workspace, user, [trigger_id, surface.id]);
  const { channel } = surface;
  if (channel)
    workspace.responseUrls.set(trigger_id, {
      user,
      channel,
      uses: 0,
      expiresAt: Date.now() + 1_800_000,
    });
  const { ack, ackMs } = await deliver("interactive", {
    ...payload,
    ...(channel && { response_url: `${workspace.url}/respond/${trigger_id}` }),
    trigger_id,
    team: { id: TEAM },
    user: { id: user, name: name.toLowerCase(), team_id: teamOf(workspace, user) },
  });
  if (ack.response_action === "update") {
    // A person waits a moment at a modal that has nothing to fill in, since a form may replace it.
    const isForm = inputsOf(ack.view).length > 0;
    const { view } = showModal(workspace, ack.view, surface, isForm ? trigger_id : null);
    if (!isForm) return { shown: toPost(view), ...(await watch(quietMs)), ackMs };
  }
  if (ack.response_action !== "errors") return { ...(await watch(quietMs)), ackMs };
  await watch(0);
  for (const field of Object.keys(ack.errors)) {
    if (!(field in payload.view.state.values)) workspace.violations.push(`No field ${field}`);
  }
  return { error: asRead(workspace, Object.values(ack.errors).join("\n")), ackMs };
}

/** Starts listening at once. The function that it returns waits for the answer, and stops. */
function watchAnswer({ bus }: Workspace, user: string, causes: string[]) {
  const answer = {};
  const { promise, resolve } = Promise.withResolvers();
  const listeners = Object.entries({
    // A file's ephemeral note follows it.
    file: (file) => Object.assign(answer, { file }),
    private(message, to) {
      if (to === user) resolve({ ...answer, shown: toPost(message) });
    },
    modal(modal, cause) {
      if (!causes.includes(cause)) return;
      resolve(inputsOf(modal).length > 0 ? { form: toForm(modal) } : { shown: toPost(modal) });
    },
  });
  for (const [event, listener] of listeners) bus.on(event, listener);
  return async (quietMs: number) => {
    const timer = setTimeout(() => resolve(answer), quietMs).unref();
    const result = await promise;
    clearTimeout(timer);
    for (const [event, listener] of listeners) bus.off(event, listener);
    return result;
  };
}

function toForm(raw) {
  const fields = inputsOf(raw).map(({ block_id, label, element }) => ({
    name: block_id,
    label: label.text,
    value: presetOf(element),
    ...(element.options && {
      options: element.options.map(({ value, text }) => ({ value, label: text.text })),
    }),
  }));
  return { title: raw.title.text, fields, raw };
}
