import type { Person, Place, Platform } from "../engine/record/place.ts";
import type { Fits, Form, OutFile, View } from "../view/view.ts";
import type { Terms } from "../service/service.ts";
import { inEnglish, inWords, type Phrase } from "../words/words.ts";

export interface Attachment {
  name: string;
  mimeType: string;
  sizeBytes: number;
  /** Whatever the adapter needs to download it. */
  ref: string;
}

/** A message with the platform's markup undone: mentions read `@Name`, ours reads `@council`. */
export interface Message {
  id: string;
  /** When it was sent. */
  at?: number | undefined;
  author: Person;
  /** `self` is this bot, `bot` is any other. */
  sender: "person" | "bot" | "self";
  /** What was typed, which is all that can ask anything of the bot. */
  text: string;
  /** People only, never apps. No two have the same name. */
  mentions: Person[];
  attachments: Attachment[];
  /** All else that people see in it, in order. */
  parts: MessagePart[];
}

export type MessagePart =
  /** Blocks, an embed, a poll, a title: more from the same sender. */
  | { kind: "content"; text: string }
  /** Another's message. Its files are among the attachments, and its mentions among the mentions. */
  | {
      kind: "forward";
      author: Person;
      sender: Message["sender"];
      text: string;
      at?: number | undefined;
    }
  /** Something that has no text to read, or is of a kind that the adapter does not know. */
  | { kind: "unread"; name: string; phrase?: Phrase };

/** Its `name` is the phrase's English, for JSON. */
export function unreadPart(said: Phrase): Extract<MessagePart, { kind: "unread" }> {
  return { kind: "unread", name: inEnglish(() => inWords(said)), phrase: said };
}

export interface Incoming extends Message {
  place: Place;
  /** The message mentions the bot or is a direct message. */
  addressed: boolean;
  direct: boolean;
  /** From another organisation, in a Slack Connect channel. */
  outsider: boolean;
  /** The message that this one replies to, on a platform that has replies apart from threads. */
  replyTo: string | null;
  /** How long after it was sent we heard it, on a platform where we catch up after a gap. */
  lateMs?: number;
  /**
   * What the platform must still be asked, as JSON without anyone's words. Until `Chat.complete` has
   * done so, names may be ids, files may be missing, and a `person` may turn out to be a bot.
   */
  pending?: object;
}

export interface Press {
  /** Differs for each click, and is the same when the platform delivers a click again. */
  id: string;
  action: string;
  place: Place;
  person: Person;
  direct: boolean;
  outsider: boolean;
  /** The language of the person's own interface, such as `pt-BR`. */
  locale?: string | undefined;
}

export interface Submission extends Press {
  /** By field name. A field left blank is missing. */
  values: Record<string, string>;
  /** Who was picked, by field name. An app that was picked is among the values only. */
  people?: Record<string, Person>;
}

/** The slash command, or the shortcut on a message. */
export interface Command extends Omit<Press, "action"> {
  /** What followed the command. */
  text: string;
  /** The shortcut's message. If that is in a thread or begins one, `place` is the thread. */
  messageId: string | null;
}

/** The bot has been added to a channel or a server. */
export interface Joining {
  /** Of the channel or the server. */
  id: string;
  /** Where it could say hello, best first. */
  places: Place[];
  /** The language that the server or the channel is set to. */
  locale?: string | undefined;
}

/** The answer to a command, a press or a submission, which only that person sees. */
export type Answer =
  | { kind: "done" }
  /** Never the answer to a submission: Discord cannot follow one form with another. */
  | { kind: "form"; form: Form }
  /** A line or two, shown in the thread. Where one form can follow another, `next` opens instead. */
  | { kind: "notice"; view: View; next?: Form }
  /** Something to read, shown in a dialog where the platform has one. */
  | { kind: "details"; view: View }
  /** Something to read whole with no further press, in as many messages as it needs. */
  | { kind: "long"; view: View }
  /** Slack puts the file in the thread, unless it is `private`. */
  | { kind: "file"; view: View; file: OutFile; private?: true }
  /** The form needs correcting. `view` repeats the input, for where the form cannot stay open. */
  | { kind: "invalid"; field: string; problem: string; view: View };

/** The way in: adapters hand over what people do. None of these reject. */
export interface ChatHandler {
  onMessage(message: Incoming): Promise<void>;
  onCommand(command: Command): Promise<Answer>;
  onPress(press: Press): Promise<Answer>;
  /** The form must stay open until this answers or calls `onKept`. From then on, a crash cannot lose it. */
  onSubmit(submission: Submission, onKept?: () => void): Promise<Answer>;
  onJoin(joining: Joining): Promise<void>;
  /** A person's own page, on a platform that has one. */
  onHome(visit: Omit<Press, "action">): Promise<View>;
}

/** The terms of a platform that a whole team shares. */
export const TEAM_TERMS: Terms = { trusted: false, capped: true, needsPosts: true };

/** The way out. Methods reject with a `ChatError`, and never repeat a post by themselves. */
export interface Chat {
  platform: Platform;
  terms: Terms;
  maxFormFields: number;
  /** Whether everyone in the channel sees a private reply. */
  privateRepliesArePublic: boolean;
  /** How often progress may be edited in, over all councils, and leave room for what matters. */
  progressEditsPerMinute: number;
  fits: Fits;
  /** Looks up what is `pending`, however long it takes. The message is kept and acknowledged by then. */
  complete?(message: Incoming): Promise<Incoming>;
  /** Where to answer a message: its thread, opened if need be. Safe to call twice. */
  openThread(place: Place, messageId: string, title: string): Promise<Place>;
  /** Without a thread, it posts in the channel. Returns the message's id. `marker`, at most 25 characters, lets `find` recognise it. */
  post(place: Place, view: View, marker: string): Promise<string>;
  /** Looks for our own post, after a `post` whose outcome is unknown. */
  find(place: Place, marker: string): Promise<string | null>;
  /** Works in an archived thread too. It drops the marker, so store the id first. Rejects with `MessageGone` if it was deleted. */
  edit(place: Place, messageId: string, view: View): Promise<void>;
  /** Answers a message as privately as the platform allows. Gives a `ref` if the answer lasts. */
  replyPrivately(place: Place, to: Person, view: View, messageId: string): Promise<string | null>;
  /** Where private replies are public: answers a message without adding a post to its channel. */
  replyQuietly?(message: Incoming, view: View): Promise<void>;
  /**
   * Tells someone of a refusal by any route that works, and rejects if none does. Others may see the
   * view, so it must hold nothing private. `messageId` is the person's own message, if it is known.
   */
  notify(place: Place, to: Person, view: View, messageId: string | null): Promise<void>;
  /** Gives the file's `ref`. */
  upload(place: Place, file: OutFile): Promise<string | null>;
  /** Deletes a private reply or a file of ours. One that has gone already is no error. */
  remove(ref: string): Promise<void>;
  /** Renames a thread, if it has a name and we opened it. */
  retitle(place: Place, title: string): Promise<void>;
  /** Whether the person has one of these Discord roles, or is in one of these Slack groups. */
  isInGroup(place: Place, person: Person, groups: string[]): Promise<boolean>;
  /** A direct message, and no other route. */
  sendDirect(to: Person, view: View): Promise<void>;
  /** Whether a person's id is one of this platform's. One list in council.yaml names those of both. */
  ownsId(id: string): boolean;
  /** The ids of a group's people. Discord lists a role's only with a privileged intent. */
  membersOf?(group: string): Promise<string[]>;
  /** The name of a channel, even a private one, or of a person. In doubt, null. */
  nameOf(kind: "channel" | "person", id: string): Promise<string | null>;
  /** Whether that is an open channel which the person, a full member, can read now. Rejects if the platform cannot say just now. */
  canRead(place: Place, person: Person): Promise<boolean>;
  /** Set if the app lacks what `canRead` needs, which then says no to every channel. */
  whyNoOtherChannels?: Phrase;
  /** Whether people from another organisation can read the channel. In doubt, true. */
  isShared(place: Place): Promise<boolean>;
  /** The person's own time zone, on a platform that knows it. In doubt, null. */
  timeZone?(person: Person): Promise<string | null>;
  /** The language of the person's own interface, on a platform that can be asked. In doubt, null. */
  locale?(person: Person): Promise<string | null>;
  /** Oldest first, from the message that began the thread. Stops once it has more than `limit`. */
  readThread(place: Place, limit: number): Promise<Message[]>;
  /** The channel's last messages before the given one, oldest first. */
  readRecent(place: Place, beforeId: string, count: number): Promise<Message[]>;
  readMessage(place: Place, messageId: string): Promise<Message | null>;
  /** Reads no further than `maxBytes`, and rejects if there is more. A stated size can be too low. */
  download(attachment: Attachment, maxBytes: number): Promise<Uint8Array>;
  link(place: Place, messageId: string): string;
}

/** A platform's connection, logged in. Events flow once `listen` resolves. */
export interface Gateway {
  chat: Chat;
  listen(handler: ChatHandler): Promise<void>;
  isConnected(): boolean;
  close(): Promise<void>;
}

export class ChatError extends Error {
  override name = "ChatError";
  /** What people are told. `message` is its English, for logs. */
  readonly phrase: Phrase;
  /** Null for a refusal, which lasts until someone changes something, as in a locked thread. */
  readonly retryAfterMs: number | null;
  /** The adapter has said in the thread that the work waits. */
  isAnnounced = false;

  constructor(said: Phrase, retryAfterMs: number | null, options?: ErrorOptions) {
    super(
      inEnglish(() => inWords(said)),
      options,
    );
    this.phrase = said;
    this.retryAfterMs = retryAfterMs;
  }
}

/** The message, or all that held it, has been deleted. */
export class MessageGone extends ChatError {
  constructor(said: Phrase, options?: ErrorOptions) {
    super(said, null, options);
  }
}
