import {
  type APIApplicationCommandInteraction,
  type APIInteraction,
  type APIMessageComponentInteraction,
  type APIModalSubmitInteraction,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ComponentType,
  Constants,
  InteractionResponseType as Callback,
  InteractionType,
  MessageFlags,
  type REST,
  Routes,
} from "discord.js";
import type { Answer, ChatHandler, Command, Press } from "../../src/chat/contract.ts";
import { lateForm, splitIntoMessages } from "../replies.ts";
import type { Form, View } from "../../src/view/view.ts";
import { pickedPeople, renderDiscordForm, submittedValues } from "./modals.ts";
import { toPerson } from "./messages.ts";
import { toPlace } from "./places.ts";
import { fitsDiscord, type Rendered, renderForDiscord } from "./render.ts";
import { within } from "../../src/lib/async.ts";
import { withTitle } from "../views.ts";
import { inLanguage, t } from "../../src/words/words.ts";

/** Discord allows 3 s, and that includes the network in both directions. */
const DEFER_AFTER_MS = 700;

type Interaction =
  | APIApplicationCommandInteraction
  | APIMessageComponentInteraction
  | APIModalSubmitInteraction;

/** What one response can hold. */
type Reply = Exclude<Answer, { kind: "long" }>;

function pressOrigin(interaction: Interaction): Omit<Press, "action"> {
  const { id, channel, guild_id, member, user, locale } = interaction;
  const sender = member?.user ?? user;
  if (!sender || !channel) throw new Error("Discord sent an interaction with no user or channel.");
  const inThread = Constants.ThreadChannelTypes.some((type) => type === channel.type);
  const thread =
    inThread && "parent_id" in channel ? { parentId: channel.parent_id, type: channel.type } : null;
  return {
    id,
    place: toPlace(guild_id, channel.id, thread),
    person: toPerson(sender, member),
    direct: guild_id === undefined,
    outsider: false,
    locale,
  };
}

function toCommand(interaction: APIApplicationCommandInteraction): Command {
  const { data } = interaction;
  const command = { ...pressOrigin(interaction), text: "", messageId: null };
  if (data.type === ApplicationCommandType.Message) {
    const thread =
      command.place.thread ?? data.resolved.messages[data.target_id]?.thread?.id ?? null;
    return { ...command, messageId: data.target_id, place: { ...command.place, thread } };
  }
  const option = data.type === ApplicationCommandType.ChatInput ? data.options?.[0] : undefined;
  return option?.type === ApplicationCommandOptionType.String
    ? { ...command, text: option.value }
    : command;
}

function askHandler(
  handler: ChatHandler,
  interaction: Interaction,
  onKept: () => void,
): Promise<Answer> {
  if (interaction.type === InteractionType.ApplicationCommand)
    return handler.onCommand(toCommand(interaction));
  const press = { ...pressOrigin(interaction), action: interaction.data.custom_id };
  return interaction.type === InteractionType.ModalSubmit
    ? handler.onSubmit(
        {
          ...press,
          values: submittedValues(interaction.data),
          people: pickedPeople(interaction.data),
        },
        onKept,
      )
    : handler.onPress(press);
}

/** A form opens only as the first response to a press, so a late one needs a new press. */
function pressAgain(interaction: Interaction, form: Form): View {
  if (interaction.type === InteractionType.ApplicationCommand) return lateForm(form);
  const { data, message } = interaction;
  const pressed = message?.components
    ?.flatMap((row) => (row.type === ComponentType.ActionRow ? row.components : []))
    .find((button) => "custom_id" in button && button.custom_id === data.custom_id);
  const label = pressed && "label" in pressed ? pressed.label : undefined;
  return {
    title: t("That took too long for Discord to open the form. Press again."),
    sections: [],
    buttons: [{ label: label ?? form.title, action: data.custom_id }],
  };
}

/** The form has closed, so the reply must stand out from a confirmation. */
function withProblemAsHeading(view: View, problem: string): View {
  const rest = view.sections.map((section) => ({
    ...section,
    lines: section.lines.filter(({ text }) => text !== problem),
  }));
  return { ...view, sections: [{ heading: `⚠️ ${problem}`, lines: [] }, ...rest] };
}

function privateReply(
  interaction: Interaction,
  answer: Exclude<Reply, { kind: "done" }>,
): Rendered {
  const ephemeral = true;
  if (answer.kind === "form")
    return renderForDiscord(pressAgain(interaction, answer.form), { ephemeral });
  if (answer.kind === "notice") return renderForDiscord(answer.view, { ephemeral });
  if (answer.kind === "invalid")
    return renderForDiscord(withProblemAsHeading(answer.view, answer.problem), { ephemeral });
  const file = answer.kind === "file" ? answer.file : undefined;
  return renderForDiscord(withTitle(answer.view), { ephemeral, file });
}

function callback(rest: REST, to: Interaction, type: Callback, data?: object): Promise<unknown> {
  return rest.post(Routes.interactionCallback(to.id, to.token), {
    body: { type, data },
    auth: false,
  });
}

/** Shows "thinking…" until `answer` takes its place. */
async function showThinking(
  rest: REST,
  interaction: Interaction,
  answer: Promise<Reply>,
): Promise<void> {
  const data = { flags: MessageFlags.Ephemeral };
  const [late] = await Promise.all([
    answer,
    callback(rest, interaction, Callback.DeferredChannelMessageWithSource, data),
  ]);
  const route = Routes.webhookMessage(interaction.application_id, interaction.token);
  if (late.kind === "done") {
    await rest.delete(route, { auth: false });
    return;
  }
  const { body, files } = privateReply(interaction, late);
  await rest.patch(route, {
    body: { ...body, flags: MessageFlags.IsComponentsV2 },
    files,
    auth: false,
  });
}

/** Deferring as an update shows nothing, but Discord allows it only where there is a message. */
async function defer(rest: REST, interaction: Interaction, answer: Promise<Reply>): Promise<void> {
  if (!interaction.message) return showThinking(rest, interaction, answer);
  const [late] = await Promise.all([
    answer,
    callback(rest, interaction, Callback.DeferredMessageUpdate),
  ]);
  await followUp(rest, interaction, late);
}

async function followUp(rest: REST, interaction: Interaction, reply: Reply): Promise<void> {
  if (reply.kind === "done") return;
  const route = Routes.webhook(interaction.application_id, interaction.token);
  await rest.post(route, { ...privateReply(interaction, reply), auth: false });
}

/** The clock runs from arrival, also while the handler is not yet listening. */
export async function answerInteraction(
  rest: REST,
  handler: Promise<ChatHandler>,
  interaction: APIInteraction,
): Promise<void> {
  if (
    interaction.type !== InteractionType.ApplicationCommand &&
    interaction.type !== InteractionType.MessageComponent &&
    interaction.type !== InteractionType.ModalSubmit
  )
    return;
  await inLanguage(interaction.locale, () => answerInFull(rest, handler, interaction));
}

async function answerInFull(
  rest: REST,
  handler: Promise<ChatHandler>,
  interaction: Interaction,
): Promise<void> {
  const kept = Promise.withResolvers<void>();
  const replies = handler
    .then((ready) => askHandler(ready, interaction, kept.resolve))
    .then((it): [Reply, ...Reply[]] =>
      it.kind === "long" ? splitIntoMessages(it.view, fitsDiscord) : [it],
    );
  await respond(
    rest,
    interaction,
    replies.then(([first]) => first),
    kept.promise,
  );
  for (const reply of (await replies).slice(1)) await followUp(rest, interaction, reply);
}

async function respond(
  rest: REST,
  interaction: Interaction,
  answer: Promise<Reply>,
  kept: Promise<void>,
): Promise<void> {
  const early = await within(DEFER_AFTER_MS, answer);
  // Any response closes the form.
  if (interaction.type === InteractionType.ModalSubmit) await Promise.race([kept, answer]);
  if (!early || early.kind === "done") return defer(rest, interaction, answer);
  if (early.kind === "form") {
    await callback(rest, interaction, Callback.Modal, renderDiscordForm(early.form));
    return;
  }
  const reply = privateReply(interaction, early);
  // An upload could outlast the deadline.
  if (reply.files.length > 0) return showThinking(rest, interaction, answer);
  await callback(rest, interaction, Callback.ChannelMessageWithSource, reply.body);
}
