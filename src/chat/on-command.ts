import { requireRight } from "../service/access.ts";
import { refreshModels } from "../service/actions/models.ts";
import { readBudget } from "../service/convene/budget.ts";
import { discoveryView, helpView } from "../messages/notices.ts";
import { usageView } from "../messages/stats.ts";
import type { View } from "../view/view.ts";
import type { ChatContext } from "./context.ts";
import type { Answer, Command } from "./contract.ts";
import { newConveneForm } from "./convene-form.ts";
import { commandView } from "./find.ts";

export async function answerCommand(context: ChatContext, command: Command): Promise<Answer> {
  const { service, actor } = context;
  const { text } = command;
  const view = await viewAskedFor(context, text);
  if (view) return { kind: "details", view };
  await requireRight(service, actor, "convene");
  if (/^\W*refresh\W*$/i.test(text)) {
    const { models, problems, listed = false } = await refreshModels(service, actor);
    return { kind: "notice", view: discoveryView(models, problems, listed) };
  }
  return { kind: "form", form: await newConveneForm(context, command) };
}

/** What needs only the right to read. */
async function viewAskedFor(context: ChatContext, text: string): Promise<View | null> {
  if (/^\W*help\W*$/i.test(text)) return helpView();
  if (!/^\W*(?:usage|spend)\W*$/i.test(text)) return commandView(context, text);
  const { caps, spent, councilsPerPerson } = await readBudget(context.service, context.actor);
  return usageView(caps, spent, councilsPerPerson);
}
