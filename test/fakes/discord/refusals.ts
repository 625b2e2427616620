/** What people can do to get in the bot's way, and where it may turn then. */
export function refusals(world, posts) {
  return {
    /** Changes the fake's options, such as `deny`. Returns the undo. */
    restrict(options) {
      const before = world.options;
      world.options = { ...before, ...options };
      return () => void (world.options = before);
    },
    /** As a moderator would. Its nonce is still remembered. */
    deletePost(id) {
      const message = world.messages.get(id);
      const { history } = world.channels.get(message.raw.channel_id);
      history.splice(history.indexOf(message), 1);
      world.messages.delete(id);
    },
    directPosts: (user = "Ada") => posts(world.directWith(world.user(user)).raw.id),
    reactionsTo: (id) => world.messages.get(id).reactions ?? [],
  };
}
