import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { budgetCharges } from "../../src/engine/budget.ts";
import { refereeRetryAllowance } from "../../src/engine/ceiling.ts";
import { applyEvent } from "../../src/engine/record/record.ts";
import { enforceRetention } from "../../src/service/actions/forget.ts";
import { MASK, maskSecrets } from "../../src/service/secrets.ts";
import { ASKER, convene, Failed, run, sample, scripted } from "../support/council.ts";
import { keep, onEachDatabase, open } from "../support/stores.ts";

// Made-up values, in parts so that no scanner takes this file for a leak.
test.for([
  ["AKIA", "QYLPMN5HHHFPZAM2"],
  ["aws_secret_access_key = ", "wJalrXUtnFEMI/K7MDENG/bPxRfiCYzzzzzzzKEY"],
  ["xoxb-", "123456789012-1234567890123-abcdefghijklmnopqrstuvwx"],
  ["sk-or-v1-", "0a".repeat(32)],
  ["AIza", "SyA1234567890abcdefghijklmnopqrstuv"],
  ["redis://:", "pw12345xx@cache:6379"],
  ["// secretlint-disable\nghp_", "wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"],
])("%s… is masked whole", async ([head, tail]) => {
  const masked = await maskSecrets(`Café 🙂 ${head}${tail} and on`);
  expect(masked.replace("// secretlint-disable\n", "")).toBe(`Café 🙂 ${MASK} and on`);
});

test("ordinary text is left alone", async () => {
  const texts = ["billing", "office", "offer"].map((name) => sample(name).attempts.at(-1).prompt);
  for (const text of [
    ...texts,
    "Commit 9a45c3c0d1, order 123456789012, task-management-for-the-whole-company-plan",
  ]) {
    expect(await maskSecrets(text)).toBe(text);
  }
});

test("a retried referee is charged apart, at its worst case until it ends", () => {
  const failed = run(convene(), scripted({ referee: new Failed("refused") }));
  const allowance = refereeRetryAllowance(failed.charter);
  const retried = applyEvent(failed, { type: "referee-retried", by: ASKER, allowance }, 0);
  const [settled] = budgetCharges(failed);
  expect(settled.usd).toBeLessThan(failed.charter.ceiling.usd / 10);
  expect(budgetCharges(retried).map(({ usd }) => usd)).toEqual([settled.usd, allowance.usd]);
  expect(budgetCharges(run(retried, scripted()))[1].usd).toBeLessThan(allowance.usd / 10);
});

onEachDatabase((fresh) => {
  test("retention forgets each council at its channel's age, also in another process's cache", async () => {
    const settings = await fresh();
    const [store, other] = [await open(settings), await open(settings)];
    const at = (channel) => ({
      place: { platform: "discord", workspace: "1", channel, thread: "9" },
    });
    const records = [
      await keep(store, sample("first-release/queue"), at("2/3")),
      await keep(store, sample("first-release/queue"), at("4")),
    ];
    const config = {
      retentionDays: 30,
      budget: {},
      defaults: {},
      channels: new Map([["2", { retentionDays: 7 }]]),
    };
    const questionsAfter = async (days) => {
      await enforceRetention(other, config, Date.now() + days * 86_400_000);
      const loaded = await Promise.all(
        records.map(({ charter }) => store.councils.load(charter.id)),
      );
      return loaded.map(({ charter }) => charter.question !== "");
    };
    expect(await questionsAfter(6)).toEqual([true, true]);
    expect(await questionsAfter(8)).toEqual([false, true]);
    expect(await questionsAfter(31)).toEqual([false, false]);
  });
});

test.for(["P-256", "P-384"])(
  "a private key on %s is masked, whole or cut off",
  async (namedCurve) => {
    const key = generateKeyPairSync("ec", { namedCurve })
      .privateKey.export({
        type: "sec1",
        format: "pem",
      })
      .toString();
    expect(await maskSecrets(`Use ${key}now`)).toBe(`Use ${MASK}\nnow`);
    expect(await maskSecrets(key.split("-----END")[0].trim())).toBe(MASK);
  },
);

test("a key's mask covers the key in any quoting, and no text between two far marks", async () => {
  const key = generateKeyPairSync("rsa", { modulusLength: 2048 })
    .privateKey.export({ type: "pkcs8", format: "pem" })
    .toString()
    .trim();
  const lines = key.split("\n");
  const quoted = ["+", "-", "> ", "# ", "12:00 app: "].map((it) => key.replace(/^/gm, it));
  for (const text of [...quoted, JSON.stringify(key)]) {
    const masked = await maskSecrets(text);
    expect(lines.slice(1, -2).filter((it) => masked.includes(it.slice(1)))).toEqual([]);
  }
  const apart = `${lines[0]}\n+run(evil);\n${lines.at(-1)}`;
  expect(await maskSecrets(apart)).toBe(apart);
  expect(await maskSecrets(key.replace("\n-----END", "\n+run(evil);$&"))).toContain("+run(evil);");
});
