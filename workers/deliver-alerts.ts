import type { Chat } from "../src/chat/contract.ts";
import { configFor } from "../src/config/channels.ts";
import type { Config } from "../src/config/config.ts";
import type { DueAlert } from "../src/store/alerts.ts";
import { notice, present } from "../src/view/sections.ts";
import { inLanguage, inWords } from "../src/words/words.ts";
import type { WorkerContext } from "./context.ts";

const LONGEST_PAUSE_MS = 3_600_000;

/** Sends one platform's administrators each alert that they have not had. */
export async function deliverAlerts(
  context: WorkerContext,
  config: Config,
  chat: Chat,
): Promise<void> {
  const due = (): Promise<DueAlert[]> => context.store.alerts.due(chat.platform, Date.now());
  if ((await due()).length === 0) return;
  await context.keeper.hold(`alerts.${chat.platform}`, async (signal) => {
    // Read again, since another process may have sent them before we had the lease.
    for (const alert of await due()) await deliver(context, config, chat, alert, signal);
  });
}

async function deliver(
  { store, log }: WorkerContext,
  config: Config,
  chat: Chat,
  { key, lines, channel, told, raisedAt }: DueAlert,
  signal: AbortSignal,
): Promise<void> {
  let isOwed = false;
  const failed = (error: unknown): null => {
    isOwed = true;
    log.warn({ err: error }, "could not tell an administrator; will try again");
    return null;
  };
  const lists = present([
    config.access.admins,
    channel && configFor(config, { channel }).access.admins,
  ]);
  const admins = new Set(lists.flatMap(({ people }) => people).filter((id) => chat.ownsId(id)));
  for (const group of new Set(lists.flatMap(({ groups }) => groups)))
    for (const id of (await chat.membersOf?.(group).catch(failed)) ?? []) admins.add(id);

  const now = Date.now();
  const retryAt = now + Math.min(now - raisedAt, LONGEST_PAUSE_MS);
  for (const id of admins.difference(new Set(told))) {
    if (signal.aborted) return;
    const admin = { id, name: "" };
    const language = (await chat.locale?.(admin)) ?? config.language ?? undefined;
    const view = inLanguage(language, () => notice(lines.map(inWords).join("\n")));
    if ((await chat.sendDirect(admin, view).catch(failed)) === null) continue;
    told.push(id);
    await store.alerts.markTold(key, chat.platform, told, retryAt);
  }
  // With nobody named it waits, for whoever is named at the next start.
  await store.alerts.markTold(
    key,
    chat.platform,
    told,
    isOwed || told.length === 0 ? retryAt : null,
  );
}
