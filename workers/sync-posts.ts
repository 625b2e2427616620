import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { LRUCache } from "lru-cache";
import { type Chat, ChatError, MessageGone } from "../src/chat/contract.ts";
import { isBusy, isInProgress, councilStatus } from "../src/engine/steps.ts";
import { nextWake } from "../src/engine/reminders.ts";
import { backlogAfter, nextRetry, type Refused } from "../src/engine/record/backlog.ts";
import {
  type Backlog,
  type ChatPart,
  type CouncilRecord,
  isAnnounced,
  type Post,
  sentSlots,
  type Slot,
  THE_BOT,
} from "../src/engine/record/record.ts";
import { leaseKey } from "../src/store/leases.ts";
import { refusedView } from "../src/messages/backlog.ts";
import { forgottenView } from "../src/messages/notices.ts";
import { councilPosts } from "../src/messages/posts.ts";
import { showsBottomLines, statusView } from "../src/messages/status.ts";
import type { View } from "../src/view/view.ts";
import type { WorkerContext } from "./context.ts";
import { councilLanguage } from "../src/debate/language.ts";
import { inLanguage, plainly, t, verbatim } from "../src/words/words.ts";

const REMEMBERED_POSTS = 5_000;
/** Of the edits that a platform allows for progress. The rest are kept for first answers. */
const ROUTINE_SHARE = 2 / 3;

/** Keeps one platform's messages in step with the record. */
export class PostSyncer {
  readonly #context: WorkerContext;
  readonly #chat: Chat;
  /** A hash of what each message last showed. Losing one costs only a needless edit. */
  readonly #shown = new LRUCache<string, string>({ max: REMEMBERED_POSTS });
  /** When the platform asked us to come back, by council. */
  readonly #notBefore = new LRUCache<string, number>({ max: REMEMBERED_POSTS });
  /** The councils whose status has shown the bottom lines. */
  readonly #answered = new LRUCache<string, true>({ max: REMEMBERED_POSTS });
  /** The revision that each council's card shows. A busy queue holds several jobs for one, and fitting a card is slow. */
  readonly #cardRevisions = new LRUCache<string, number>({ max: REMEMBERED_POSTS });
  #progressEdits: number[] = [];

  constructor(context: WorkerContext, chat: Chat) {
    this.#context = context;
    this.#chat = chat;
  }

  async deliver(id: string): Promise<void> {
    const { keeper, store, log } = this.#context;
    if (Date.now() < (this.#notBefore.get(id) ?? 0)) return;
    if (!this.#mayEdit(ROUTINE_SHARE)) {
      const record = await store.councils.load(id);
      if (isAnnounced(record) && isInProgress(record) && !this.#mayShowProgress(record)) return;
    }
    try {
      const shown = await keeper.hold(leaseKey(id, null), () => this.#bringUpToDate(id));
      if (!shown) return;
      // A job that ran meanwhile found the lease taken and did nothing, so its change is ours to show.
      const latest = await store.councils.load(id);
      const isAwaited = !isInProgress(latest) || this.#owesFirstAnswers(latest);
      if (latest.revision > shown.revision && isAwaited) await this.deliver(id);
    } catch (error) {
      if (!(error instanceof ChatError)) throw error;
      this.#notBefore.set(id, Date.now() + (error.retryAfterMs ?? 0));
      log.warn({ err: error, council: id }, "could not update its messages; will try again");
    }
  }

  async #bringUpToDate(id: string): Promise<CouncilRecord> {
    const record = await this.#context.store.councils.load(id);
    return plainly(!this.#chat.terms.trusted, () =>
      inLanguage(councilLanguage(record), () => this.#sync(record)),
    );
  }

  async #sync(before: CouncilRecord): Promise<CouncilRecord> {
    const { id } = before.charter;
    let record = before;
    if (record.forgotten) return this.#clear(record);
    if (!isAnnounced(record) && !record.stop) {
      record = await this.#announce(record);
      await this.#context.dispatcher.advance(record);
    }
    if (isInProgress(record)) {
      await this.#showProgress(record);
      return record;
    }
    const shown = record;
    const followed = await this.#followedBy(shown);
    const now = Date.now();
    const refused: Refused[] = [];
    const isCardCurrent = this.#cardRevisions.get(id) === shown.revision;
    const posts = councilPosts(shown, this.#chat.fits, now, followed, { isCardCurrent });
    for (const [slot, view] of posts) record = await this.#show(record, slot, view, refused);
    // Someone may have decided, or had it forgotten, while a message was being posted.
    if (!differsOnlyInPosts(record, shown)) return this.#bringUpToDate(id);
    // The status says whether the card was refused, and was drawn before the card was tried.
    if (isCardRefused(record) !== isCardRefused(shown))
      record = await this.#show(record, "status", statusView(record), refused);
    const backlog = await this.#tellAsker(record, backlogAfter(record.backlog, refused, now));
    record = await this.#storeBacklog(record, backlog);
    if (!differsOnlyInPosts(record, shown)) return this.#bringUpToDate(id);
    // Of its posts, only the root changes what the card says.
    if (refused.length === 0 && record.posts.root === shown.posts.root)
      this.#cardRevisions.set(id, record.revision);
    if (!isBusy(record)) await this.#rest(record, nextWake(record, followed), now);
    return record;
  }

  /** Until its next retry or `wakeAt`. What was due at `triedAt` and refused waits for the retry. */
  #rest(
    { charter, revision, backlog }: CouncilRecord,
    wakeAt: number | null,
    triedAt: number,
  ): Promise<void> {
    const times = [wakeAt, backlog && nextRetry(backlog, Date.now())]
      .filter((it) => it !== null)
      .filter((it) => !backlog || it > triedAt);
    const first = times.length > 0 ? Math.min(...times) : null;
    return this.#context.store.queries.rest(charter.id, revision, first);
  }

  /** Once. If no route works, the next retry tries them again. */
  async #tellAsker(record: CouncilRecord, backlog: Backlog | null): Promise<Backlog | null> {
    if (!backlog || backlog.isTold) return backlog;
    const { id, place, asker } = record.charter;
    try {
      await this.#chat.notify(place, asker, refusedView(record, backlog), null);
      return { ...backlog, isTold: true };
    } catch (error) {
      this.#context.log.warn({ err: error, council: id }, "could not tell its asker of a refusal");
      return backlog;
    }
  }

  /** Unless the council has been forgotten since, which has a backlog of its own. */
  async #storeBacklog(before: CouncilRecord, backlog: Backlog | null): Promise<CouncilRecord> {
    if (isDeepStrictEqual(backlog, before.backlog)) return before;
    const { record } = await this.#context.store.councils.update(before.charter.id, (it) => ({
      events: it.forgotten && !before.forgotten ? [] : [{ type: "backlog" as const, backlog }],
    }));
    return record;
  }

  /** The councils that it follows up or inverts, nearest first. A redo stands by itself. */
  async #followedBy({ charter: { parent } }: CouncilRecord): Promise<CouncilRecord[]> {
    if (!parent || parent.relation === "redo") return [];
    const record = await this.#context.store.councils.load(parent.id);
    return [record, ...(await this.#followedBy(record))];
  }

  /** Leaves a note in place of each of its posts, and takes away whatever else quoted it. */
  async #clear(before: CouncilRecord): Promise<CouncilRecord> {
    let record = before;
    const refused: Refused[] = [];
    for (const slot of sentSlots(before))
      record = await this.#show(record, slot, forgottenView(record), refused);
    const { id, place, parent } = record.charter;
    const { quotingPosts } = record;
    const noteAs = (part: ChatPart) => (error: unknown) =>
      refused.push(this.#refusal(id, part, error));
    for (const ref of quotingPosts) await this.#chat.remove(ref).catch(noteAs("quotes"));
    if (!parent) await this.#chat.retitle(place, t("Council {id}", { id })).catch(noteAs("title"));
    const now = Date.now();
    record = await this.#storeBacklog(record, backlogAfter(record.backlog, refused, now));
    if (record.quotingPosts.length > quotingPosts.length) return this.#clear(record);
    await this.#rest(record, null, now);
    return record;
  }

  /** Throws any other error again, which leaves the council awake. */
  #refusal(council: string, part: ChatPart, error: unknown): Refused {
    if (!(error instanceof ChatError) || error.retryAfterMs !== null) throw error;
    this.#context.log.error({ err: error, council }, `its ${part} was refused`);
    return { part, problem: error.phrase };
  }

  /** Posts the first status. If the platform refuses it, the council stops before it spends. */
  async #announce(before: CouncilRecord): Promise<CouncilRecord> {
    const refused: Refused[] = [];
    const record = await this.#show(before, "status", statusView(before), refused);
    if (refused.length === 0 || record.stop) return record;
    return this.#context.store.councils.append(record.charter.id, { type: "stopped", by: THE_BOT });
  }

  /** Edits that only show progress are capped, to leave the platform's rate limit for cards. */
  #mayEdit(share: number): boolean {
    const now = Date.now();
    this.#progressEdits = this.#progressEdits.filter((at) => at > now - 60_000);
    return this.#progressEdits.length < this.#chat.progressEditsPerMinute * share;
  }

  #mayShowProgress(record: CouncilRecord): boolean {
    return this.#mayEdit(this.#owesFirstAnswers(record) ? 1 : ROUTINE_SHARE);
  }

  #owesFirstAnswers(record: CouncilRecord): boolean {
    return !this.#answered.has(record.charter.id) && showsBottomLines(record);
  }

  async #showProgress(record: CouncilRecord): Promise<void> {
    if (!this.#mayShowProgress(record)) return;
    const view = statusView(record);
    if (this.#shown.get(postMarker(record, "status")) === hashView(view)) return;
    this.#progressEdits.push(Date.now());
    // A refusal is told when the council ends or waits, if it lasts that long.
    await this.#show(record, "status", view, []);
    if (showsBottomLines(record)) this.#answered.set(record.charter.id, true);
  }

  /** Adds to `refused` if the platform will not have it. */
  async #show(
    record: CouncilRecord,
    slot: Slot,
    view: View,
    refused: Refused[],
  ): Promise<CouncilRecord> {
    const post = record.posts[slot];
    const marker = postMarker(record, slot);
    if (post?.state !== "posted") return this.#post(record, slot, view, refused);
    if (this.#shown.get(marker) === hashView(view)) return record;
    const { id, place } = record.charter;
    try {
      await this.#chat.edit(
        slot === "root" ? { ...place, thread: null } : place,
        post.messageId,
        view,
      );
    } catch (error) {
      if (!(error instanceof MessageGone)) {
        refused.push(this.#refusal(id, slot, error));
        return record;
      }
      if (isNeeded(record, slot)) {
        const deletions = (post.deletions ?? 0) + 1;
        return this.#post(
          await this.#storePost(record, slot, { state: "sending", deletions }),
          slot,
          view,
          refused,
        );
      }
    }
    this.#shown.set(marker, hashView(view));
    return record;
  }

  async #post(
    record: CouncilRecord,
    slot: Slot,
    view: View,
    refused: Refused[],
  ): Promise<CouncilRecord> {
    const { id, place } = record.charter;
    const { state, deletions } = record.posts[slot] ?? {};
    const marker = postMarker(record, slot);
    const store = (post: Post): Promise<CouncilRecord> =>
      this.#storePost(record, slot, { ...post, ...(deletions && { deletions }) });
    let found: string | null = null;
    let mayBeThere = state === "sending";
    try {
      if (mayBeThere) found = await this.#chat.find(place, marker);
      mayBeThere = false;
      if (!found) await store({ state: "sending" });
      if (!(await this.#context.keeper.confirm(leaseKey(id, null))))
        throw new ChatError(verbatim("Its messages have been left to another process."), 0);
      const messageId = found ?? (await this.#chat.post(place, view, marker));
      const link = this.#chat.link(place, messageId);
      const posted = await store({ state: "posted", messageId, link });
      // An edit drops the marker, so a post that was found is edited only once its id is stored.
      if (found) return await this.#show(posted, slot, view, refused);
      this.#shown.set(marker, hashView(view));
      return posted;
    } catch (error) {
      const refusal = this.#refusal(id, slot, error);
      refused.push(refusal);
      // One that could not be looked for stays `sending`, so that the retry looks again.
      return mayBeThere ? record : store({ state: "refused", problem: refusal.problem });
    }
  }

  #storePost({ charter }: CouncilRecord, slot: Slot, post: Post): Promise<CouncilRecord> {
    return this.#context.store.councils.append(charter.id, { type: "post", slot, post });
  }
}

/** Compares by identity, because an event replaces only the parts of a record that it changes. */
function differsOnlyInPosts(after: CouncilRecord, before: CouncilRecord): boolean {
  const was = new Map(Object.entries(before));
  return Object.entries(after).every(
    ([part, value]) => ["posts", "backlog", "revision"].includes(part) || was.get(part) === value,
  );
}

function isCardRefused({ posts }: CouncilRecord): boolean {
  return posts.card?.state === "refused";
}

/** Whether a deleted post comes back: it must hold the verdict, or the buttons that the council waits for. */
function isNeeded(record: CouncilRecord, slot: Slot): boolean {
  if (record.forgotten) return false;
  return slot === "card" || (slot === "status" && councilStatus(record) === "waiting");
}

/** Each copy has its own, because Discord answers a marker that it has just seen with the earlier post. */
function postMarker({ charter, posts }: CouncilRecord, slot: Slot): string {
  return `${charter.id}.${slot}${posts[slot]?.deletions ?? ""}`;
}

function hashView(view: View): string {
  return hash("sha1", JSON.stringify(view), "base64");
}
