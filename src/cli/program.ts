import { Command, Help, InvalidArgumentError, Option } from "commander";
import { FLOWS } from "../engine/flows.ts";
import { DISSENT_RESULTS, RESULTS } from "../engine/record/people.ts";
import {
  MAX_ROUNDS,
  MAX_SEATS,
  MIN_SEATS,
  TIERS,
  VERDICT_MODES,
} from "../engine/record/options.ts";
import { packageVersion } from "../lib/package.ts";
import { keepHeapSmall } from "../runtime/heap.ts";
import type { AskOptions } from "./commands/ask.ts";
import type { DecideOptions, ReviewOptions } from "./commands/decide.ts";
import type { EvalOptions } from "./commands/eval.ts";
import type { ExportOptions } from "./commands/export.ts";
import type { McpOptions } from "./commands/mcp.ts";
import type { ListOptions } from "./commands/list.ts";
import type { PasteOptions, ResumeOptions } from "./commands/resume.ts";
import type { ShowOptions } from "./commands/show.ts";
import type { ViewOptions } from "./commands/stances.ts";
import type { StartOptions } from "./commands/start.ts";
import type { StatsOptions } from "./commands/stats.ts";
import type { RedoOptions } from "./commands/talk-back.ts";
import type { WatchOptions } from "./watch.ts";
import { LANGUAGE_ADVICE, languageTag } from "../config/language-tag.ts";

const DECISION_FLAGS = ["bottomLine", "path", "other", "notYet", "revisit", "owner", "due"];
const JSON_FLAG = ["--json", "print one JSON object"] as const;
/** Commands of the rarer flows. The main help leaves them out, and each has a help of its own. */
const UNLISTED = new Set(["paste", "invert"]);

// Each command is imported when it runs, so that reading the record loads no SDK.

export function createProgram(): Command {
  const program = new Command("council")
    .description("Several models answer blind and check one another. You decide.")
    .version(packageVersion())
    .showHelpAfterError('Run "council --help" for the commands.')
    .configureHelp({ visibleCommands })
    .addHelpText("after", "\ndocs/cli.md has these, and the commands of the other flows.")
    .exitOverride();
  addConvening(program);
  addContinuing(program);
  addReading(program);
  addDeciding(program);
  addStances(program);
  addAgents(program);
  addSetUp(program);
  return program;
}

function visibleCommands(command: Command): Command[] {
  return new Help().visibleCommands(command).filter((it) => !UNLISTED.has(it.name()));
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
      keepHeapSmall();
      await (await import("./commands/start.ts")).startCommand(options);
    });
  addWatchingCommand(program, "ask", "convene one council and print its card")
    .argument("<question...>")
    .addOption(new Option("--flow <flow>", "how the seats deliberate").choices(FLOWS))
    .option("--rounds <n>", `1 to ${MAX_ROUNDS}`, wholeNumber(1, MAX_ROUNDS))
    .addOption(new Option("--tier <tier>", "how strong the models are").choices([...TIERS, "auto"]))
    .option(
      "--seats <a,b>",
      "lenses or a panel; skeptic@heavy or skeptic@paste casts one",
      commaList,
    )
    .option("--panel <n|all>", "how many seats", (size) =>
      size === "all" ? size : wholeNumber(MIN_SEATS, MAX_SEATS)(size),
    )
    .addOption(new Option("--verdict <mode>", "what the referee does").choices(VERDICT_MODES))
    .option("--referee <casting>", "a tier, paste, or provider/model")
    .option("--paste", "call no model: you paste every reply")
    .option("--sealed", "show no answer until you open it, so that people give their views first")
    .option("--choices <a,b>", "the only bottom lines that a seat may take", commaList)
    .option("--fail-on <a>", "exit with 3 if any seat ends on this choice", commaList)
    .option("--language <tag>", "what the answers and the card are in, such as de", language)
    .option("--research", "look things up first, where council.yaml allows it")
    .option("--no-research", "look nothing up")
    .option("--no-grounders", "a dual council without its grounders")
    .option(
      "--context <file>",
      "text, a document or an image that every seat reads; repeat it for more; - reads standard input",
      (path, earlier?: string[]) => [...(earlier ?? []), path],
    )
    .action(async (words: string[], options: AskOptions) => {
      await (await import("./commands/ask.ts")).askCommand(words.join(" "), options);
    });
  program
    .command("demo")
    .description("replay a sample council, without a key or a cost")
    .action(async () => (await import("./commands/demo.ts")).demoCommand());
  program
    .command("parse")
    .description("read JSON Lines of messages, and print what each would mean")
    .option("--model", "also ask the reader, at one paid call for each message that is not exact")
    .action(async (options: { model?: boolean }) =>
      (await import("./commands/parse.ts")).parseCommand(options),
    );
}

function addContinuing(program: Command): void {
  addWatchingCommand(program, "resume", "go on with a council that is paused or unfinished")
    .argument("<id>")
    .option("--fact <text>", "something that every seat should know from now on")
    .action(async (id: string, options: ResumeOptions) =>
      (await import("./commands/resume.ts")).resumeCommand(id, options),
    );
  addWatchingCommand(program, "paste", "print a paste-in turn's prompt, or hand in its reply")
    .argument("<id>")
    .argument("<turn>", "such as r1-skeptic")
    .option("--reply <file>", "the model's reply; - reads standard input")
    .option("--model <name>", "which model wrote it")
    .action(async (id: string, turn: string, options: PasteOptions) =>
      (await import("./commands/resume.ts")).pasteCommand(id, turn, options),
    );
  program
    .command("reply")
    .description("ask a finished council a question, which one call answers from its record")
    .argument("<id>")
    .argument("<text...>")
    .option(...JSON_FLAG)
    .action(async (id: string, words: string[], options: WatchOptions) =>
      (await import("./commands/talk-back.ts")).replyCommand(id, words.join(" "), options),
    );

  addWatchingCommand(program, "redo", "convene a new blind council on the same question")
    .argument("<id>")
    .option("--fact <text>", "what the first council did not know")
    .action(async (id: string, options: RedoOptions) =>
      (await import("./commands/talk-back.ts")).redoCommand(id, options),
    );

  addWatchingCommand(
    program,
    "invert",
    "run a finished council again, argued from the opposite side",
  )
    .argument("<id>")
    .action(async (id: string, options: WatchOptions) =>
      (await import("./commands/resume.ts")).invertCommand(id, options),
    );
}

/** A command that stays with a council and prints how it ends. */
function addWatchingCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .option("--yes", "go on without asking")
    .option(...JSON_FLAG);
}

/** Runs while the arguments are read, because `.env` is needed before the command runs. */
function enterFolder(folder: string): string {
  try {
    process.chdir(folder);
    return folder;
  } catch {
    throw new InvalidArgumentError("Give a folder that exists, and that you may open.");
  }
}

function language(typed: string): string {
  const tag = languageTag(typed);
  if (tag) return tag;
  throw new InvalidArgumentError(`Give ${LANGUAGE_ADVICE}.`);
}

function commaList(text: string): string[] {
  return text
    .split(",")
    .map((it) => it.trim())
    .filter(Boolean);
}

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const number = Number(text);
    if (Number.isInteger(number) && number >= least && number <= most) return number;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

function addReading(program: Command): void {
  const reading = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .option(...JSON_FLAG);
  reading("list", "list the latest councils")
    .option("--limit <n>", "how many", wholeNumber(1, 100_000), 20)
    .action(async (options: ListOptions) =>
      (await import("./commands/list.ts")).listCommand(options),
    );
  reading("show", "print a council's card and its full record")
    .argument("<id>")
    .addOption(new Option("--answers", "only each seat's whole answer").conflicts(["json", "turn"]))
    .option(
      "--turn <label>",
      "the exact prompts and replies of one turn, such as council-r2-skeptic",
    )
    .action(async (id: string, options: ShowOptions) =>
      (await import("./commands/show.ts")).showCommand(id, options),
    );
  reading("search", "find what was decided about something")
    .argument("<words...>")
    .option("--limit <n>", "how many", wholeNumber(1, 200), 5)
    .action(async (words: string[], options: ListOptions) =>
      (await import("./commands/search.ts")).searchCommand(words.join(" "), options),
    );
  reading("stats", "count councils, their cost and how they turned out")
    .option("--days <n>", "only the last so many days", wholeNumber(1, 36_500))
    .action(async (options: StatsOptions) =>
      (await import("./commands/stats.ts")).statsCommand(options),
    );
  program
    .command("export")
    .description("write a council as a folder, an HTML briefing or a decision record")
    .argument("<id>")
    .addOption(
      new Option("--format <format>", "what to write")
        .choices(["folder", "html", "adr"])
        .default("folder"),
    )
    .option("--out <path>", "where; a folder is zipped if this ends in .zip")
    .addOption(
      new Option(
        "--whole-thread",
        "put the whole thread in a briefing or a decision record",
      ).conflicts("context"),
    )
    .option("--no-context", "leave out even the passages that the models quoted")
    .action(async (id: string, options: ExportOptions) =>
      (await import("./commands/export.ts")).exportCommand(id, options),
    );
}

function addDeciding(program: Command): void {
  program
    .command("forget")
    .description("remove a council's content for good, with that of its follow-ups")
    .argument("<id>")
    .action(async (id: string) => (await import("./commands/forget.ts")).forgetCommand(id));
  program
    .command("review")
    .description("record how a decision turned out")
    .argument("<id>")
    .addOption(
      new Option("--result <result>", "how it turned out").choices(RESULTS).makeOptionMandatory(),
    )
    .addOption(
      new Option("--dissent-was-right <answer>", "where a model or a person dissented").choices(
        DISSENT_RESULTS,
      ),
    )
    .option("--note <text>", "what happened")
    .option("--by <name>", "who says so (default: your login name)")
    .option(...JSON_FLAG)
    .action(async (id: string, options: ReviewOptions) =>
      (await import("./commands/decide.ts")).reviewCommand(id, options),
    );
  program
    .command("decide")
    .description("record what was decided; without a choice, list the choices")
    .argument("<id>")
    .addOption(
      new Option("--bottom-line <number>", "one of the card's bottom lines").conflicts([
        "path",
        "notYet",
      ]),
    )
    .addOption(new Option("--path <letter>", "one of the referee's paths").conflicts("notYet"))
    .option("--other <text>", "something else")
    .option("--not-yet", "no decision yet")
    .addOption(
      new Option("--not-needed", "close the council: it needs no decision").conflicts(
        DECISION_FLAGS,
      ),
    )
    .addOption(
      new Option("--done", "the decision has been carried out").conflicts([
        ...DECISION_FLAGS,
        "notNeeded",
        "reason",
      ]),
    )
    .option("--reason <text>", "why")
    .option("--revisit <date>", 'when to look at it again: YYYY-MM-DD, or "in 3 months"')
    .option("--owner <name>", "who carries it out")
    .option("--due <date>", "by when")
    .option("--by <name>", "who decided (default: your login name)")
    .option(...JSON_FLAG)
    .action(async (id: string, options: DecideOptions) => {
      await (await import("./commands/decide.ts")).decideCommand(id, options);
    });
}

function addStances(program: Command): void {
  program
    .command("view")
    .description("put your own view on a council's record")
    .argument("<id>")
    .argument("[words]", "your view, unless you back a bottom line")
    .option("--bottom-line <n>", "back one of the card's bottom lines")
    .option("--reason <text>", "why")
    .option("--object", "mark it as an objection")
    .option("--by <name>", "whose view it is (default: your login name)")
    .option(...JSON_FLAG)
    .action(async (id: string, words: string | undefined, options: ViewOptions) =>
      (await import("./commands/stances.ts")).viewCommand(id, words, options),
    );

  program
    .command("open")
    .description("show the answers of a sealed council")
    .argument("<id>")
    .option(...JSON_FLAG)
    .action(async (id: string, options: WatchOptions) =>
      (await import("./commands/stances.ts")).openCommand(id, options),
    );
}

function addAgents(program: Command): void {
  program
    .command("mcp")
    .description(
      "serve coding agents over the Model Context Protocol, on standard input and output",
    )
    .option("--dir <folder>", "where .env and council.yaml are (default: this folder)", enterFolder)
    .option("--wait <seconds>", "how long a call waits for a council", wholeNumber(0, 3600), 45)
    .action(async (options: McpOptions) => (await import("./commands/mcp.ts")).mcpCommand(options));
  program
    .command("confirm")
    .description("start a council that an agent asked for, and that needs your yes to its cost")
    .argument("<offer>")
    .option(...JSON_FLAG)
    .action(async (offer: string, options: WatchOptions) =>
      (await import("./commands/agent-councils.ts")).confirmCommand(offer, options),
    );
  program
    .command("work", { hidden: true })
    .argument("<id>")
    .action(async (id: string) => (await import("./commands/agent-councils.ts")).workCommand(id));
}

function addSetUp(program: Command): void {
  addWatchingCommand(program, "eval", "measure your panel against one model, with paid calls")
    .option("--cases <file>", "your own cases, as JSON Lines (default: twenty model-written ones)")
    .option("--model <provider/model>", "the one model (default: that of the first seat)")
    .action(async (options: EvalOptions) =>
      (await import("./commands/eval.ts")).evalCommand(options),
    );
  program
    .command("init")
    .description("ask for keys, tokens and what to read, and write .env and council.yaml")
    .action(async () => (await import("./commands/init/init.ts")).initCommand());
  program
    .command("migrate")
    .description("copy the SQLite record into the PostgreSQL at DATABASE_URL")
    .action(async () => (await import("./commands/migrate.ts")).migrateCommand());

  program
    .command("doctor")
    .description("check the settings, servers, tokens and models, and name each fix")
    .action(async () => (await import("./commands/doctor/doctor.ts")).doctorCommand());
}
