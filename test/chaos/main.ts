import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { runChaos } from "./run.ts";

const MODES = ["servers", "embedded"];
const RESUME_LIMIT_MS = 15_000;
const EXAMPLES = 3;

function whole(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(text);
}

const options = new Command("npm run chaos --")
  .description("Runs councils through real processes while everything around them fails.")
  .option("--seed <n>", "chooses the faults and their order", whole, 1)
  .option("--councils <n>", "how many to ask for in each mode", whole, 500)
  .addOption(new Option("--mode <mode>", "both unless given").choices(MODES))
  .addOption(new Option("--break <guard>", "sabotages a guard").choices(["lease", "duplicates"]))
  .parse()
  .opts();

// Exit handlers end the processes and servers, a frozen one included.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

for (const mode of options.mode ? [options.mode] : MODES) {
  const { seed, councils, break: sabotage } = options;
  const startedAt = Date.now();
  const { problems, counts, fired, slowestResumeMs, logs } = await runChaos({
    mode,
    seed,
    councils,
    sabotage,
    resumeLimitMs: RESUME_LIMIT_MS,
    onWave: (line) => console.error(`${mode}: ${line}`),
  });
  console.log(`\n${mode}, seed ${seed}, ${Math.round((Date.now() - startedAt) / 1000)} s`);
  for (const [title, table] of Object.entries({ Faults: fired, Outcomes: counts })) {
    console.log(title);
    for (const [what, count] of Object.entries(table))
      console.log(`${String(count).padStart(6)}  ${what}`);
  }
  console.log(`Slowest to resume: ${(slowestResumeMs / 1000).toFixed(1)} s`);
  for (const [rule, alike] of Map.groupBy(problems, (it) => it.rule)) {
    console.log(`${rule}: ${alike.length}`);
    for (const { detail } of alike.slice(0, EXAMPLES)) console.log(`    ${detail}`);
  }
  console.log(problems.length === 0 ? "PASSED\n" : `FAILED. Logs: ${await save(logs)}\n`);
  if (problems.length > 0) process.exitCode = 1;
}

async function save(processes): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "council-chaos-logs-"));
  for (const { name, logs } of processes)
    await writeFile(join(folder, `${name}.jsonl`), logs.map((it) => JSON.stringify(it)).join("\n"));
  return folder;
}
