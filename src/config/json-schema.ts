import { z } from "zod";
import { settingsFile } from "./settings-file.ts";

/** council.yaml as editors check it. Rules that span several settings are left to the command. */
export function jsonSchema(): object {
  const schema = z.toJSONSchema(settingsFile, {
    // The draft that editors' YAML support knows best.
    target: "draft-7",
    io: "input",
    override({ jsonSchema: node, path }) {
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
      if (path.at(-1) !== "panels") return;
      // zod cannot see that a panel may also be written as its list of seats.
      const list: z.core.JSONSchema.JSONSchema = { type: "array", items: { type: "string" } };
      const panel = node.additionalProperties;
      if (typeof panel === "object") node.additionalProperties = { anyOf: [list, panel] };
    },
  });
  return { title: "council.yaml", ...schema };
}
