import { decisionInForce } from "../../../council/record/decisions.ts";
import { type CouncilRecord, linkTo } from "../../../council/record/record.ts";
import { choicesOf } from "../../../council/verdict/choices.ts";
import { askedOf, rewordingOf, titleOf } from "../../../council/verdict/title.ts";
import { dateOf } from "../../../text/dates.ts";
import { type Presentation, presentationOf } from "../../presentation/presentation.ts";
import { readingLines } from "../../presentation/sources.ts";
import { present } from "../../sections.ts";
import { costLine, parentText } from "../../words.ts";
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
import { caveatsOf, gapsOf, legend, NOTHING_ASKED, stanceBlocks } from "./parts.ts";
import {
  adviceBlocks,
  agreementBlocks,
  campBlocks,
  disputeBlocks,
  pathBlocks,
  refereePoints,
} from "./points.ts";
import { historyOf } from "./synthesis.ts";

/** A decision record in MADR form. */
export function adrMarkdown(record: CouncilRecord): string {
  const shown = presentationOf(record);
  const { verdict, wording } = shown;
  const { question, context } = askedOf(record);
  const decision = decisionInForce(record);
  const rewording = rewordingOf(record);
  const options = choicesOf(verdict).map(
    ({ name, path }) => `${path ? `Option ${path.letter}` : "Bottom line"}: ${name}`,
  );
  return page([
    frontMatter({
      status: decision ? "accepted" : "proposed",
      date: dateOf(record.decisions.at(-1)?.at ?? record.convenedAt),
      ...(decision && { "decision-makers": decision.by.name }),
      ...(verdict.camps.length > 0 && {
        consulted: `Models: ${wording.credits(verdict.camps.flatMap(({ seats }) => seats))}`,
      }),
    }),
    `# ${inline(titleOf(record))}`,
    "## Context and Problem Statement",
    question ? quotation(question) : NOTHING_ASKED,
    ...under("The seats were asked it in a model's words:", [rewording && quotation(rewording)]),
    ...under("The context:", [context.trim() && quotation(context)]),
    ...under(
      "Added by the team:",
      record.endedPauses.map(({ fact }) => fact && quotation(fact)),
    ),
    legend(record),
    ...under("## Decision Drivers", [
      field("What it turns on, in the referee's words", verdict.map?.crux),
      ...agreementBlocks(shown, "###"),
    ]),
    ...under("## Considered Options", [bullets(options)], "None recorded."),
    "## Decision Outcome",
    ...outcomeBlocks(shown),
    ...under("## Pros and Cons of the Options", pathBlocks(shown, "###")),
    ...under("## Positions and Dissent", [
      ...campBlocks(shown, "###"),
      ...disputeBlocks(shown, "###"),
    ]),
    ...under("## People's Views", stanceBlocks(record)),
    "## More Information",
    ...under("### Advice", adviceBlocks(shown)),
    ...under("### Open Questions", refereePoints(shown, "The referee asks", verdict.map?.unknowns)),
    "### Sources",
    ...sourceBlocks(record),
    "### Limits",
    bullets([...gapsOf(shown), ...caveatsOf(shown)]),
  ]);
}

function outcomeBlocks(shown: Presentation): Block[] {
  const { record, verdict } = shown;
  const decision = decisionInForce(record);
  const revisitOn = record.decisions.at(-1)?.revisitOn;
  return [
    decision ? `Chosen option: ${inline(decision.choice)}` : "No decision has been made.",
    field("Because", decision?.reason),
    field("Owner", decision?.owner?.name),
    field("Due", decision?.dueOn),
    historyOf(record),
    ...under(
      "### Consequences",
      refereePoints(shown, "A risk that the referee named before any decision", verdict.map?.risks),
    ),
    ...under("### Confirmation", [revisitOn && `To be revisited on ${inline(revisitOn)}.`]),
  ];
}

function sourceBlocks(record: CouncilRecord): Block[] {
  const { id, remarks, parent } = record.charter;
  const card = linkTo(record, "card");
  return [
    bullets(
      present([
        `Council ${id}, convened on ${dateOf(record.convenedAt)}: ${costLine(record)}`,
        parent && parentText(parent),
        ...readingLines(record, Infinity),
        ...remarks,
      ]),
    ),
    card && `[The card in its thread](<${card}>)`,
    `Each quotation carries its statement's id. \`council show ${id}\` prints the whole debate.`,
  ];
}
