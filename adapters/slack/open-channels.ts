import type { Chat } from "../../src/chat/contract.ts";
import { shareWhileRunning } from "../../src/lib/async.ts";
import { callSlack, nullIfRefused } from "./errors.ts";
import { isDirect, type Session } from "./session.ts";

/** Every full member of a workspace can read its public channels. Needs the channels:read scope. */
export function createSlackReadCheck({ client, workspace }: Session): Chat["canRead"] {
  const isPublic = shareWhileRunning(async (id) => {
    const { channel } = await client.conversations.info({ channel: id });
    return channel?.is_channel === true && channel.is_private === false;
  });
  const isFullMember = shareWhileRunning(async (id) => {
    const { user } = await client.users.info({ user: id });
    if (!user || user.deleted || user.is_bot || user.is_stranger) return false;
    if (user.is_restricted || user.is_ultra_restricted) return false;
    // On Enterprise Grid, a person belongs to some of the organisation's workspaces.
    return user.enterprise_user?.teams?.includes(workspace) ?? user.team_id === workspace;
  });
  return async (place, person) => {
    if (place.platform !== "slack" || place.workspace !== workspace || isDirect(place))
      return false;
    const check = async (): Promise<boolean> =>
      (await isFullMember(person.id)) && isPublic(place.channel);
    const answer = await callSlack("check who may read a channel", () =>
      check().catch(nullIfRefused),
    );
    return answer ?? false;
  };
}
