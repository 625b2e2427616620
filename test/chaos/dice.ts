import { hash } from "node:crypto";

/** Seeded choices. Each user has a stream of its own, so that timing cannot reorder another's. */
export function createDice(seed: number, stream: string) {
  let throws = 0;
  const next = () =>
    hash("sha1", `${seed} ${stream} ${throws++}`, "buffer").readUInt32BE() / 2 ** 32;
  const between = (least: number, most: number) => least + next() * (most - least);
  return {
    between,
    chance: (probability: number) => next() < probability,
    pick: <T>(items: T[]): T => items[Math.floor(between(0, items.length))],
    /** Deals every item once before any comes again, so that a short run meets them all. */
    deck<T>(items: T[]): () => T {
      const left: T[] = [];
      return () => {
        if (left.length === 0) left.push(...items);
        return left.splice(Math.floor(between(0, left.length)), 1)[0];
      };
    },
  };
}
