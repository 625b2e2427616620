import type { Intent } from "../intent/intent.ts";
import { parse } from "../intent/parse.ts";
import { requireRight } from "../service/access.ts";
import { hasCouncil } from "../service/actions/read.ts";
import { maskSecrets } from "../service/secrets.ts";
import { RIGHTS } from "./access.ts";
import { type ChatContext, messageFor, seatVocabulary } from "./context.ts";
import type { Answer, Command } from "./contract.ts";
import { newConveneForm } from "./convene-form.ts";
import { answerPrivately } from "./on-message.ts";
import { DONE } from "./replies.ts";

/** These ask for a council, or for nothing, so their words go into the form. */
const FOR_THE_FORM: Intent["intent"][] = ["convene", "offer", "invalid", "none"];
/** These are answered with something to read, not with a line. */
const READINGS: Intent["intent"][] = [
  "help",
  "usage",
  "stats",
  "notes",
  "search",
  "show",
  "revisit",
  "pending",
  "decisions",
  "summary",
];

/** An exact command does what the same words do after a mention. Any other text opens the form. */
export async function answerCommand(context: ChatContext, command: Command): Promise<Answer> {
  const { service, actor } = context;
  const text = await maskSecrets(command.text.trim());
  const intent = text ? await exactCommand(context, text) : null;
  await requireRight(service, actor, intent ? RIGHTS[intent.intent] : "convene");
  if (!intent) return { kind: "form", form: await newConveneForm(context, command) };
  const view = await answerPrivately(context, messageFor(command, command.place, text), intent);
  if (!view) return DONE;
  return { kind: READINGS.includes(intent.intent) ? "details" : "notice", view };
}

async function exactCommand({ service, actor }: ChatContext, text: string): Promise<Intent | null> {
  const inCouncilThread = actor.place.thread !== null && (await hasCouncil(service, actor.place));
  const utterance = { text, addressed: true, inCouncilThread };
  const { intent, isExact } = parse(utterance, seatVocabulary(service.config));
  return isExact && !FOR_THE_FORM.includes(intent.intent) ? intent : null;
}
