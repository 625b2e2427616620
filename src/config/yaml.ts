import { isMap, isNode, isScalar, parseDocument, type Document } from "yaml";
import type { z } from "zod";
import { errorMessage, UsageError } from "../lib/errors.ts";
import { lineAt } from "./files.ts";

/** Parses and checks YAML. Each problem is one line that starts with the file and line. */
export function parseYaml<T>(path: string, text: string, schema: z.ZodType<T>): T {
  // Text copied from a web page has no-break spaces, which YAML would take as part of a key.
  const spaced = text.replaceAll("\u00A0", " ");
  // Pretty errors quote the source, where someone may have pasted a key. As a number, a Discord
  // channel's id would be rounded.
  const document = parseDocument(spaced, { prettyErrors: false, stringKeys: true });
  const [error] = document.errors;
  if (error && text.trimStart().startsWith("```")) {
    throw new UsageError(
      `${path}:${lineAt(text, text.indexOf("```"))}: this is a Markdown code fence. Remove both lines of backticks.`,
    );
  }
  if (error?.code === "BAD_ALIAS") {
    throw new UsageError(
      `${path}:${lineAt(text, error.pos[0])}: this is not valid YAML. Quote any value that starts with *.`,
    );
  }
  if (error) {
    throw new UsageError(
      `${path}:${lineAt(text, error.pos[0])}: this is not valid YAML (${error.message}). Check the indentation, brackets and quotes on this line and the one before.`,
    );
  }
  const result = schema.safeParse(valueOf(path, document), { error: plainMessage });
  if (result.success) return result.data;

  const problems = result.error.issues.map((issue) => {
    const keys =
      issue.code === "unrecognized_keys" ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
    const setting = keys.map(String).join(".") || "the file";
    return `${path}:${lineAt(text, offsetOf(document, keys))}: ${setting} ${issue.message}.`;
  });
  throw new UsageError(problems.join("\n"));
}

function valueOf(path: string, document: Document): unknown {
  try {
    // A heading with its entries commented out is null in YAML, and means "not set".
    return document.toJS({ reviver: (_key, value) => value ?? undefined }) ?? {};
  } catch (error) {
    throw new UsageError(`${path}: ${errorMessage(error)}. Quote any value that starts with *.`);
  }
}

const TYPE_NAMES: Record<string, string> = {
  string: "text (put it in quotes)",
  number: "a number, with no unit or quotes",
  int: "a whole number",
  boolean: "true or false",
  array: "a list, with a dash before each entry",
};

function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      if (issue.input === undefined) return "is missing. Add it";
      return `must be ${TYPE_NAMES[issue.expected] ?? "a set of `name: value` lines"}`;
    case "invalid_value":
      return `must be one of ${issue.values.map(String).join(", ")}`;
    case "too_small":
      if (issue.origin !== "number") return "is empty. Fill it in or remove it";
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}`;
    case "too_big":
      return `must be at most ${issue.maximum}`;
    default:
      return undefined;
  }
}

/** Where a setting is written or, when it is missing, where its parent is. */
function offsetOf(document: Document, keys: PropertyKey[]): number {
  if (keys.length === 0) return 0;
  const parentKeys = keys.slice(0, -1);
  const parent = document.getIn(parentKeys, true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && key.value === keys.at(-1))?.key
    : document.getIn(keys, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, parentKeys);
}
