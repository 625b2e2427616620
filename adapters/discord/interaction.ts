import { setTimeout as sleep } from "node:timers/promises";
import {
  type APIInteraction,
  type APIMessageComponentInteraction,
  type APIModalSubmitInteraction,
  ComponentType,
  Constants,
  InteractionResponseType as Callback,
  InteractionType,
  MessageFlags,
  type REST,
  Routes,
} from "discord.js";
import type { Answer, Desk, Press } from "../../src/service/chat.ts";
import type { Form, View } from "../../src/views/view.ts";
import { renderForm, valuesOf } from "./form.ts";
import { placeOf } from "./incoming.ts";
import { personOf } from "./message.ts";
import { render, type Rendered, withTitle } from "./render.ts";

/** Discord allows 3 s, and that includes the network in both directions. */
const DEFER_AFTER_MS = 700;

type Interaction = APIMessageComponentInteraction | APIModalSubmitInteraction;

function pressOf({ id, data, channel, guild_id, member, user }: Interaction): Press {
  const actor = member?.user ?? user;
  if (!actor || !channel) throw new Error("Discord sent an interaction with no user or channel.");
  const inThread = Constants.ThreadChannelTypes.some((type) => type === channel.type);
  const parentId = inThread && "parent_id" in channel ? channel.parent_id : null;
  return {
    id,
    action: data.custom_id,
    place: placeOf(guild_id, channel.id, parentId),
    person: personOf(actor, member),
    direct: guild_id === undefined,
  };
}

function ask(desk: Desk, interaction: Interaction): Promise<Answer> {
  const press = pressOf(interaction);
  return interaction.type === InteractionType.ModalSubmit
    ? desk.submit({ ...press, values: valuesOf(interaction.data) })
    : desk.press(press);
}

/** A form opens only as the first response to a press, so a late one needs a new press. */
function pressAgain({ data, message }: Interaction, form: Form): View {
  const pressed = message?.components
    ?.flatMap((row) => (row.type === ComponentType.ActionRow ? row.components : []))
    .find((button) => "custom_id" in button && button.custom_id === data.custom_id);
  const label = pressed && "label" in pressed ? pressed.label : undefined;
  return {
    title: "That took too long for Discord to open the form. Press again.",
    sections: [],
    buttons: [{ label: label ?? form.title, action: data.custom_id }],
  };
}

/** The form has closed, so the reply must stand out from a confirmation. */
function withProblem(view: View, problem: string): View {
  const rest = view.sections.map((section) => ({
    ...section,
    lines: section.lines.filter(({ text }) => text !== problem),
  }));
  return { ...view, sections: [{ heading: `⚠️ ${problem}`, lines: [] }, ...rest] };
}

function privateReply(
  interaction: Interaction,
  answer: Exclude<Answer, { kind: "done" }>,
): Rendered {
  const ephemeral = true;
  if (answer.kind === "form") return render(pressAgain(interaction, answer.form), { ephemeral });
  if (answer.kind === "notice") return render(answer.view, { ephemeral });
  if (answer.kind === "invalid")
    return render(withProblem(answer.view, answer.problem), { ephemeral });
  const file = answer.kind === "file" ? answer.file : undefined;
  return render(withTitle(answer.view), { ephemeral, file });
}

async function respond(rest: REST, interaction: Interaction, answer: Answer): Promise<void> {
  const callback = (body: { type: Callback; data?: object }): Promise<unknown> =>
    rest.post(Routes.interactionCallback(interaction.id, interaction.token), { body, auth: false });
  if (answer.kind === "done") {
    await callback({ type: Callback.DeferredMessageUpdate });
  } else if (answer.kind === "form") {
    await callback({ type: Callback.Modal, data: renderForm(answer.form) });
  } else {
    const reply = privateReply(interaction, answer);
    if (reply.files.length === 0) {
      await callback({ type: Callback.ChannelMessageWithSource, data: reply.body });
      return;
    }
    // An upload could outlast the deadline.
    const data = { flags: MessageFlags.Ephemeral };
    await callback({ type: Callback.DeferredChannelMessageWithSource, data });
    await rest.patch(Routes.webhookMessage(interaction.application_id, interaction.token), {
      body: { ...reply.body, flags: MessageFlags.IsComponentsV2 },
      files: reply.files,
      auth: false,
    });
  }
}

/** The clock runs from arrival, also while the desk is not yet listening. */
export async function answerInteraction(
  rest: REST,
  desk: Promise<Desk>,
  interaction: APIInteraction,
): Promise<void> {
  if (
    interaction.type !== InteractionType.MessageComponent &&
    interaction.type !== InteractionType.ModalSubmit
  )
    return;
  const answer = desk.then((ready) => ask(ready, interaction));
  const prompt = await Promise.race([answer, sleep(DEFER_AFTER_MS, null, { ref: false })]);
  if (prompt) return respond(rest, interaction, prompt);
  // Deferring as an update shows nothing, so a late "done" leaves no "thinking…" behind.
  const [late] = await Promise.all([answer, respond(rest, interaction, { kind: "done" })]);
  if (late.kind === "done") return;
  const followUp = Routes.webhook(interaction.application_id, interaction.token);
  await rest.post(followUp, { ...privateReply(interaction, late), auth: false });
}
