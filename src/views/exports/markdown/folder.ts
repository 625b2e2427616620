import type { Seat } from "../../../council/record/charter.ts";
import { isPasted } from "../../../council/record/model.ts";
import { modelOf } from "../../../council/record/played-by.ts";
import { attemptsOf, rulingOf, type CouncilRecord } from "../../../council/record/record.ts";
import { contextSummaryOf, framingOf } from "../../../council/record/topic.ts";
import { askedOf, rewordingOf } from "../../../council/verdict/title.ts";
import { dateOf } from "../../../text/dates.ts";
import { type Transcript, transcriptsOf } from "../../full-record/transcripts.ts";
import { SIMULATED_NOTE } from "../../presentation/caveats.ts";
import { type Exchange, exchangesOf } from "../../presentation/exchanges.ts";
import { type Presentation, presentationOf } from "../../presentation/presentation.ts";
import { readingLines } from "../../presentation/sources.ts";
import { present } from "../../sections.ts";
import { costLine, parentText, precedentText } from "../../words.ts";
import { agentName, discussionPage } from "./discussion.ts";
import {
  bullets,
  type ExportedFile,
  frontMatter,
  inline,
  page,
  quotation,
  table,
  under,
} from "./markup.ts";
import {
  caveatsOf,
  citationBlocks,
  cited,
  legend,
  NOTHING_ASKED,
  seatModelName,
  UNKNOWN,
} from "./parts.ts";
import { synthesisPage } from "./synthesis.ts";
import { votesPage } from "./votes.ts";
import { briefingPage } from "../html/briefing.ts";

/** The council.md format, and the transcripts. Paths are made of ids that code assigned. */
export function folderFiles(record: CouncilRecord): ExportedFile[] {
  const shown = presentationOf(record);
  const transcripts = transcriptsOf(record);
  const exchanges = exchangesOf(record);
  return [
    { path: "coordinator.md", text: coordinatorPage(shown) },
    { path: "context.md", text: contextPage(record) },
    ...record.charter.seats.map((seat) => ({
      path: `agents/${seat.id}.md`,
      text: agentPage(record, seat),
    })),
    { path: "discussion.md", text: discussionPage(shown) },
    { path: "votes.md", text: votesPage(shown) },
    { path: "synthesizer.md", text: synthesisPage(shown) },
    { path: "summary.html", text: briefingPage(record) },
    { path: "who-saw-what.md", text: whoSawWhatPage(record, transcripts) },
    ...(exchanges.length > 0
      ? [{ path: "questions.md", text: questionsPage(shown, exchanges) }]
      : []),
    ...transcripts.flatMap(transcriptFiles),
  ];
}

function coordinatorPage(shown: Presentation): string {
  const { record } = shown;
  const { id, flow, rounds, verdict, parent, precedent, remarks } = record.charter;
  const framing = framingOf(record);
  const mapped = rulingOf(record);
  const refereed = modelOf(record, null);
  const named = mapped && attemptsOf(record, mapped.step).at(-1)?.result?.answeredBy;
  const refereeName = isPasted(refereed) ? (named ?? UNKNOWN) : refereed.id;
  return page([
    `# Council ${inline(id)}`,
    "An export in the council.md file format. The stored record is the source of truth.",
    bullets(
      present([
        `Convened on ${dateOf(record.convenedAt)}`,
        `Flow: ${flow}; rounds: at most ${rounds}; verdict: ${verdict}`,
        verdict !== "none" && `Referee: ${refereeName} (${refereed.family})`,
        parent && parentText(parent),
        precedent && precedentText(precedent),
        ...readingLines(record, Infinity),
        ...remarks,
        costLine(record),
      ]),
    ),
    "## Framing",
    ...(framing
      ? [
          "A model reworded the question in context.md, and the seats were given this:",
          quotation(rewordingOf(record) || askedOf(record).question || shown.title),
          ...under("It also asked:", framing.asks.map(quotation)),
        ]
      : ["No model has reworded the question in context.md."]),
    "## Limits",
    bullets(caveatsOf(shown)),
  ]);
}

function contextPage(record: CouncilRecord): string {
  const { question, context } = askedOf(record);
  const summary = contextSummaryOf(record);
  return page([
    "## Question",
    question ? quotation(question) : NOTHING_ASKED,
    ...under("## Context", [context.trim() && quotation(context)], "None was given."),
    ...under("## Summary, which the seats read instead", [summary && quotation(summary)]),
    ...under(
      "## Added by the team",
      record.endedPauses.map(({ fact }) => fact && quotation(fact)),
    ),
    ...under("## People", [legend(record)]),
  ]);
}

function agentPage(record: CouncilRecord, seat: Seat): string {
  const { lens } = seat;
  const model = modelOf(record, seat);
  return page([
    frontMatter({
      name: agentName(seat),
      role: lens ? agentName({ ...seat, name: lens.name }) : UNKNOWN,
      model: seatModelName(record, seat),
    }),
    `# ${inline(agentName(seat))}`,
    isPasted(model)
      ? "This seat's replies were pasted in. Neither its model nor its blindness is verified."
      : inline(`Played by ${model.id} through ${model.provider}.`),
    lens?.simulated && SIMULATED_NOTE,
    ...under("## Lens", [lens && quotation(lens.text)], "None: the model gave its own view."),
  ]);
}

function questionsPage(shown: Presentation, exchanges: Exchange[]): string {
  return page([
    "# Questions",
    "What people asked after the card. No answer changed the verdict.",
    ...exchanges.flatMap(({ question, answeredBy, response, failure }) => [
      `## ${inline(question.by.name)} asked`,
      quotation(question.text),
      `${inline(answeredBy)}:`,
      response ? quotation(response.text) : inline(failure ?? "(being answered)"),
      ...(response?.cites ?? []).map((it) => cited(shown, it)),
      ...(response?.citations ?? []).flatMap(citationBlocks),
    ]),
  ]);
}

function whoSawWhatPage(record: CouncilRecord, transcripts: Transcript[]): string {
  const { precedent } = record.charter;
  return page([
    "# Who saw what",
    "The turns that each prompt contained, in the order shown, besides the question and the context.",
    table(
      ["Turn", "Who", "Saw"],
      transcripts.map(({ label, who, saw }) => [label, who, saw.join(", ") || "no other turn"]),
    ),
    precedent && inline(`${precedentText(precedent)}.`),
    "## Attempts",
    "Once the first round has closed, `prompts/` holds each attempt's exact prompt and raw reply.",
    table(
      ["Turn", "Attempt", "Purpose", "Model", "Ending"],
      transcripts.flatMap(({ label, attempts }) =>
        attempts.map(({ number, purpose, model, ending }) => [
          label,
          `${number}`,
          purpose,
          model.id,
          ending,
        ]),
      ),
    ),
  ]);
}

/** As .txt, because a prompt or a raw reply cannot be escaped and stay exact. */
function transcriptFiles({ label, attempts }: Transcript): ExportedFile[] {
  return attempts.flatMap(({ number, prompt, reply }) =>
    present([
      prompt && { path: `prompts/${label}.${number}.prompt.txt`, text: prompt },
      reply && { path: `prompts/${label}.${number}.reply.txt`, text: reply },
    ]),
  );
}
