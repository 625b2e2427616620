// Loaded into the bot with --import. While the flag file exists, SQLite's file cannot grow.
import { existsSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";

const MOST_PAGES = 2 ** 31;
const flag = new URL(import.meta.url).searchParams.get("flag");
const exec = Reflect.get(DatabaseSync.prototype, "exec");
const databases = new Set();

Object.assign(DatabaseSync.prototype, {
  exec(sql) {
    databases.add(this);
    return exec.call(this, sql);
  },
});

setInterval(() => {
  const pragma = `pragma max_page_count = ${existsSync(flag) ? 1 : MOST_PAGES}`;
  for (const database of databases) if (database.isOpen) exec.call(database, pragma);
}, 50).unref();
