import { type APIGuildForumChannel, type APIThreadChannel, type Client, Routes } from "discord.js";
import type { Message } from "../../src/chat/contract.ts";
import { trusted } from "./rest.ts";

async function tagsOf({ rest }: Client, thread: APIThreadChannel): Promise<string[]> {
  const { parent_id, applied_tags = [] } = thread;
  if (!parent_id || applied_tags.length === 0) return [];
  const forum = await trusted<APIGuildForumChannel>(rest.get(Routes.channel(parent_id)));
  return forum.available_tags.filter(({ id }) => applied_tags.includes(id)).map(({ name }) => name);
}

/** A thread's title and tags are in no message, so they are added to its first. */
export async function withThreadTitle(
  client: Client<true>,
  threadId: string,
  first: Message,
): Promise<Message> {
  const thread = await trusted<APIThreadChannel>(client.rest.get(Routes.channel(threadId)));
  if (thread.owner_id === client.user.id) return first;
  const tags = await tagsOf(client, thread);
  const lines = [
    // Unless someone types a title, Discord takes the message's first words.
    ...(first.text.startsWith(thread.name) ? [] : [`Thread title: ${thread.name}`]),
    ...(tags.length > 0 ? [`Tags: ${tags.join(", ")}`] : []),
  ];
  const parts = lines.map((text) => ({ kind: "content" as const, text }));
  return { ...first, parts: [...parts, ...first.parts] };
}
