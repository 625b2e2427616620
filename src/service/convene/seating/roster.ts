import type { Config } from "../../../config/config.ts";
import { findLens, toLensId, PLAIN } from "../../../config/lenses.ts";
import { splitSeat, type NamedPanel } from "../../../config/panels.ts";
import { GROUPS, flowRules } from "../../../engine/flows.ts";
import type { Lens } from "../../../engine/record/charter.ts";
import { MAX_SEATS, MIN_SEATS, type Options } from "../../../engine/record/options.ts";
import { Refusal } from "../../../lib/errors.ts";
import { quotedName } from "./names.ts";
import { phrase, type Phrase, t } from "../../../words/words.ts";

/** In the order in which they fill a council. */
const ROLES = [
  "pragmatist",
  "visionary",
  "skeptic",
  "user-advocate",
  "operator",
  "strategist",
  "risk-analyst",
  "builder",
  "challenger",
  "critic",
];
const USUAL_SEATS = 3;

/** A seat before it has a model. */
export interface RosterEntry {
  lens: Lens | null;
  /** As it was written. */
  casting: string | null;
}

export interface Roster {
  parts: RosterEntry[];
  remarks: Phrase[];
  context: string;
}

type Library = Pick<Config, "lenses" | "panels">;

/** Which lenses sit. `families` is null when people paste, from as many vendors as they like. */
export function drawRoster(library: Library, options: Options, families: number | null): Roster {
  if (flowRules(options.flow).hasGroups)
    return { parts: groups(options), remarks: [], context: "" };

  const { named, panels } = readEntries(library, options.seats ?? []);
  const isPlain =
    named.length > 0
      ? named.every(({ lens }) => lens === null)
      : options.vendors === true && (families ?? MIN_SEATS) >= MIN_SEATS;
  const usual = isPlain ? clamp(families ?? USUAL_SEATS, USUAL_SEATS) : USUAL_SEATS;
  const size = choosePanelSize(options.panelSize, named.length, usual, families);

  const unseated = ROLES.flatMap((id) => library.lenses.get(id) ?? []).filter((role) =>
    named.every(({ lens }) => lens !== role),
  );
  const added = unseated
    .slice(0, size - named.length)
    .map((lens) => ({ lens: isPlain ? null : lens, casting: null }));
  const parts = [...named, ...added];
  const wantsFamilies = isPlain || options.vendors === true || options.panelSize !== undefined;
  const isChosen = parts.every(({ casting }) => casting === null);
  return {
    parts,
    remarks: wantsFamilies && isChosen && families ? familyRemarks(families, size, options) : [],
    context: panels.flatMap(({ context }) => context || []).join("\n\n"),
  };
}

function readEntries(
  library: Library,
  entries: string[],
): { named: RosterEntry[]; panels: NamedPanel[] } {
  const read = entries
    .filter((entry) => entry.trim() !== "")
    .map((entry) => {
      const { name, casting } = splitSeat(entry);
      const panel = library.panels.get(toLensId(name));
      const parts = (panel?.seats ?? [name]).map((seat) => readPart(library, seat, casting));
      return { panel, parts };
    });

  // Panels overlap, and a lens named beside its panel recasts that seat. Neither doubles it.
  const alone = read.flatMap(({ panel, parts }) => (panel ? [] : parts));
  const seated = new Set(alone.map(({ lens }) => lens));
  const named = read.flatMap(({ panel, parts }) => {
    if (!panel) return parts;
    const fresh = parts.filter(({ lens }) => lens === null || !seated.has(lens));
    for (const { lens } of fresh) seated.add(lens);
    return fresh;
  });
  return { named, panels: [...new Set(read.flatMap(({ panel }) => panel ?? []))] };
}

function readPart({ lenses, panels }: Library, entry: string, recast: string | null): RosterEntry {
  const { name, casting } = splitSeat(entry);
  const lens = toLensId(name) === PLAIN ? null : findLens(lenses, name);
  if (lens !== undefined) return { lens, casting: recast ?? casting };
  throw new Refusal(
    t(
      "There is no lens or panel {name}. The lenses are {lenses}. The panels are {panels}. For a seat with no lens, ask for plain.",
      {
        name: quotedName(name),
        lenses: [...lenses.keys()].join(", "),
        panels: [...panels.keys()].join(", "),
      },
    ),
  );
}

function choosePanelSize(
  asked: Options["panelSize"],
  named: number,
  usual: number,
  families: number | null,
): number {
  const size = typeof asked === "number" ? asked : named;
  const isTooSmall = typeof asked === "number" && asked < MIN_SEATS;
  if (!Number.isInteger(size) || isTooSmall || size > MAX_SEATS) {
    throw new Refusal(
      t("A council has {least} to {most} seats, and this asks for {size}.", {
        least: MIN_SEATS,
        most: MAX_SEATS,
        size,
      }),
    );
  }
  if (named > size) {
    throw new Refusal(
      t(
        "This names {named} seats and asks for a council of {size}. Name fewer, or leave the size out.",
        { named, size },
      ),
    );
  }
  if (asked === "all") return Math.max(named, clamp(families ?? usual, MAX_SEATS));
  return size >= MIN_SEATS ? size : usual;
}

function clamp(seats: number, most: number): number {
  return Math.max(MIN_SEATS, Math.min(seats, most));
}

function familyRemarks(families: number, size: number, { panelSize }: Options): Phrase[] {
  if (families < size)
    return [
      phrase(
        "Only {families, plural, one {# vendor family is} other {# vendor families are}} available",
        { families },
      ),
    ];
  if (panelSize !== "all" || families === size) return [];
  return [
    phrase("{size} of {families} vendor families are seated, the most that fit", {
      size,
      families,
    }),
  ];
}

function groups({ seats = [], panelSize }: Options): RosterEntry[] {
  const asked = seats.filter((entry) => entry.trim() !== "").map(splitSeat);
  const castings = new Map(asked.map(({ name, casting }) => [toLensId(name), casting]));
  const known = GROUPS.filter(({ id }) => castings.has(id));
  if (panelSize !== undefined || known.length < asked.length) {
    throw new Refusal(
      t(
        "A dual council always has two groups, divergent and practical, so it takes no lenses, panel or size. You can choose who plays each, as in divergent@heavy or practical@paste, or ask for another flow.",
      ),
    );
  }
  return GROUPS.map((lens) => ({ lens, casting: castings.get(lens.id) ?? null }));
}
