import { commandActor } from "../../../adapters/terminal/identity.ts";
import { forget } from "../../service/actions/forget.ts";
import { withStore } from "../with-store.ts";
import { print, remark } from "../output.ts";
import { readCouncil } from "../../service/actions/read.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import type { RecordService } from "../../service/service.ts";
import { loadStoreSettings } from "../../config/store-settings.ts";
import { leftInSqliteWarning } from "../../store/left-behind.ts";
import { unclearedText } from "../../messages/backlog.ts";
import { NOT_PURGED } from "../../messages/notices.ts";
import { inWords } from "../../words/words.ts";

/** Long enough for a running bot to notice, and to ask the platform. */
const BOT_WAIT_MS = 7_000;
const POLL_MS = 200;

export function forgetCommand(id: string): Promise<void> {
  return withStore(async (service) => {
    const { ids, isPurged } = await forget(service, commandActor(), id);
    for (const gone of ids) print(`Forgot council ${gone}.`);
    if (!isPurged) remark(`${inWords(NOT_PURGED)} With no bot running, run this again afterwards.`);
    const inSqlite = leftInSqliteWarning(loadStoreSettings(process.env, process.cwd()));
    if (inSqlite) remark(inSqlite);
    const deadline = Date.now() + BOT_WAIT_MS;
    for (const gone of ids) {
      const left = unclearedText(await awaitClearing(service, gone, deadline), Date.now());
      if (left) remark(left);
    }
  });
}

/** The record once a bot has tried to clear the council's posts, or as it is at `deadline`. */
async function awaitClearing(
  service: RecordService,
  id: string,
  deadline: number,
): Promise<CouncilRecord> {
  for (;;) {
    const record = await readCouncil(service, commandActor(), id);
    if (record.backlog?.problem !== null || Date.now() >= deadline) return record;
    await service.store.councils.nextChange(id, POLL_MS);
  }
}
