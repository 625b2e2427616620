import type { CouncilRecord } from "../council/record/record.ts";
import { Refusal } from "../lib/errors.ts";
import type { Action } from "../views/actions.ts";
import type { View } from "../views/view.ts";
import type { ChatContext, Meaning } from "./context.ts";
import type { Answer, Incoming, Submission } from "./contract.ts";

export async function answerStance(
  _context: ChatContext,
  _message: Incoming,
  _intent: Meaning<"view" | "unseal">,
): Promise<View | null> {
  throw new Refusal("Not built yet.");
}

export async function pressStance(
  _context: ChatContext,
  _record: CouncilRecord,
  _action: Action,
): Promise<Answer> {
  throw new Refusal("Not built yet.");
}

export async function submitStance(
  _context: ChatContext,
  _record: CouncilRecord,
  _submission: Submission,
  _action: Action,
): Promise<Answer> {
  throw new Refusal("Not built yet.");
}
