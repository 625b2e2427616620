// Spelt out so that printing the link does not load discord.js.
const PERMISSION_BITS = {
  addReactions: 6n,
  viewChannel: 10n,
  sendMessages: 11n,
  attachFiles: 15n,
  readMessageHistory: 16n,
  createPublicThreads: 35n,
  sendMessagesInThreads: 38n,
};

/** The link that adds the bot to a server, with the least permissions that work. */
export function inviteLink(applicationId: string): string {
  const permissions = Object.values(PERMISSION_BITS).reduce((sum, bit) => sum | (1n << bit), 0n);
  const query = new URLSearchParams({
    client_id: applicationId.trim(),
    scope: "bot",
    permissions: String(permissions),
  });
  return `https://discord.com/oauth2/authorize?${query.toString()}`;
}
