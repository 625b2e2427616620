import { lstatSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { z } from "zod";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { Refusal, UsageError } from "../../lib/errors.ts";
import {
  checksum,
  exportFile,
  exportFolder,
  type ExportFormat,
  folderName,
  MANIFEST,
} from "../../service/actions/export.ts";
import { withStore } from "../with-store.ts";
import { print } from "../output.ts";
import { commandActor } from "../../../adapters/terminal/identity.ts";
import { readCouncil } from "../../service/actions/read.ts";

export interface ExportOptions {
  format: ExportFormat;
  out?: string;
  context: boolean;
  wholeThread?: true;
}

const Manifest = z.object({ council: z.string(), sha256: z.record(z.string(), z.string()) });

/** A last line that no renderer shows. It tells an untouched export from a file that someone edited. */
const SEALS = {
  html: (mark: string) => `\n<!-- ${mark} -->\n`,
  adr: (mark: string) => `\n[//]: # (${mark})\n`,
};

export function exportCommand(id: string, options: ExportOptions): Promise<void> {
  const { format, out, context } = options;
  if (out?.trim() === "") throw new UsageError("--out is empty. Give a path, or leave it out.");
  return withStore(async (service) => {
    const record = await readCouncil(service, commandActor(), id);
    try {
      const isFolder = format === "folder" && context && !out?.toLowerCase().endsWith(".zip");
      print(isFolder ? writeFolder(record, out ?? folderName(record)) : writeFile(record, options));
    } catch (error) {
      if (!(error instanceof Error && "syscall" in error)) throw error;
      throw new Refusal(`Could not write the export: ${error.message}. Choose another --out.`, {
        cause: error,
      });
    }
  });
}

function writeFolder(record: CouncilRecord, folder: string): string {
  const { id } = record.charter;
  const files = exportFolder(record);
  const found = statSync(folder, { throwIfNoEntry: false });
  if (found && !found.isDirectory()) throw inTheWay(folder, "is a file, not a folder");
  if (found && readdirSync(folder).length > 0) {
    const earlier = checksumsIn(readExisting(join(folder, MANIFEST)), id);
    if (!earlier) throw inTheWay(folder, `is not empty, and is not an export of council ${id}`);
    for (const [path, bytes] of files) {
      const old = path === MANIFEST ? null : readExisting(join(folder, path));
      // A file is already new if an export was interrupted.
      if (old && !old.equals(bytes) && checksum(old) !== earlier[path])
        throw inTheWay(join(folder, path), "has been changed since the last export");
    }
  }
  for (const [path, bytes] of files) save(join(folder, path), bytes);
  return folder;
}

function writeFile(
  record: CouncilRecord,
  { format, out, context, wholeThread }: ExportOptions,
): string {
  const { id } = record.charter;
  const shown = wholeThread ? "whole" : context ? "quoted" : "none";
  const { name, content } = exportFile(record, format, shown);
  const path = out ?? name;
  const seal = (body: Uint8Array): Buffer =>
    Buffer.from(format === "folder" ? "" : SEALS[format](`council ${id} sha256 ${checksum(body)}`));
  const body = Buffer.from(content);
  const ending = seal(body);

  const old = readExisting(path);
  // An empty file, such as one from mktemp, holds nothing to lose.
  if (old?.length) {
    const isUntouched =
      format === "folder"
        ? isUntouchedZip(old, record)
        : seal(old.subarray(0, -ending.length)).equals(old.subarray(-ending.length));
    if (!isUntouched)
      throw inTheWay(
        path,
        `exists, and is not an unchanged export of council ${id} in this format`,
      );
  }
  save(path, Buffer.concat([body, ending]));
  return path;
}

function isUntouchedZip(zip: Buffer, record: CouncilRecord): boolean {
  const root = `${folderName(record)}/`;
  try {
    const manifest = unzipSync(zip, { filter: ({ name }) => name === root + MANIFEST })[
      root + MANIFEST
    ];
    const earlier = checksumsIn(manifest, record.charter.id);
    return (
      earlier !== null &&
      Object.entries(unzipSync(zip)).every(
        ([name, bytes]) =>
          name === root + MANIFEST || checksum(bytes) === earlier[name.slice(root.length)],
      )
    );
  } catch {
    return false;
  }
}

/** Null unless these bytes are the manifest of this council. */
function checksumsIn(
  bytes: Uint8Array | null | undefined,
  id: string,
): Record<string, string> | null {
  try {
    const { council, sha256 } = Manifest.parse(JSON.parse(Buffer.from(bytes ?? []).toString()));
    return council === id ? sha256 : null;
  } catch {
    return null;
  }
}

function readExisting(path: string): Buffer | null {
  const found = lstatSync(path, { throwIfNoEntry: false });
  if (found && !found.isFile())
    throw inTheWay(path, found.isDirectory() ? "is a folder, not a file" : "is not a plain file");
  return found ? readFileSync(path) : null;
}

function save(path: string, bytes: Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytes);
}

function inTheWay(path: string, problem: string): Refusal {
  return new Refusal(`${path} ${problem}. Nothing was written. Move it, or choose another --out.`);
}
