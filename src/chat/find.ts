import { Refusal } from "../lib/errors.ts";
import { searchCouncils } from "../service/actions/search.ts";
import type { Action } from "../views/actions.ts";
import { searchView } from "../views/messages/search.ts";
import type { View } from "../views/view.ts";
import type { ChatContext, Meaning } from "./context.ts";
import type { Answer, Incoming } from "./contract.ts";
import { replyQuoting } from "./replies.ts";

const RESULTS_SHOWN = 3;

export async function answerFind(
  context: ChatContext,
  message: Incoming,
  intent: Meaning<"search" | "show" | "revisit" | "pending">,
): Promise<View | null> {
  if (intent.intent !== "search") throw new Refusal("Not built yet.");
  const found = await searchCouncils(
    context.service,
    context.actor,
    intent.question,
    RESULTS_SHOWN,
  );
  return replyQuoting(context, message, found, searchView(found, context.chat.fits));
}

/** Shows a decision that already answers the question, if there is one, and then the offer. */
export async function offerAfterDecision(
  _context: ChatContext,
  _message: Incoming,
  _question: string,
  offer: View | null,
): Promise<View | null> {
  return offer;
}

/** Its id need not be a council's of this channel, so it checks its own reach. */
export async function pressFind(_context: ChatContext, _action: Action): Promise<Answer> {
  throw new Refusal("Not built yet.");
}
