// Answers “usage”: the budgets for anyone, and for an administrator where the money went.
import { sumAmounts } from "../engine/ceiling.ts";
import type { Amount } from "../engine/record/charter.ts";
import { homeChannel, type Place } from "../engine/record/place.ts";
import { type SpendRow, spendingView } from "../messages/spending.ts";
import { usageView } from "../messages/stats.ts";
import { readSpending, type Spend } from "../service/actions/spending.ts";
import { readBudget } from "../service/convene/budget.ts";
import type { View } from "../view/view.ts";
import { t } from "../words/words.ts";
import type { ChatContext } from "./context.ts";
import { ChatError } from "./contract.ts";
import { withNote } from "./listings.ts";

/** Each name costs a call to the platform. */
const MOST_NAMED = 15;

export async function answerUsage(context: ChatContext): Promise<View> {
  const { service, chat, actor } = context;
  const { caps, spent, councilsPerPerson } = await readBudget(service, actor);
  const usage = usageView(caps, spent, councilsPerPerson);
  const spends = await readSpending(service, actor).catch((error: unknown) => {
    // A group that cannot be checked must not keep the budgets from everyone.
    if (!(error instanceof ChatError) || error.retryAfterMs !== null) throw error;
    service.log.warn({ err: error }, "could not tell whether a person is an administrator");
    return null;
  });
  if (!spends?.length) return usage;
  const view = await nameSpending(context, spends);
  if (!chat.privateRepliesArePublic || context.showPrivately || actor.direct)
    return { ...usage, sections: [...usage.sections, ...view.sections] };
  const note = await chat.sendDirect(actor.person, view).then(
    () => t("I sent you the spend by channel and by person in a direct message."),
    () => t("I could not send you a direct message. “/council usage” shows the rest only to you."),
  );
  return withNote(usage, note);
}

async function nameSpending(context: ChatContext, spends: Spend[]): Promise<View> {
  const direct = spends.filter(({ place }) => place && isDirectMessage(place));
  const [channels, people] = await Promise.all([
    namedSums(
      spends.filter((it) => !direct.includes(it)),
      ({ place }) => place?.channel,
      ({ place }) => place && channelName(context, place),
    ),
    namedSums(
      spends,
      ({ person }) => person,
      ({ person }) => (person ? context.chat.nameOf("person", person) : null),
    ),
  ]);
  return spendingView(channels, sumAmounts(direct), people);
}

/** Largest first. */
function namedSums(
  spends: Spend[],
  keyOf: (spend: Spend) => unknown,
  nameOf: (spend: Spend) => Promise<string | null> | null,
): Promise<SpendRow[]> {
  const sums = [...Map.groupBy(spends, keyOf).values()]
    .map((group): [Spend | undefined, Amount] => [group[0], sumAmounts(group)])
    .toSorted(([, a], [, b]) => b.usd - a.usd || b.tokens - a.tokens);
  return Promise.all(
    sums.map(async ([first, amount], rank) => ({
      ...amount,
      name: first && rank < MOST_NAMED ? await nameOf(first) : null,
    })),
  );
}

/** A private channel is named only to someone who asks in it. */
async function channelName({ chat, actor }: ChatContext, place: Place): Promise<string | null> {
  const mayKnow = place.channel === homeChannel(actor.place) || (await actor.canRead(place));
  const name = mayKnow ? await chat.nameOf("channel", place.channel) : null;
  return name && `#${name}`;
}

function isDirectMessage({ workspace, channel }: Place): boolean {
  return workspace === "" || channel.startsWith("D");
}
