import { createHash } from "node:crypto";
import { zipSync } from "fflate";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { Refusal } from "../../lib/errors.ts";
import { adrMarkdown } from "../../exports/adr.ts";
import { folderFiles } from "../../exports/folder/folder.ts";
import { briefingPage, type ContextShown } from "../../exports/briefing.ts";
import type { RecordService } from "../service.ts";
import { t } from "../../words/words.ts";

export type ExportFormat = "folder" | "html" | "adr";

/** Names the council and each file's checksum, so that a later export knows what it may replace. */
export const MANIFEST = "export.json";

const SUFFIXES = { whole: "-whole-thread", quoted: "", none: "-no-context" };

/** A folder holds the referee's prompt, and with it the earlier decision that the referee was told of. */
export async function councilsQuotedInExport(
  { store }: RecordService,
  record: CouncilRecord,
  format: ExportFormat,
): Promise<CouncilRecord[]> {
  const precedent = format === "folder" && record.charter.precedent;
  return precedent ? [record, await store.councils.load(precedent.id)] : [record];
}

/** A folder always holds the whole thread. */
export function exportFile(
  record: CouncilRecord,
  format: ExportFormat,
  shown: ContextShown = "quoted",
): { name: string; content: string | Uint8Array } {
  const stem = folderName(record) + (format === "folder" ? "" : SUFFIXES[shown]);
  if (format === "html") return { name: `${stem}.html`, content: briefingPage(record, shown) };
  if (format === "adr") return { name: `${stem}-adr.md`, content: adrMarkdown(record, shown) };
  if (shown === "none")
    throw new Refusal(
      t(
        "A folder cannot leave the thread out: it holds the exact prompts, and each has the thread in it. Export the briefing (html) or the ADR (adr) instead.",
      ),
    );
  const entries = [...exportFolder(record)].map(
    ([path, bytes]) => [`${stem}/${path}`, bytes] as const,
  );
  return { name: `${stem}.zip`, content: zipSync(Object.fromEntries(entries)) };
}

export function folderName({ charter, forgotten }: CouncilRecord): string {
  if (forgotten)
    throw new Refusal(
      t("Council {id} has been forgotten, so there is nothing to export.", { id: charter.id }),
    );
  return `council-${charter.id}`;
}

/** Each file's bytes by its path, with the manifest last. */
export function exportFolder(record: CouncilRecord): Map<string, Uint8Array> {
  const files = new Map(folderFiles(record).map(({ path, text }) => [path, Buffer.from(text)]));
  const sha256 = Object.fromEntries([...files].map(([path, bytes]) => [path, checksum(bytes)]));
  const manifest = JSON.stringify({ council: record.charter.id, sha256 }, null, 2);
  return files.set(MANIFEST, Buffer.from(`${manifest}\n`));
}

export function checksum(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}
