import type { Person, Place } from "../../src/engine/record/place.ts";
import { type Chat, ChatError, TEAM_TERMS } from "../../src/chat/contract.ts";
import type { View } from "../../src/view/view.ts";
import { byAnyRoute } from "../replies.ts";
import { callSlack, slackErrorCode } from "./errors.ts";
import { downloadSlackFile, removeFile, upload } from "./files.ts";
import { findSlackPost, readSlackMessage, readRecentOnSlack, readSlackThread } from "./history.ts";
import { createGroupList, createSlackReadCheck, isSharedOnSlack, isSlackId } from "./access.ts";
import { AS_WRITTEN, fitsSlack, paginate, renderBlocks, renderNotification } from "./render.ts";
import type { Session } from "./session.ts";
import { phrase, type Phrase } from "../../src/words/words.ts";
import { personLocale } from "./people.ts";

const NO_HISTORY = phrase(
  "I cannot read this thread or earlier messages: in mention-only mode the app lacks the channels:history and groups:history scopes. Mention me outside a thread, with the text in your message or attached, or choose Convene a council in one message's menu.",
);

export function createSlackChat(session: Session): Chat {
  const lacksHistory = (error: unknown): boolean =>
    session.mentionOnly && slackErrorCode(error) === "missing_scope";
  const read = <T>(failure: Phrase, reading: Promise<T>): Promise<T> =>
    callSlack(failure, () =>
      reading.catch((cause: unknown) => {
        throw lacksHistory(cause) ? new ChatError(NO_HISTORY, null, { cause }) : cause;
      }),
    );
  return {
    platform: "slack",
    terms: TEAM_TERMS,
    maxFormFields: 100,
    privateRepliesArePublic: false,
    // Slack allows about 50 edits a minute in a workspace. The rest is for cards and decisions.
    progressEditsPerMinute: 30,
    fits: fitsSlack,
    openThread: (place, messageId) =>
      Promise.resolve({ ...place, thread: place.thread ?? messageId }),
    post: (place, view, marker) =>
      callSlack(phrase("Could not post on Slack"), () => post(session, place, view, marker)),
    find: (place, marker) =>
      callSlack(phrase("Could not look for a post on Slack"), () =>
        findSlackPost(session, place, markerId(marker)).catch((error: unknown) => {
          // A card posted twice is better than one never posted.
          if (lacksHistory(error)) return null;
          throw error;
        }),
      ),
    edit: (place, id, view) =>
      callSlack(phrase("Could not edit a post on Slack"), () => edit(session, place, id, view)),
    async replyPrivately(place, to, view, messageId) {
      // Slack hides an ephemeral reply in a thread that has no other reply yet.
      const shownIn = place.thread === messageId ? null : place.thread;
      await callSlack(phrase("Could not reply privately on Slack"), () =>
        showPrivately(session, place, to, view, shownIn),
      );
      return null;
    },
    notify: (place, to, view) =>
      callSlack(phrase("Could not reach a person on Slack"), () =>
        notify(session, place, to, view),
      ),
    upload: (place, file) =>
      callSlack(phrase("Could not upload a file on Slack"), () => upload(session, place, file)),
    remove: (ref) =>
      callSlack(phrase("Could not delete a file on Slack"), () => removeFile(session, ref)),
    retitle: () => Promise.resolve(),
    canRead: createSlackReadCheck(session),
    ...(session.scopes?.includes("channels:read") === false && {
      whyNoOtherChannels: phrase(
        "I cannot look in other channels until an admin gives the app the channels:read scope, reinstalls it and restarts me.",
      ),
    }),
    isShared: (place) => isSharedOnSlack(session, place),
    ...createGroups(session),
    ...createProfiles(session),
    async sendDirect(to, view) {
      await callSlack(phrase("Could not reach a person on Slack"), () =>
        post(session, { channel: to.id, thread: null }, view, "notice"),
      );
    },
    readThread: (place, limit) =>
      read(phrase("Could not read the thread on Slack"), readSlackThread(session, place, limit)),
    readRecent: (place, beforeId, count) =>
      read(
        phrase("Could not read the channel on Slack"),
        readRecentOnSlack(session, place, beforeId, count),
      ),
    readMessage: (place, id) =>
      read(phrase("Could not read a message on Slack"), readSlackMessage(session, place, id)),
    download: (file, maxBytes) =>
      callSlack(phrase("Could not download {name} on Slack", { name: file.name }), () =>
        downloadSlackFile(session, file, maxBytes),
      ),
    link: (place, id) => link(session, place, id),
  };
}

function createProfiles(session: Session): Pick<Chat, "timeZone" | "locale" | "nameOf"> {
  return {
    timeZone: async ({ id }) =>
      (await session.lookUpProfile(id).catch(() => null))?.timeZone ?? null,
    locale: async ({ id }) => (await personLocale(session, id)) ?? null,
    nameOf: (kind, id) => nameOf(session, kind, id).catch(() => null),
  };
}

function createGroups(session: Session): Pick<Chat, "isInGroup" | "membersOf" | "ownsId"> {
  const listGroup = createGroupList(session.client);
  const membersOf = (group: string): Promise<string[]> =>
    callSlack(phrase("Could not check a user group on Slack"), () => listGroup(group));
  return {
    isInGroup: async (_place, { id }, groups) =>
      (await Promise.all(groups.map(membersOf))).flat().includes(id),
    membersOf,
    ownsId: isSlackId,
  };
}

async function nameOf(
  session: Session,
  kind: "channel" | "person",
  id: string,
): Promise<string | null> {
  if (kind === "person") return (await session.lookUpProfile(id))?.person.name ?? null;
  return (await session.client.conversations.info({ channel: id })).channel?.name ?? null;
}

/** Ephemeral, and in several messages if one cannot hold the view. */
export async function showPrivately(
  { client }: Session,
  place: Place,
  to: Person,
  view: View,
  thread: string | null,
): Promise<void> {
  for (const blocks of paginate(renderBlocks(view, place.thread))) {
    await client.chat.postEphemeral({
      channel: place.channel,
      user: to.id,
      ...(thread !== null && { thread_ts: thread }),
      text: renderNotification(view, blocks),
      parse: "none",
      blocks,
    });
  }
}

/** A direct message is first, because an ephemeral one reaches only someone who is looking. */
function notify(session: Session, place: Place, to: Person, view: View): Promise<void> {
  const postIn = (channel: string): Promise<string> =>
    post(session, { ...place, channel, thread: null }, view, "notice");
  return byAnyRoute([
    () => postIn(to.id),
    () => showPrivately(session, place, to, view, null),
    () => postIn(place.channel),
  ]);
}

async function post(
  session: Session,
  place: Pick<Place, "channel" | "thread">,
  view: View,
  marker: string,
): Promise<string> {
  const { ts } = await session.client.chat.postMessage({
    channel: place.channel,
    thread_ts: place.thread ?? undefined,
    text: renderNotification(view),
    blocks: renderBlocks(view, place.thread, { pings: true }).map((block, index) =>
      index === 0 ? { ...block, block_id: markerId(marker) } : block,
    ),
    ...AS_WRITTEN,
  });
  if (!ts) throw new Error("the reply named no message");
  return ts;
}

async function edit(session: Session, place: Place, ts: string, view: View): Promise<void> {
  await session.client.chat.update({
    channel: place.channel,
    ts,
    text: renderNotification(view),
    parse: "none",
    blocks: renderBlocks(view, place.thread),
  });
}

/** A block's id is invisible, and comes back in history with no further scope or argument. */
function markerId(marker: string): string {
  return `marker:${marker}`;
}

function link(session: Session, { channel, thread }: Place, messageId: string): string {
  const url = new URL(`archives/${channel}/p${messageId.replace(".", "")}`, session.workspaceUrl);
  if (thread !== null) url.search = `thread_ts=${thread}&cid=${channel}`;
  return url.href;
}
