import { existsSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { z } from "zod";
import { readProse } from "./files.ts";
import { parseYaml } from "./yaml.ts";

/** A file that every seat of every council reads, such as the team's conventions. */
export interface NotesFile {
  name: string;
  text: string;
}

/** The files under `notes` in the settings. An empty one adds nothing. */
export function readNotesFiles(settingsAt: string, settings: string): NotesFile[] {
  const note = z.string().transform((written, context) => {
    const path = resolve(dirname(settingsAt), written.trim());
    const isFile = existsSync(path) && statSync(path).isFile();
    const text = isFile ? readProse(path).trim() : "";
    if (!isFile) context.addIssue(`names ${path}, which is not a file. Correct the path`);
    // The folders above it would tell a vendor about this machine.
    return { name: basename(path), text };
  });
  const { notes } = parseYaml(settingsAt, settings, z.object({ notes: z.array(note).default([]) }));
  return notes.filter(({ text }) => text !== "");
}
