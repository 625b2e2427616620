import { search } from "../../src/service/actions/search.ts";
import { councilJson } from "../../src/exports/json.ts";
import { turnTranscripts } from "../../src/report/full-record/transcripts.ts";
import { inWords } from "../../src/words/words.ts";

/** All that can be read from a record. A later version may add to it, and may lose none of it. */
export async function contentsOf(store) {
  const listings = await store.queries.latest(100);
  const records = await Promise.all(listings.map(({ id }) => store.councils.load(id)));
  const { place } = records.at(-1).charter;
  const [found] = await search(store, "lock waits", (query) => query(place), { limit: 1 });
  return {
    councils: records.map(councilJson),
    posts: records.map(({ posts }) =>
      Object.fromEntries(Object.entries(posts).map(([slot, post]) => [slot, worded(post)])),
    ),
    backlogs: records.map(({ backlog }) => worded(backlog)),
    askers: records.map(({ charter }) => charter.asker.name),
    images: await Promise.all(records.flatMap((record) => imagesOf(store, record))),
    exchanges: records
      .flatMap(turnTranscripts)
      .flatMap(({ attempts }) => attempts.map(({ prompt, reply }) => [prompt, reply])),
    // Search answers with a matter's last redo. Earlier releases named its first council.
    found: [(await store.councils.matter(found))[0].charter.id],
    notes: (await store.notes.list(place)).map(({ text }) => text),
    stats: await store.stats(null, 0),
  };
}

function worded(it) {
  return it?.problem ? { ...it, problem: inWords(it.problem) } : it;
}

/** Null for an image that has been read, and so is no longer kept. */
function imagesOf(store, { charter, attempts }) {
  return attempts
    .filter(({ step }) => step.startsWith("image"))
    .map(async ({ step }) => (await store.images.find(charter.id, step)) ?? null);
}
