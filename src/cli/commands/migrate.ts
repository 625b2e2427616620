import { loadStoreSettings } from "../../config/store-settings.ts";
import { Refusal, UsageError } from "../../lib/errors.ts";
import { copyRecord } from "../../store/copy.ts";
import { openDatabase } from "../../store/database.ts";
import { openSnapshot, sqliteFileIn } from "../../store/sqlite-file.ts";
import { plural } from "../../text/text.ts";
import { print, remark } from "../output.ts";

export async function migrateCommand(): Promise<void> {
  const settings = loadStoreSettings(process.env, process.cwd());
  if (!settings.databaseUrl)
    throw new UsageError(
      "There is nowhere to copy the record to. Set DATABASE_URL to a PostgreSQL database.",
    );
  const file = sqliteFileIn(settings.dataDir);
  if (!file)
    throw new UsageError(
      `There is no council.db in ${settings.dataDir}. Set COUNCIL_DATA_DIR to the folder that has it.`,
    );

  await using stack = new AsyncDisposableStack();
  const from = stack.adopt(await openSnapshot(file), (db) => db.destroy());
  const to = stack.adopt(await openDatabase(settings), (db) => db.destroy());
  const { copied, present, diverged, notes } = await copyRecord(from, to, file);

  print(
    `Copied and checked ${plural(copied, "council")} and ${plural(notes.added, "note")}.${present > 0 ? ` ${plural(present, "council")} had been copied before.` : ""}${notes.removed > 0 ? ` Removed ${plural(notes.removed, "note")} that SQLite no longer has.` : ""}`,
  );
  remark(
    `${file} is as it was. Forgetting a council in PostgreSQL does not clear it there, so delete the file once you are satisfied.`,
  );
  if (diverged.length > 0) {
    throw new Refusal(
      `These have changed in both databases since an earlier copy, and stay as PostgreSQL has them: ${diverged.join(", ")}.`,
    );
  }
}
