import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sql } from "kysely";

/** Each database gives its own error for a full disk, though the machine's has room. */
interface Disk {
  /** Options for Node in the bot's processes. */
  imports: string[];
  setFull(isFull: boolean): Promise<unknown>;
}

export function sqliteDisk(folder: string): Disk {
  const flag = join(folder, "disk-is-full");
  const hook = new URL(`sqlite-quota.ts?flag=${encodeURIComponent(flag)}`, import.meta.url);
  return {
    imports: [`--import=${hook.href}`],
    setFull: (isFull) => (isFull ? writeFile(flag, "") : rm(flag)),
  };
}

/** Every insert fails. An update finds room in its page, as most do on a full disk. */
export async function postgresDisk(db): Promise<Disk> {
  const { rows } = await sql`select tablename from pg_tables where schemaname = 'public'`.execute(
    db,
  );
  const triggers = rows.map(
    ({ tablename }) =>
      `create trigger needs_room before insert on ${tablename} execute function needs_room();`,
  );
  const statements = `create table disk as select false as is_full;
    create function needs_room() returns trigger language plpgsql as $$ begin
      if (select is_full from disk) then
        raise disk_full using message = 'could not extend file: No space left on device';
      end if;
      return null;
    end $$;
    ${triggers.join("\n")}`;
  await sql.raw(statements).execute(db);
  return {
    imports: [],
    setFull: (isFull) => db.updateTable("disk").set({ is_full: isFull }).execute(),
  };
}
