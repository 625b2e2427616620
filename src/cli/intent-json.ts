import type { Intent } from "../intent/intent.ts";

/**
 * An intent as `council parse` prints it. An offer and a refusal start nothing and cost nothing,
 * so both print as help.
 */
export function intentJson(parsed: Intent): Record<string, unknown> {
  if (parsed.intent === "invalid") return { intent: "help", question: "", problem: parsed.problem };
  if (parsed.intent === "offer") return { intent: "help", question: parsed.question, offer: true };
  if (!("options" in parsed)) return { intent: parsed.intent, question: "", ...(parsed as object) };
  const { options, ...rest } = parsed;
  return { ...rest, ...options, ...(options.verdict === "none" && { synthesis: false }) };
}
