import { expect, test } from "vitest";
import { checkAdmins } from "../../src/cli/commands/doctor/platforms.ts";

test.for([
  [undefined, "note", "none is named"],
  [{ people: ["U0ADA"], groups: [] }, "note", "none is named"],
  [{ people: [], groups: ["123"] }, "note", "a Discord role gets no direct message"],
  [{ people: ["456"], groups: ["123"] }, "ok", "named"],
])("the doctor, of a Discord bot whose administrators are %j", ([admins, level, text]) => {
  const findings = checkAdmins({ access: { admins }, slack: null, discord: {} });
  expect(findings).toMatchObject([{ level, text: expect.stringContaining(text) }]);
});
