// Writes council.schema.json. After changing a setting: node scripts/schema.ts && npm run format
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { jsonSchema } from "../src/config/settings-file.ts";
import { packageRoot } from "../src/lib/package.ts";

writeFileSync(
  join(packageRoot, "council.schema.json"),
  `${JSON.stringify(jsonSchema(), null, 2)}\n`,
);
