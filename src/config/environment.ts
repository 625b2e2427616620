import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import type { z } from "zod";
import { UsageError } from "../lib/errors.ts";
import { lineAt, readText } from "./files.ts";

export type Variables = Record<string, string | undefined>;

/** The real environment over `.env`. No message holds a value: any of them may be a secret. */
export interface Environment {
  /** Null when the variable is unset or blank. */
  get(name: string): string | null;
  read<T>(name: string, schema: z.ZodType<T>): T | null;
  /** For a name that may be in either case: the real environment's first, then the lower. */
  spellingOf(name: string): string;
  /** An error that names the variable and, when it came from `.env`, its line. */
  error(name: string, problem: string): UsageError;
}

interface Entry {
  value: string;
  /** The file and line, ready to open a message. Empty for the real environment. */
  origin: string;
}

// One assignment, whose quoted value may span lines, or else any line that is not a comment.
const ASSIGNMENT_OR_JUNK =
  /^[ \t]*(?:(?:export[ \t]+)?([\w.-]+)[ \t]*=[ \t]*(?:(?:"[^"]*"|'[^']*')[ \t]*(?:#.*)?$|(?!["' \t]).*)|[^#\s].*)/gm;
const OLD_VALUE = /=[ \t]*(?:"[^"]*"|'[^']*')?[^#]*(#.*)?/;

export function loadEnvironment(variables: Variables, cwd: string): Environment {
  const entries = readDotEnv(join(cwd, ".env"));
  for (const [name, value] of Object.entries(variables)) {
    if (value?.trim()) entries.set(name, { value: value.trim(), origin: "" });
  }
  const get = (name: string): string | null => entries.get(name)?.value ?? null;
  const error = (name: string, problem: string): UsageError =>
    new UsageError(`${entries.get(name)?.origin ?? ""}${name} ${problem}`);

  function read<T>(name: string, schema: z.ZodType<T>): T | null {
    if (get(name) === null) return null;
    const result = schema.safeParse(get(name));
    if (!result.success) throw error(name, `${result.error.issues[0]?.message}.`);
    return result.data;
  }
  function spellingOf(name: string): string {
    const set = [name.toLowerCase(), name].filter((it) => entries.has(it));
    return set.find((it) => entries.get(it)?.origin === "") ?? set[0] ?? name;
  }
  return { get, read, spellingOf, error };
}

/** The text of a `.env` with these values set. Every other line, and each comment, stays as it is. */
export function withValues(text: string, values: Map<string, string>): string {
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const mark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
  let body = text.slice(mark.length);
  for (const [name, value] of values) {
    const written = value.includes("#") ? `'${value}'` : value;
    // Of several assignments, the last counts.
    const old = [...body.matchAll(ASSIGNMENT_OR_JUNK)].findLast((match) => match[1] === name);
    if (old) {
      const line = old[0].replace(OLD_VALUE, (_, comment?: string) =>
        comment ? `=${written} ${comment}` : `=${written}`,
      );
      body = body.slice(0, old.index) + line + body.slice(old.index + old[0].length);
    } else {
      body += `${/[^\r\n]$/.test(body.slice(-1)) ? lineEnd : ""}${name}=${written}${lineEnd}`;
    }
  }
  return mark + body;
}

/** Node's parser passes over a line that it cannot read, so lines are checked before it sees them. */
function readDotEnv(path: string): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  if (!existsSync(path)) return entries;
  const text = readText(path);
  for (const match of text.matchAll(ASSIGNMENT_OR_JUNK)) {
    const [assignment, name] = match;
    const origin = `${path}:${lineAt(text, match.index)}: `;
    if (name === undefined) {
      throw new UsageError(
        `${origin}this line is not a setting. Write NAME=value, close any quote, start comments with # and save the file as UTF-8.`,
      );
    }
    const value = Object.values(parseEnv(assignment))[0]?.trim();
    if (value) entries.set(name, { value, origin });
  }
  return entries;
}
