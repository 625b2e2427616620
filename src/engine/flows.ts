import type { Lens } from "./record/charter.ts";

/** The two groups of a dual council. Each holds one seat, for which its arbiter speaks. */
export const GROUPS: Lens[] = [
  {
    id: "divergent",
    name: "Divergent group",
    text: "You question how the problem is framed, and look for options that the team has not thought of. You would rather find one better idea than polish the obvious one.",
  },
  {
    id: "practical",
    name: "Practical group",
    text: "You look for what this team can do with the people, time and money that it has. You prefer proven means, and steps that can be undone.",
  },
];
