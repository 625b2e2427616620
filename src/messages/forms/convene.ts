import { FLOWS, type Flow, DEFAULT_FLOW, flowName, flowRules } from "../../engine/flows.ts";
import { type Lens, lensName } from "../../engine/record/charter.ts";
import {
  MAX_ROUNDS,
  MAX_SEATS,
  type Options,
  TIERS,
  VERDICT_MODES,
} from "../../engine/record/options.ts";
import { capitalise } from "../../text/text.ts";
import { notice, present } from "../../view/sections.ts";
import type { Button, Field, Form, Option, View } from "../../view/view.ts";
import { inWords, t } from "../../words/words.ts";

/** Slack's limit for a text box. */
export const FORM_QUESTION_CHARACTERS = 3_000;
const PANEL_OPTIONS = 25;
/** Every seat repeats both lists, and Slack limits the size of a whole form. */
const SEAT_OPTIONS = 50;
const VALUE_CHARACTERS = 100;
const NAMED_PANEL = "panel:";
const MORE = "more";
const SEATS = Array.from({ length: MAX_SEATS }, (_, index) => index + 1);

const PANELS: Record<string, Options> = {
  vendors: { vendors: true },
  all: { panelSize: "all" },
  paste: { paste: true },
};

/** What a form can offer. */
export interface Menu {
  panels: [name: string, panel: { seats: string[] }][];
  defaults: { panel?: string; flow?: Flow; rounds?: number };
  lenses: Lens[];
  /** As `provider/model`, best first. Null while discovery is under way. */
  models: string[] | null;
  hasResearch: boolean;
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
    label: t("Question"),
    ...(hasContext && {
      hint: t("The message or its thread is read too. Leave blank to ask about it."),
    }),
    required: !hasContext,
    maxLength: FORM_QUESTION_CHARACTERS,
  };
  const opening = present([
    question,
    !frame.isDirect && sealedChoice(),
    menu.hasResearch && researchChoice(),
  ]);
  const fields = (
    needsSecondForm(values)
      ? secondFields(opening, menu, frame.maxFields)
      : [...opening, moreChoice()]
  ).map((field) => filledIn(field, values[field.name]));
  return { action, title: t("Convene a council"), submit: t("Convene"), fields };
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
  return notice(t("Nothing has started yet, and what you entered is kept."), [open]);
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
    Object.keys(values).some((name) => !["question", "sealed", "research", MORE].includes(name))
  );
}

export function asksForMore(values: Record<string, string>): boolean {
  return values[MORE] === "yes";
}

/** Options that conflict are refused later, when the charter is drawn up. */
export function readOptions(values: Record<string, string>): Options {
  const { panel = "default", rounds, research = "" } = values;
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
    ...PANELS[panel],
    ...(flow && { flow }),
    ...(rounds && { rounds: Number(rounds) }),
    ...(tier && { tier }),
    ...(verdict && { verdict }),
    ...(values.sealed === "yes" && { sealed: true }),
    ...(["yes", "no"].includes(research) && { research: research === "yes" }),
    ...(seats.length > 0 && { seats }),
  };
}

function secondFields(opening: Field[], menu: Menu, maxFields: number): Field[] {
  const options = [panelChoice(menu), ...flowChoices(menu), tierChoice(), verdictChoice()];
  const all = [...opening, ...options, ...seatChoices(menu)];
  return all.length <= maxFields ? all : options;
}

function tierChoice(): Field {
  return choice("tier", t("Tier"), [
    ...TIERS.map((tier) => ({
      value: tier,
      label: t("{tier, select, light {Light} medium {Medium} other {Heavy}}", { tier }),
    })),
    { value: "auto", label: t("Auto"), detail: t("By the question's size and stakes") },
  ]);
}

function verdictChoice(): Field {
  const options = [
    { value: "lean", label: t("Lean"), detail: t("The referee maps the debate and recommends") },
    { value: "map", label: t("Map"), detail: t("A map with no recommendation") },
    { value: "none", label: t("None"), detail: t("The whole debate, with no referee") },
  ];
  return choice("verdict", t("Verdict"), options, t("If blank: lean."));
}

function moreChoice(): Field {
  const hint = t("A second form follows, and keeps what is here.");
  return choice(MORE, t("More options"), yesOrNo(t("Choose who answers, and how")), hint);
}

function sealedChoice(): Field {
  const hint = t("The models' answers stay hidden while people give their own views.");
  return choice(
    "sealed",
    t("Ask the team first"),
    yesOrNo(t("Yes, until I open the answers")),
    hint,
  );
}

function researchChoice(): Field {
  return choice("research", t("Look things up first"), [
    { value: "auto", label: t("If the question needs it") },
    ...yesOrNo(t("Yes, look it up")),
  ]);
}

/** A menu cannot always be cleared, so it has a way back. */
function yesOrNo(label: string): Option[] {
  return [
    { value: "yes", label },
    { value: "no", label: t("No") },
  ];
}

function panelChoice({ panels, defaults }: Menu): Field {
  const usual = flowRules(defaults.flow).hasGroups
    ? t("The two groups of a dual council")
    : defaults.panel;
  const kinds = [
    {
      value: "default",
      label: t("Default"),
      detail: usual ? capitalise(usual) : t("Pragmatist, Visionary and Skeptic"),
    },
    { value: "vendors", label: t("Plain vendors"), detail: t("Models with no lens") },
    { value: "all", label: t("Every vendor"), detail: t("One seat for each vendor family") },
    {
      value: "paste",
      label: t("Paste-in"),
      detail: t("You carry each prompt to a model and paste its reply"),
    },
  ];
  const named = panels.map(([name, { seats }]) => ({
    value: NAMED_PANEL + name,
    label: capitalise(name),
    detail: seats.join(", "),
  }));
  return choice("panel", t("Panel"), [...kinds, ...named].slice(0, PANEL_OPTIONS));
}

function flowChoices({ defaults }: Menu): [flow: Field, rounds: Field] {
  const { flow = DEFAULT_FLOW } = defaults;
  const rounds = Array.from({ length: MAX_ROUNDS }, (_, index) => ({
    value: String(index + 1),
    label: t("{count, plural, one {# round} other {# rounds}}", { count: index + 1 }),
  }));
  const usualRounds = (it: Flow): number =>
    (it === flow ? defaults.rounds : undefined) ?? flowRules(it).defaultRounds;
  const usual = FLOWS.map((it) => `${flowName(it)} ${usualRounds(it)}`).join(", ");
  const flows = FLOWS.map((it) => ({
    value: it,
    label: capitalise(flowName(it)),
    detail: inWords(flowRules(it).description),
  }));
  return [
    choice("flow", t("Flow"), flows, t("If blank: {usual}.", { usual: flowName(flow) })),
    choice("rounds", t("Rounds"), rounds, t("If blank: {usual}.", { usual })),
  ];
}

function seatChoices({ lenses, models }: Menu): Field[] {
  const lensOptions = [
    { value: "plain", label: t("No lens") },
    ...lenses.map(({ id, name, simulated }) => ({
      value: id,
      label: simulated ? t("{name} (simulated)", { name }) : lensName(name),
    })),
  ].slice(0, SEAT_OPTIONS);
  const modelOptions = [
    ...TIERS.map((tier) => ({
      value: tier,
      label: t(
        "{tier, select, light {Any light model} medium {Any medium model} other {Any heavy model}}",
        { tier },
      ),
    })),
    { value: "paste", label: t("Paste-in") },
    ...(models ?? []).map((name) => ({ value: name, label: name })),
  ].slice(0, SEAT_OPTIONS);
  const lensHint = t("Seats chosen here join a named panel, or take the default panel's place.");
  const modelHint = models
    ? t("Missing a model? Run /council refresh.")
    : t("Still looking for models. Open the form again to choose one by name.");
  return SEATS.flatMap((seat) => [
    choice(
      `lens${seat}`,
      t("Seat {seat}: lens", { seat }),
      lensOptions,
      seat === 1 ? lensHint : "",
    ),
    choice(
      `model${seat}`,
      t("Seat {seat}: model", { seat }),
      modelOptions,
      seat === 1 ? modelHint : "",
    ),
  ]);
}

function choice(name: string, label: string, all: Option[], hint = ""): Field {
  // One overlong value would make the platform refuse the whole form.
  const options = all.filter(({ value }) => value.length <= VALUE_CHARACTERS);
  return { kind: "choice", name, label, hint, required: false, compact: true, options };
}
