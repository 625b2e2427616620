import { type Dialect, PostgresDialect } from "kysely";
import { Pool, TypeOverrides, types } from "pg";

const CONNECT_TIMEOUT_MS = 10_000;
const QUERY_TIMEOUT_MS = 60_000;

export function postgresDialect(connectionString: string): Dialect {
  // Our bigints are times and counts, far below 2^53.
  const parsers = new TypeOverrides();
  parsers.setTypeParser(types.builtins.INT8, Number);
  const pool = new Pool({
    connectionString,
    types: parsers,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: QUERY_TIMEOUT_MS,
  });
  // A restart of the server breaks idle connections. With no listener, that error would end the process;
  // the pool replaces them, and a query that was running reports its own failure.
  pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));
  return new PostgresDialect({ pool });
}

function ignore(): void {}
