import { FLOWS, type Flow, DEFAULT_FLOW, flowRules } from "../../engine/flows.ts";
import type { Lens } from "../../engine/record/charter.ts";
import {
  MAX_ROUNDS,
  MAX_SEATS,
  type Options,
  TIERS,
  VERDICT_MODES,
  type VerdictMode,
} from "../../engine/record/options.ts";
import { capitalise, plural } from "../../text/text.ts";
import { notice } from "../../view/sections.ts";
import type { Button, Field, Form, Option, View } from "../../view/view.ts";
import { inWords } from "../../words/words.ts";

/** Slack's limit for a text box. */
export const FORM_QUESTION_CHARACTERS = 3_000;
const PANEL_OPTIONS = 25;
/** Every seat repeats both lists, and Slack limits the size of a whole form. */
const SEAT_OPTIONS = 50;
const VALUE_CHARACTERS = 100;
const NAMED_PANEL = "panel:";
const MORE = "more";
const SEATS = Array.from({ length: MAX_SEATS }, (_, index) => index + 1);

const PANELS: Record<string, Omit<Option, "value"> & { options: Options }> = {
  default: { label: "Default", detail: "Pragmatist, Visionary and Skeptic", options: {} },
  vendors: { label: "Plain vendors", detail: "Models with no lens", options: { vendors: true } },
  all: {
    label: "Every vendor",
    detail: "One seat for each vendor family",
    options: { panelSize: "all" },
  },
  paste: {
    label: "Paste-in",
    detail: "You carry each prompt to a model and paste its reply",
    options: { paste: true },
  },
};
const VERDICT_DETAILS: Record<VerdictMode, string> = {
  lean: "The referee maps the debate and recommends",
  map: "A map with no recommendation",
  none: "The whole debate, with no referee",
};

/** What a form can offer. */
export interface Menu {
  panels: [name: string, panel: { seats: string[] }][];
  defaults: { panel?: string; flow?: Flow; rounds?: number };
  lenses: Lens[];
  /** As `provider/model`, best first. Null while discovery is under way. */
  models: string[] | null;
}

interface Frame {
  action: string;
  /** A message or a thread will be read, so the question may be left out. */
  hasContext: boolean;
  /** There is no team to ask in a direct message. */
  isDirect: boolean;
  maxFields: number;
  /** What was typed before, by field name. */
  values: Record<string, string>;
}

export function conveneForm(menu: Menu, frame: Frame): Form {
  const { action, hasContext, values } = frame;
  const question: Field = {
    kind: "paragraph",
    name: "question",
    label: "Question",
    ...(hasContext && {
      hint: "The message or its thread is read too. Leave blank to ask about it.",
    }),
    required: !hasContext,
    maxLength: FORM_QUESTION_CHARACTERS,
  };
  const opening = [question, ...(frame.isDirect ? [] : [sealedChoice()])];
  const fields = (
    needsSecondForm(values)
      ? secondFields(opening, menu, frame.maxFields)
      : [...opening, moreChoice()]
  ).map((field) => filledIn(field, values[field.name]));
  return { action, title: "Convene a council", submit: "Convene", fields };
}

/** A choice that the menu has since lost, as a model during discovery, would be resent as a blank. */
function filledIn(field: Field, value: string | undefined): Field {
  if (field.kind === "choice" && value && !field.options.some((it) => it.value === value))
    field.options = [{ value, label: value }, ...field.options].slice(
      0,
      field.name === "panel" ? PANEL_OPTIONS : SEAT_OPTIONS,
    );
  return Object.assign(field, { value });
}

/** For where the second form cannot open by itself. */
export function moreView(open: Button): View {
  return notice("Nothing has started yet, and what you entered is kept.", [open]);
}

/** What the first form said that the second has no room to show again. */
export function carriedOver(values: Record<string, string>, second: Form): Record<string, string> {
  const shown = new Set([MORE, ...second.fields.map(({ name }) => name)]);
  return Object.fromEntries(Object.entries(values).filter(([name]) => !shown.has(name)));
}

/** Whether more options were asked for, or anything was chosen that only the second form can show. */
export function needsSecondForm(values: Record<string, string>): boolean {
  return (
    asksForMore(values) ||
    Object.keys(values).some((name) => !["question", "sealed", MORE].includes(name))
  );
}

export function asksForMore(values: Record<string, string>): boolean {
  return values[MORE] === "yes";
}

/** Options that conflict are refused later, when the charter is drawn up. */
export function readOptions(values: Record<string, string>): Options {
  const { panel = "default", rounds } = values;
  const flow = FLOWS.find((it) => it === values.flow);
  const tier = [...TIERS, "auto" as const].find((it) => it === values.tier);
  const verdict = VERDICT_MODES.find((it) => it === values.verdict);
  const seats = [
    ...(panel.startsWith(NAMED_PANEL) ? [panel.slice(NAMED_PANEL.length)] : []),
    ...SEATS.flatMap((seat) => {
      const [lens, model] = [values[`lens${seat}`], values[`model${seat}`]];
      return model ? `${lens ?? "plain"}@${model}` : (lens ?? []);
    }),
  ];
  return {
    ...PANELS[panel]?.options,
    ...(flow && { flow }),
    ...(rounds && { rounds: Number(rounds) }),
    ...(tier && { tier }),
    ...(verdict && { verdict }),
    ...(values.sealed === "yes" && { sealed: true }),
    ...(seats.length > 0 && { seats }),
  };
}

function secondFields(opening: Field[], menu: Menu, maxFields: number): Field[] {
  const tiers = worded([...TIERS, "auto"], { auto: "By the question's size and stakes" });
  const tier = choice("tier", "Tier", tiers);
  const verdict = choice(
    "verdict",
    "Verdict",
    worded(VERDICT_MODES, VERDICT_DETAILS),
    "If blank: lean.",
  );
  const options = [panelChoice(menu), ...flowChoices(menu), tier, verdict];
  const all = [...opening, ...options, ...seatChoices(menu)];
  return all.length <= maxFields ? all : options;
}

function moreChoice(): Field {
  const hint = "A second form follows, and keeps what is here.";
  return choice(MORE, "More options", yesOrNo("Choose who answers, and how"), hint);
}

function sealedChoice(): Field {
  const hint = "The models' answers stay hidden while people give their own views.";
  return choice("sealed", "Ask the team first", yesOrNo("Yes, until I open the answers"), hint);
}

/** A menu cannot always be cleared, so it has a way back. */
function yesOrNo(label: string): Option[] {
  return [
    { value: "yes", label },
    { value: "no", label: "No" },
  ];
}

function panelChoice({ panels, defaults }: Menu): Field {
  const usual = flowRules(defaults.flow).hasGroups
    ? "The two groups of a dual council"
    : defaults.panel;
  const kinds = Object.entries(PANELS).map(([value, { label, detail }]) => ({
    value,
    label,
    detail: value === "default" && usual ? capitalise(usual) : detail,
  }));
  const named = panels.map(([name, { seats }]) => ({
    value: NAMED_PANEL + name,
    label: capitalise(name),
    detail: seats.join(", "),
  }));
  return choice("panel", "Panel", [...kinds, ...named].slice(0, PANEL_OPTIONS));
}

function flowChoices({ defaults }: Menu): [flow: Field, rounds: Field] {
  const { flow = DEFAULT_FLOW } = defaults;
  const rounds = Array.from({ length: MAX_ROUNDS }, (_, index) => ({
    value: String(index + 1),
    label: plural(index + 1, "round"),
  }));
  const usualRounds = (it: Flow): number =>
    (it === flow ? defaults.rounds : undefined) ?? flowRules(it).defaultRounds;
  const hint = `If blank: ${FLOWS.map((it) => `${it} ${usualRounds(it)}`).join(", ")}.`;
  const details = Object.fromEntries(FLOWS.map((it) => [it, inWords(flowRules(it).description)]));
  return [
    choice("flow", "Flow", worded(FLOWS, details), `If blank: ${flow}.`),
    choice("rounds", "Rounds", rounds, hint),
  ];
}

function seatChoices({ lenses, models }: Menu): Field[] {
  const lensOptions = [
    { value: "plain", label: "No lens" },
    ...lenses.map(({ id, name, simulated }) => ({
      value: id,
      label: simulated ? `${name} (simulated)` : name,
    })),
  ].slice(0, SEAT_OPTIONS);
  const modelOptions = [
    ...TIERS.map((tier) => ({ value: tier, label: `Any ${tier} model` })),
    { value: "paste", label: "Paste-in" },
    ...(models ?? []).map((name) => ({ value: name, label: name })),
  ].slice(0, SEAT_OPTIONS);
  const lensHint = "Seats chosen here join a named panel, or take the default panel's place.";
  const modelHint = models
    ? "Missing a model? Run /council refresh."
    : "Still looking for models. Open the form again to choose one by name.";
  return SEATS.flatMap((seat) => [
    choice(`lens${seat}`, `Seat ${seat}: lens`, lensOptions, seat === 1 ? lensHint : ""),
    choice(`model${seat}`, `Seat ${seat}: model`, modelOptions, seat === 1 ? modelHint : ""),
  ]);
}

function worded(values: readonly string[], details: Record<string, string>): Option[] {
  return values.map((value) => ({ value, label: capitalise(value), detail: details[value] }));
}

function choice(name: string, label: string, all: Option[], hint = ""): Field {
  // One overlong value would make the platform refuse the whole form.
  const options = all.filter(({ value }) => value.length <= VALUE_CHARACTERS);
  return { kind: "choice", name, label, hint, required: false, compact: true, options };
}
