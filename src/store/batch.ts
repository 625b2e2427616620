import DataLoader from "dataloader";

/** Well inside both databases' limits on parameters and expression depth. */
const MAX_ROWS = 64;

/**
 * Joins the calls made in one turn of the event loop into one query. An idle process sends each
 * alone and at once; a busy one pays for building and committing a query far less often.
 * An error among the results fails that call alone.
 */
export function batched<Item, Result>(
  run: (items: readonly Item[]) => Promise<(Result | Error)[]>,
): (item: Item) => Promise<Result> {
  const loader = new DataLoader(run, {
    cache: false,
    maxBatchSize: MAX_ROWS,
    batchScheduleFn: setImmediate,
  });
  return (item) => loader.load(item);
}

/** A statement may change a row only once, and two statements must lock rows in the same order. */
export function firstOfEachKey<Row extends { key: string }>(rows: readonly Row[]): Row[] {
  const rivals = Map.groupBy(rows, ({ key }) => key);
  return [...rivals.keys()].toSorted().flatMap((key) => rivals.get(key)?.[0] ?? []);
}
