import { randomUUID } from "node:crypto";
import { commandActor } from "../../../adapters/terminal/identity.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { computeVerdict } from "../../debate/verdict/verdict.ts";
import { COMMAND } from "../../lib/package.ts";
import { UsageError } from "../../lib/errors.ts";
import { readCouncil } from "../../service/actions/read.ts";
import { addStance, unseal } from "../../service/actions/stances.ts";
import { currentView } from "../../messages/posts.ts";
import { councilJson } from "../../exports/json.ts";
import { councilWording } from "../../report/wording.ts";
import { printJson } from "../output.ts";
import { withStore } from "../with-store.ts";
import { printCouncilView } from "../council-view.ts";

export interface ViewOptions {
  bottomLine?: string;
  reason?: string;
  object?: true;
  by?: string;
  json?: true;
}

export function viewCommand(
  id: string,
  words: string | undefined,
  { bottomLine, reason = "", object, by, json }: ViewOptions,
): Promise<void> {
  return withStore(async (service) => {
    const actor = commandActor(by);
    const before = await readCouncil(service, actor, id);
    const camp = computeVerdict(before).camps[Number(bottomLine) - 1] ?? null;
    if (!camp && (bottomLine !== undefined || !words?.trim()))
      throw new UsageError(usageFor(before));
    const record = await addStance(service, actor, id, {
      idempotencyKey: randomUUID(),
      camp,
      words: words ?? "",
      reason,
      isObjection: object ?? false,
      isPublic: false,
    });
    printCouncil(record, json);
  });
}

export function openCommand(id: string, { json }: { json?: true }): Promise<void> {
  return withStore(async (service) =>
    printCouncil(await unseal(service, commandActor(), id), json),
  );
}

function printCouncil(record: CouncilRecord, json = false): void {
  if (json) printJson(councilJson(record));
  else printCouncilView(record, () => currentView(record));
}

function usageFor(record: CouncilRecord): string {
  const { sayWhole } = councilWording(record);
  return [
    `Give your view in your own words, as in: ${COMMAND} view ${record.charter.id} "Wait a quarter"`,
    ...computeVerdict(record).camps.map(
      ({ position }, index) => `  or --bottom-line ${index + 1}  ${sayWhole(position.bottomLine)}`,
    ),
  ].join("\n");
}
