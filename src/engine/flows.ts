import { type Phrase, phrase, t } from "../words/words.ts";

/** All that sets one flow apart from another. */
interface FlowRules {
  /** What the convening form says of the flow. */
  description: Phrase;
  defaultRounds: number;
  /** The seats answer at once. Otherwise each reads the answers before its own. */
  isBlind: boolean;
  /** The seats argue as advocates. */
  isAdversarial: boolean;
  /** The two `GROUPS` sit in place of a panel, and each confers before it answers. */
  hasGroups: boolean;
  /** A model frames the question, and a person opens each phase and may add a fact. */
  isSteered: boolean;
  phaseNames: { opening: Phrase; critique: Phrase; referee: Phrase };
}

const PARALLEL: FlowRules = {
  description: phrase("Blind answers, then critiques"),
  defaultRounds: 2,
  isBlind: true,
  isAdversarial: false,
  hasGroups: false,
  isSteered: false,
  phaseNames: {
    opening: phrase("Blind round"),
    critique: phrase("Critique"),
    referee: phrase("Referee"),
  },
};

const FLOW_RULES = {
  parallel: PARALLEL,
  debate: {
    ...PARALLEL,
    description: phrase("The same, in an adversarial tone"),
    defaultRounds: 3,
    isAdversarial: true,
  },
  sequential: {
    ...PARALLEL,
    description: phrase("Each seat reads those before it. Not blind"),
    defaultRounds: 1,
    isBlind: false,
    phaseNames: { ...PARALLEL.phaseNames, opening: phrase("In turn") },
  },
  dual: {
    ...PARALLEL,
    description: phrase("A divergent and a practical group. Takes no panel"),
    hasGroups: true,
    phaseNames: {
      opening: phrase("Arbiters"),
      critique: phrase("Bridge"),
      referee: phrase("Meta arbiter"),
    },
  },
  guided: {
    ...PARALLEL,
    description: phrase("Clarifying questions first, and you open each phase"),
    isSteered: true,
  },
} satisfies Record<string, FlowRules>;

export type Flow = keyof typeof FLOW_RULES;

export const FLOWS = Object.keys(FLOW_RULES) as Flow[];
export const DEFAULT_FLOW: Flow = "parallel";

export function flowRules(flow: Flow = DEFAULT_FLOW): FlowRules {
  return FLOW_RULES[flow];
}

export function flowName(flow: string): string {
  return t(
    "{flow, select, parallel {parallel} debate {debate} sequential {sequential} dual {dual} guided {guided} other {{flow}}}",
    { flow },
  );
}

/** The two groups of a dual council. Each holds one seat, for which its arbiter speaks. */
export const GROUPS = [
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
