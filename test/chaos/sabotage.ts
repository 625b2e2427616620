// Loaded into the bot's processes with --import, to show that the fault run can fail.
import { registerHooks } from "node:module";

/** By the end of a module's path, the code that is added to it. */
const SABOTAGE: Record<string, Record<string, string>> = {
  // Everyone is told that the lease is theirs.
  lease: {
    "/workers/lease-keeper.ts": `
      LeaseKeeper.prototype.hold = (key, work) => work(new AbortController().signal);
      LeaseKeeper.prototype.confirm = async () => true;`,
  },
  // The inbox and the record each recognise a message that has come before, so both must forget.
  duplicates: {
    "/src/store/inbox.ts": `
      const { claim } = Inbox.prototype;
      Inbox.prototype.claim = function (...args) {
        return claim.apply(this, args).then(() => true);
      };`,
    "/src/store/councils.ts": `
      const { create } = Councils.prototype;
      Councils.prototype.create = function (charter, source) {
        return create.call(this, charter, source + Math.random());
      };`,
  },
};

const additions = Object.entries<string>(
  SABOTAGE[new URL(import.meta.url).searchParams.get("break")],
);

registerHooks({
  load(url, context, next) {
    const loaded = next(url, context);
    const added = additions.find(([path]) => url.endsWith(path))?.[1];
    return added
      ? { ...loaded, source: `${Buffer.from(loaded.source).toString()}\n${added}` }
      : loaded;
  },
});
