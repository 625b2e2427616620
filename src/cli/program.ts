import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command, Option } from "commander";
import { packageRoot } from "../package-root.ts";
import type { AskOptions } from "./ask.ts";
import type { DecideOptions } from "./decide.ts";
import type { ShowOptions } from "./show.ts";
import type { StartOptions } from "./start.ts";

// Each command is imported when it runs, so that reading the record loads no SDK.

export function createProgram(): Command {
  const { version } = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8")) as {
    version: string;
  };
  const program = new Command("council")
    .description("Several models answer blind and critique one another. You decide.")
    .version(version)
    .showHelpAfterError('Run "council --help" for the commands.')
    .exitOverride();
  addConvening(program);
  addRecord(program);
  return program;
}

function addConvening(program: Command): void {
  program
    .command("start", { isDefault: true })
    .description("run the bot on each platform that has tokens, or else a chat in the terminal")
    .argument("[command]")
    .addOption(
      new Option("--role <role>", "what this process does")
        .choices(["all", "gateway", "worker"])
        .default("all"),
    )
    .action(async (unknown: string | undefined, options: StartOptions) => {
      if (unknown) program.error(`error: unknown command '${unknown}'`);
      await (await import("./start.ts")).start(options);
    });
  program
    .command("ask")
    .description("convene one council and print its card")
    .argument("<question...>")
    .option("--context <file>", "a text file that every seat reads")
    .option("--yes", "do not ask for confirmation")
    .option("--json", "print one JSON object")
    .action(async (words: string[], options: AskOptions) => {
      await (await import("./ask.ts")).ask(words.join(" "), options);
    });
  program
    .command("demo")
    .description("replay a sample council, without a key or a cost")
    .action(async () => (await import("./ask.ts")).demo());
}

function addRecord(program: Command): void {
  program
    .command("list")
    .description("list the latest councils")
    .action(async () => (await import("./list.ts")).list());
  program
    .command("show")
    .description("print a council's card and its full record")
    .argument("<id>")
    .option("--json", "print one JSON object")
    .action(async (id: string, options: ShowOptions) =>
      (await import("./show.ts")).show(id, options),
    );
  program
    .command("decide")
    .description("record what was decided; without a choice, list the paths")
    .argument("<id>")
    .addOption(new Option("--path <letter>", "one of the card's paths").conflicts("notYet"))
    .option("--other <text>", "something else")
    .option("--not-yet", "no decision yet")
    .option("--reason <text>", "why")
    .option("--revisit <date>", 'when to look at it again: YYYY-MM-DD, or "in 3 months"')
    .option("--by <name>", "who decided (default: your login name)")
    .action(async (id: string, options: DecideOptions) => {
      await (await import("./decide.ts")).decideCommand(id, options);
    });
}
