import { randomUUID } from "node:crypto";
import { commandActor, personNamed } from "../../../adapters/terminal/identity.ts";
import type { OutcomeReview } from "../../engine/record/people.ts";
import { hasAccount, type Person } from "../../engine/record/place.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { decisionChoices, letteredPaths } from "../../debate/verdict/choices.ts";
import { computeVerdict } from "../../debate/verdict/verdict.ts";
import { InvalidField, UsageError } from "../../lib/errors.ts";
import { decide, type DecisionInput, reviewOutcome } from "../../service/actions/decide.ts";
import { closeCouncil, markDone } from "../../service/actions/finish.ts";
import { requireVerdict } from "../../service/change.ts";
import { readCouncil } from "../../service/actions/read.ts";
import { oneLine, printable } from "../../text/text.ts";
import { currentView } from "../../messages/posts.ts";
import { councilJson } from "../../exports/json.ts";
import { hasDissent } from "../../messages/forms/review.ts";
import { revisitView } from "../../messages/revisit.ts";
import { councilWording } from "../../report/wording.ts";
import { printJson, remark } from "../output.ts";
import { reopenedTexts } from "../../messages/decision-posts.ts";
import { withStore } from "../with-store.ts";
import { printCouncilView } from "../council-view.ts";

export interface DecideOptions {
  bottomLine?: string;
  path?: string;
  other?: string;
  notYet?: true;
  notNeeded?: true;
  done?: true;
  reason?: string;
  revisit?: string;
  owner?: string;
  due?: string;
  by?: string;
  json?: true;
}

export interface ReviewOptions {
  result: OutcomeReview["result"];
  dissentWasRight?: OutcomeReview["dissentWasRight"];
  note?: string;
  by?: string;
  json?: true;
}

export function reviewCommand(
  id: string,
  { result, dissentWasRight, note = "", by, json }: ReviewOptions,
): Promise<void> {
  return withStore(async (service) => {
    const actor = commandActor(by);
    const before = await readCouncil(service, actor, id);
    if (dissentWasRight && !hasDissent(before))
      throw new UsageError(`Nobody dissented in council ${id}. Leave out --dissent-was-right.`);
    const decision = before.decisions.length - 1;
    const record = await reviewOutcome(service, actor, id, {
      decision,
      result,
      dissentWasRight,
      note,
      idempotencyKey: randomUUID(),
    });
    if (json) printJson(councilJson(record));
    else printCouncilView(record, () => revisitView(record, decision));
  });
}

export function decideCommand(id: string, options: DecideOptions): Promise<void> {
  return withStore(async (service) => {
    const actor = commandActor(options.by);
    const before = await readCouncil(service, actor, id);
    requireVerdict(before);
    const show = (record: CouncilRecord): void =>
      options.json
        ? printJson(councilJson(record))
        : printCouncilView(record, () => currentView(record));
    if (options.done) return show(await markDone(service, actor, id, before.decisions.length - 1));
    if (options.notNeeded) return show(await closeCouncil(service, actor, id, options.reason));
    const { other = "", reason = "", revisit, due } = options;
    const owner = oneLine(printable(options.owner ?? ""));
    const choice = readChoice(options, before);
    try {
      const { record } = await decide(service, actor, id, {
        idempotencyKey: randomUUID(),
        choice,
        other,
        reason,
        revisit,
        ...(options.owner !== undefined && { owner: owner ? ownerNamed(before, owner) : null }),
        due,
      });
      show(record);
      for (const text of reopenedTexts(record)) remark(text);
    } catch (error) {
      throw error instanceof InvalidField
        ? new UsageError(`--${error.field}: ${error.message}`)
        : error;
    }
  });
}

/** Only someone with an account can be pinged, so the name is looked for among the council's people. */
function ownerNamed({ charter, decisions, stances }: CouncilRecord, typed: string): Person {
  if (!charter.needsPosts) return personNamed(typed);
  const people = [
    charter.asker,
    ...charter.aliases.flatMap(({ id, name, fullName }) => (id ? { id, name, fullName } : [])),
    ...stances.map(({ by }) => by),
    ...decisions.flatMap(({ by, owner }) => (owner ? [by, owner] : by)),
  ];
  const wanted = typed.replace(/^@/, "").toLowerCase();
  const matches = people
    .filter(hasAccount)
    .filter(({ id, name, fullName }) =>
      [id, name, fullName].some((it) => it?.toLowerCase() === wanted),
    );
  const [first] = matches;
  if (first && matches.every(({ id }) => id === first.id)) return first;
  remark(
    `"${typed}" does not name one person in this council's thread, so nobody is pinged. To ping them, press "Owner and due date" there.`,
  );
  return personNamed(typed);
}

function readChoice(
  { bottomLine, path, other, notYet }: DecideOptions,
  record: CouncilRecord,
): DecisionInput["choice"] {
  if (notYet) return "not-yet";
  const typed = bottomLine === undefined ? path && `path ${path}` : `bottom line ${bottomLine}`;
  if (typed === undefined && other !== undefined) return "other";
  const choices = decisionChoices(computeVerdict(record));
  const bottomLines = choices.filter(({ camp }) => camp);
  const chosen =
    bottomLine === undefined
      ? choices.find((it) => it.path && it.path.letter === path?.trim().toUpperCase())
      : bottomLines[Number(bottomLine) - 1];
  if (chosen) return chosen;

  const { sayWhole } = councilWording(record);
  const row = (flag: string, text: string): string => `  ${flag.padEnd(17)}${sayWhole(text)}`;
  const rows = [
    ...bottomLines.map(({ name }, index) => row(`--bottom-line ${index + 1}`, name)),
    ...letteredPaths(computeVerdict(record)).map(({ letter, name, when }) =>
      row(`--path ${letter}`, when ? `${name} (${when})` : name),
    ),
    row("--other TEXT", "Something else"),
    row("--not-yet", "No decision yet"),
    row("--not-needed", "No decision needed"),
  ];
  const problem = typed ? `There is no ${typed}. Choose` : "Say what was decided";
  throw new UsageError([`${problem}:`, ...rows].join("\n"));
}
