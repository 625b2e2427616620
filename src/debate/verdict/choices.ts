// What people can decide on, and which of those a decision names.
import { isSameWording } from "../positions.ts";
import type { Statement } from "../statements.ts";
import type { Decision } from "../../engine/record/people.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { restoreNames } from "../../text/aliases.ts";
import type { CampWithAnswer } from "./best-answer.ts";
import type { Verdict } from "./verdict.ts";

/** A course of action that the referee names. */
export interface Path {
  letter: string;
  name: string;
  when: string;
  cites: Statement[];
}

/** What a person can decide on: a camp's bottom line, a path, or both where they are worded alike. */
export interface Choice {
  name: string;
  camp: CampWithAnswer | null;
  path: Path | null;
  cites: Statement[];
}

/** The bottom lines, then the paths that are not among them. */
export function decisionChoices(verdict: Verdict): Choice[] {
  const paths = letteredPaths(verdict);
  const bottomLines = verdict.camps.map((camp, index): Choice => {
    const { position } = camp;
    const path = verdict.map?.paths.length
      ? paths.find(({ name }) => isSameWording(name, position.bottomLine))
      : paths[index];
    return {
      name: position.bottomLine,
      camp,
      path: path ?? null,
      cites: path?.cites ?? [position],
    };
  });
  const others = paths.filter((path) => !bottomLines.some((it) => it.path === path));
  return [
    ...bottomLines,
    ...others.map((path) => ({ name: path.name, camp: null, path, cites: path.cites })),
  ];
}

/** Each course once: a path that the referee says restates a camp is offered as that camp. */
export function distinctChoices(verdict: Verdict): Choice[] {
  const choices = decisionChoices(verdict);
  const restates = ({ path }: Choice, camp: CampWithAnswer): boolean =>
    verdict.map?.paths.find(({ text }) => text === path?.name)?.camp === camp.id;
  return choices
    .flatMap((choice) => {
      const { camp } = choice;
      if (!camp) return verdict.camps.some((it) => restates(choice, it)) ? [] : choice;
      const restating = choices.find((it) => !it.camp && restates(it, camp));
      return { ...choice, path: choice.path ?? restating?.path ?? null };
    })
    .filter(({ name }, at, all) => all.findIndex((it) => isSameWording(it.name, name)) === at);
}

/** The camp or path that a decision chose. Null for "Something else" and "Not yet". */
export function findDecidedChoice({ chosen }: Decision, verdict: Verdict): Choice | null {
  if (!chosen) return null;
  const found = decisionChoices(verdict).find(({ camp, path }) =>
    "camp" in chosen ? camp?.id === chosen.camp : path?.name === chosen.path,
  );
  return found ?? null;
}

/** With no map, or no path left in it, the camps' positions are the paths. */
export function letteredPaths({ map, camps }: Verdict): Path[] {
  const paths = map?.paths.length
    ? map.paths.map(({ text, when, cites }) => ({ name: text, when, cites }))
    : camps.map(({ position }) => ({ name: position.text, when: "", cites: [position] }));
  return paths.map((path, index) => ({ ...path, letter: String.fromCharCode(65 + index) }));
}

/** A path or a bottom line is in a model's words, where people have labels. Anything else was typed. */
export function choiceText({ charter }: CouncilRecord, { kind, choice }: Decision): string {
  if (kind !== "path") return choice;
  const remarkAt = choice.endsWith(")") ? choice.indexOf(" (") : -1;
  const name = remarkAt < 0 ? choice : choice.slice(0, remarkAt);
  return restoreNames(name, charter.aliases) + choice.slice(name.length);
}
