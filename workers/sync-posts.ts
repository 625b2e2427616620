import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { type Chat, ChatError } from "../src/chat/contract.ts";
import { isBusy, isInProgress } from "../src/council/flow/steps.ts";
import { nextWake } from "../src/council/flow/wake.ts";
import {
  type CouncilRecord,
  isAnnounced,
  type Post,
  type Slot,
} from "../src/council/record/record.ts";
import { leaseKey } from "../src/store/leases.ts";
import { forgottenView } from "../src/views/messages/notices.ts";
import { postsOf } from "../src/views/messages/posts.ts";
import { showsBottomLines, statusView } from "../src/views/messages/status.ts";
import type { View } from "../src/views/view.ts";
import type { WorkerContext } from "./context.ts";

const REMEMBERED_POSTS = 5_000;
/** Of the edits that a platform allows for progress. The rest are kept for first answers. */
const ROUTINE_SHARE = 2 / 3;
/** Who stops a council whose status the platform refused. */
const THE_BOT = { id: "", name: "Council" };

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
    const { store, dispatcher } = this.#context;
    let record = await store.councils.load(id);
    if (record.forgotten) return this.#clear(record);
    if (!isAnnounced(record)) {
      record = await this.#announce(record);
      await dispatcher.advance(record);
    }
    if (isInProgress(record)) {
      await this.#showProgress(record);
      return record;
    }
    const shown = record;
    const followed = await this.#followedBy(shown);
    for (const [slot, view] of postsOf(shown, this.#chat.fits, Date.now(), followed))
      record = await this.#show(record, slot, view);
    // Someone may have decided, or had it forgotten, while a message was being posted.
    if (!differsOnlyInPosts(record, shown)) return this.#bringUpToDate(id);
    if (!isBusy(record)) await store.queries.rest(id, record.revision, nextWake(record, followed));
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
    for (const slot of Object.keys(before.posts) as Slot[])
      record = await this.#show(record, slot, forgottenView(record));
    const { id, place, parent } = record.charter;
    const unlessRefused = (error: unknown): void => {
      if (!(error instanceof ChatError) || error.retryAfterMs !== null) throw error;
      this.#context.log.error({ err: error, council: id }, "could not clear one of its posts");
    };
    for (const ref of record.quotingPosts) await this.#chat.remove(ref).catch(unlessRefused);
    if (!parent) await this.#chat.retitle(place, `Council ${id}`).catch(unlessRefused);
    await this.#context.store.queries.rest(id, record.revision, null);
    return record;
  }

  /** Posts the first status. If the platform refuses it, the council stops before it spends. */
  async #announce(before: CouncilRecord): Promise<CouncilRecord> {
    const record = await this.#show(before, "status", statusView(before));
    if (record.posts.status?.state !== "refused" || record.stop) return record;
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
    if (this.#shown.get(markerOf(record, "status")) === hashOf(view)) return;
    this.#progressEdits.push(Date.now());
    await this.#show(record, "status", view);
    if (showsBottomLines(record)) this.#answered.set(record.charter.id, true);
  }

  async #show(record: CouncilRecord, slot: Slot, view: View): Promise<CouncilRecord> {
    const post = record.posts[slot];
    const marker = markerOf(record, slot);
    if (post?.state === "refused" || this.#shown.get(marker) === hashOf(view)) return record;
    try {
      if (post?.state !== "posted") return await this.#post(record, slot, view);
      const { place } = record.charter;
      await this.#chat.edit(
        slot === "root" ? { ...place, thread: null } : place,
        post.messageId,
        view,
      );
      this.#shown.set(marker, hashOf(view));
      return record;
    } catch (error) {
      if (!(error instanceof ChatError) || error.retryAfterMs !== null) throw error;
      this.#context.log.error(
        { err: error, council: record.charter.id },
        `its ${slot} was refused`,
      );
      if (post?.state === "posted") return record;
      return this.#storePost(record, slot, { state: "refused", problem: error.message });
    }
  }

  async #post(record: CouncilRecord, slot: Slot, view: View): Promise<CouncilRecord> {
    const { place } = record.charter;
    const marker = markerOf(record, slot);
    const found = record.posts[slot] ? await this.#chat.find(place, marker) : null;
    if (!found) await this.#storePost(record, slot, { state: "sending" });
    if (!(await this.#context.keeper.confirm(leaseKey(record.charter.id, null))))
      throw new ChatError("Its messages have been left to another process.", 0);
    const messageId = found ?? (await this.#chat.post(place, view, marker));
    const link = this.#chat.link(place, messageId);
    const posted = await this.#storePost(record, slot, { state: "posted", messageId, link });
    // An edit drops the marker, so a post that was found is edited only once its id is stored.
    if (found) return this.#show(posted, slot, view);
    this.#shown.set(marker, hashOf(view));
    return posted;
  }

  #storePost({ charter }: CouncilRecord, slot: Slot, post: Post): Promise<CouncilRecord> {
    return this.#context.store.councils.append(charter.id, { type: "post", slot, post });
  }
}

/** Compares by identity, because an event replaces only the parts of a record that it changes. */
function differsOnlyInPosts(after: CouncilRecord, before: CouncilRecord): boolean {
  const was = new Map(Object.entries(before));
  return Object.entries(after).every(
    ([part, value]) => part === "posts" || part === "revision" || was.get(part) === value,
  );
}

function markerOf({ charter }: CouncilRecord, slot: Slot): string {
  return `${charter.id}.${slot}`;
}

function hashOf(view: View): string {
  return hash("sha1", JSON.stringify(view), "base64");
}
