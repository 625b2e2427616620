import type { Statement } from "../debate/statements.ts";
import type { Verdict } from "./verdict.ts";

/** A course of action that the referee names. */
export interface Path {
  letter: string;
  name: string;
  when: string;
  cites: Statement[];
}

/** Something that a follow-up can be about. */
export interface OpenDispute {
  point: string;
  sides: { view: string; assumption: string }[];
}

/** With no map, or no path left in it, the camps' positions are the paths. */
export function letteredPaths({ map, camps }: Verdict): Path[] {
  const paths = map?.paths.length
    ? map.paths.map(({ text, when, cites }) => ({ name: text, when, cites }))
    : camps.map(({ position }) => ({ name: position.text, when: "", cites: [position] }));
  return paths.map((path, index) => ({ ...path, letter: String.fromCharCode(65 + index) }));
}

/** The referee's disputes; failing those, the lines that critics disputed. */
export function openDisputes({ map, disputedClaims }: Verdict): OpenDispute[] {
  if (map?.disputes.length) {
    return map.disputes.map(({ point, sides }) => ({
      point,
      sides: sides.map(({ text, assumption }) => ({ view: text, assumption })),
    }));
  }
  return disputedClaims.map(({ claim, notes }) => ({
    point: `Is this true? ${claim.text}`,
    sides: [claim, ...notes].map(({ text }) => ({ view: text, assumption: "" })),
  }));
}
