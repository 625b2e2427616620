import { pathsOf } from "../../../council/verdict/paths.ts";
import { type CouncilRecord, linkTo } from "../../../council/record/record.ts";
import { clip, oneLine } from "../../../text/text.ts";
import { present } from "../../sections.ts";
import { dateOf } from "../../dates.ts";
import { parentText, costLine } from "../../words.ts";
import {
  caveatsOf,
  type Dossier,
  dossierOf,
  gapsOf,
  legend,
  standingDecision,
} from "../../presentation/presentation.ts";
import {
  type Block,
  bullets,
  field,
  frontMatter,
  inline,
  page,
  quotation,
  under,
} from "./markup.ts";
import {
  adviceBlocks,
  agreementBlocks,
  campBlocks,
  disputeBlocks,
  pathBlocks,
  refereePoints,
} from "./points.ts";
import { historyOf } from "./synthesis.ts";

const TITLE_CHARACTERS = 120;

/** A decision record in MADR form. */
export function adrMarkdown(record: CouncilRecord): string {
  const dossier = dossierOf(record);
  const { verdict, wording } = dossier;
  const { question, context } = record.charter;
  const decision = standingDecision(record);
  const framing = record.turns.find((turn) => turn.kind === "framing");
  const options = pathsOf(verdict).map(({ letter, name }) => `Option ${letter}: ${name}`);
  return page([
    frontMatter({
      status: decision ? "accepted" : "proposed",
      date: dateOf(record.decisions.at(-1)?.at ?? record.convenedAt),
      ...(decision && { "decision-makers": decision.by.name }),
      ...(verdict.camps.length > 0 && {
        consulted: `Models: ${wording.credits(verdict.camps.flatMap(({ seats }) => seats))}`,
      }),
    }),
    `# ${inline(clip(oneLine(question), TITLE_CHARACTERS))}`,
    "## Context and Problem Statement",
    quotation(question),
    ...under("The seats were asked it in a model's words:", [
      framing && quotation(framing.question),
    ]),
    ...under("The context:", [context.trim() && quotation(context)]),
    ...under(
      "Added by the team:",
      record.openedGates.map(({ fact }) => fact && quotation(fact)),
    ),
    legend(record),
    ...under("## Decision Drivers", [
      field("What it turns on, in the referee's words", verdict.map?.crux),
      ...agreementBlocks(dossier, "###"),
    ]),
    ...under("## Considered Options", [bullets(options)], "None recorded."),
    "## Decision Outcome",
    ...outcomeBlocks(dossier),
    ...under("## Pros and Cons of the Options", pathBlocks(dossier, "###")),
    ...under("## Positions and Dissent", [
      ...campBlocks(dossier, "###"),
      ...disputeBlocks(dossier, "###"),
    ]),
    "## More Information",
    ...under("### Advice", adviceBlocks(dossier)),
    ...under(
      "### Open Questions",
      refereePoints(dossier, "The referee asks", verdict.map?.unknowns),
    ),
    "### Sources",
    ...sourceBlocks(record),
    "### Limits",
    bullets([...gapsOf(dossier), ...caveatsOf(dossier)]),
  ]);
}

function outcomeBlocks(dossier: Dossier): Block[] {
  const { record, verdict } = dossier;
  const decision = standingDecision(record);
  const revisitOn = record.decisions.at(-1)?.revisitOn;
  return [
    decision ? `Chosen option: ${inline(decision.choice)}` : "No decision has been made.",
    field("Because", decision?.reason),
    historyOf(record),
    ...under(
      "### Consequences",
      refereePoints(
        dossier,
        "A risk that the referee named before any decision",
        verdict.map?.risks,
      ),
    ),
    ...under("### Confirmation", [revisitOn && `To be revisited on ${inline(revisitOn)}.`]),
  ];
}

function sourceBlocks(record: CouncilRecord): Block[] {
  const { id, sources, parent } = record.charter;
  const card = linkTo(record, "card");
  return [
    bullets(
      present([
        `Council ${id}, convened on ${dateOf(record.convenedAt)}: ${costLine(record)}`,
        parent && parentText(parent),
        ...sources,
      ]),
    ),
    card && `[The card in its thread](<${card}>)`,
    `Each quotation carries its statement's id. \`council show ${id}\` prints the whole debate.`,
  ];
}
