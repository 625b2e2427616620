import { randomUUID } from "node:crypto";
import { operator } from "../../adapters/terminal/here.ts";
import { render } from "../../adapters/terminal/render.ts";
import { type Path, pathsOf } from "../council/choices.ts";
import { verdictOf } from "../council/verdict.ts";
import { UsageError } from "../errors.ts";
import { decide, InvalidField, requireVerdict, type Resolution } from "../service/decide.ts";
import { cardView } from "../views/card.ts";
import { print, withStore } from "./setup.ts";

export interface DecideOptions {
  path?: string;
  other?: string;
  notYet?: true;
  reason?: string;
  revisit?: string;
  by?: string;
}

export function decideCommand(id: string, options: DecideOptions): Promise<void> {
  return withStore(async (store) => {
    const before = await store.councils.load(id);
    requireVerdict(before);
    const { other = "", reason = "", revisit = "", by } = options;
    const choice = choiceOf(options, pathsOf(verdictOf(before)));
    const person = by ? { id: by, name: by } : operator();
    // A card in a chat is brought up to date by the bot's reconciler.
    const service = { store, advance: async (): Promise<void> => {} };
    try {
      const { record } = await decide(service, id, {
        by: person,
        source: randomUUID(),
        choice,
        other,
        reason,
        revisit,
      });
      print(render(cardView(record), process.stdout));
    } catch (error) {
      throw error instanceof InvalidField
        ? new UsageError(`--${error.field}: ${error.message}`)
        : error;
    }
  });
}

function choiceOf({ path, other, notYet }: DecideOptions, paths: Path[]): Resolution["choice"] {
  if (notYet) return "not-yet";
  if (path === undefined && other !== undefined) return "other";
  const chosen = paths.find(({ letter }) => letter === path?.trim().toUpperCase());
  if (chosen) return chosen;
  const choices = [
    ...paths.map(({ letter, name }) => `--path ${letter}      ${name}`),
    "--other TEXT  Something else",
    "--not-yet     No decision yet",
  ];
  const problem = path === undefined ? "Say what was decided" : `There is no path ${path}. Choose`;
  throw new UsageError(`${problem}:\n  ${choices.join("\n  ")}`);
}
