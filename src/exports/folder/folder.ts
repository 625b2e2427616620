import type { Seat } from "../../engine/record/charter.ts";
import { isPasted } from "../../engine/record/model.ts";
import {
  type CouncilRecord,
  latestRuling,
  playedBy,
  stepAttempts,
} from "../../engine/record/record.ts";
import { findFraming } from "../../engine/record/topic.ts";
import { rewordedQuestion, topicAsAsked } from "../../debate/verdict/title.ts";
import { isoDate } from "../../text/dates.ts";
import {
  precedentNote,
  type Transcript,
  turnTranscripts,
} from "../../report/full-record/transcripts.ts";
import { simulatedNote } from "../../report/presentation/caveats.ts";
import { readingLines } from "../../report/presentation/sources.ts";
import { blocksMarkdown } from "../../report/render/markdown.ts";
import { buildReport, type Report } from "../../report/document/report.ts";
import { present } from "../../view/sections.ts";
import { costLine, parentText } from "../../report/wording.ts";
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
} from "../../report/render/markup.ts";
import { exportCaveats, seatModelName, UNKNOWN } from "./parts.ts";
import { synthesisPage } from "./synthesis.ts";
import { votesPage } from "./votes.ts";
import { briefingPage } from "../briefing.ts";
import { inEnglish, inWords } from "../../words/words.ts";

/** The council.md format, and the transcripts. Paths are made of ids that code assigned. */
export function folderFiles(record: CouncilRecord): ExportedFile[] {
  return inEnglish(() => formatFiles(record));
}

function formatFiles(record: CouncilRecord): ExportedFile[] {
  const report = buildReport(record);
  const transcripts = turnTranscripts(record);
  return [
    { path: "coordinator.md", text: coordinatorPage(report) },
    { path: "context.md", text: contextPage(report) },
    ...record.charter.seats.map((seat) => ({
      path: `agents/${seat.id}.md`,
      text: agentPage(record, seat),
    })),
    { path: "discussion.md", text: discussionPage(report) },
    { path: "votes.md", text: votesPage(report.shown) },
    { path: "synthesizer.md", text: synthesisPage(report) },
    { path: "summary.html", text: briefingPage(record, "whole") },
    { path: "who-saw-what.md", text: whoSawWhatPage(record, transcripts) },
    ...(report.exchanges.length > 0 ? [{ path: "questions.md", text: questionsPage(report) }] : []),
    ...transcripts.flatMap(transcriptFiles),
  ];
}

function coordinatorPage(report: Report): string {
  const { record, title } = report.shown;
  const { id, flow, rounds, verdict, parent, remarks } = record.charter;
  const framing = findFraming(record);
  const mapped = latestRuling(record);
  const refereed = playedBy(record, null);
  const named = mapped && stepAttempts(record, mapped.step).at(-1)?.result?.answeredBy;
  const refereeName = isPasted(refereed) ? (named ?? UNKNOWN) : refereed.id;
  return page([
    `# Council ${inline(id)}`,
    "An export in the council.md file format. The stored record is the source of truth.",
    bullets(
      present([
        `Convened on ${isoDate(record.convenedAt)}`,
        `Flow: ${flow}; rounds: at most ${rounds}; verdict: ${verdict}`,
        verdict !== "none" && `Referee: ${refereeName} (${refereed.family})`,
        parent && parentText(parent),
        ...readingLines(record, Infinity),
        ...remarks.map(inWords),
        costLine(record),
      ]),
    ),
    "## Framing",
    ...(framing
      ? [
          "A model reworded the question in context.md, and the seats were given this:",
          quotation(rewordedQuestion(record) || topicAsAsked(record).question || title),
          ...under("It also asked:", framing.asks.map(quotation)),
        ]
      : ["No model has reworded the question in context.md."]),
    "## Limits",
    bullets(exportCaveats(report)),
  ]);
}

function contextPage({ question, context, lookUps, legend }: Report): string {
  return page([
    ...under("## Question", blocksMarkdown(question, 3)),
    ...under("## Context", blocksMarkdown(context, 3), "None was given."),
    ...under("## Look-ups", blocksMarkdown(lookUps, 3)),
    ...under("## People", blocksMarkdown(legend, 3)),
  ]);
}

function agentPage(record: CouncilRecord, seat: Seat): string {
  const { lens } = seat;
  const model = playedBy(record, seat);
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
    lens?.simulated && simulatedNote(),
    ...under("## Lens", [lens && quotation(lens.text)], "None: the model gave its own view."),
  ]);
}

function questionsPage({ exchanges }: Report): string {
  return page([
    "# Questions",
    "What people asked after the card. No answer changed the verdict.",
    ...blocksMarkdown(exchanges, 2),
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
    precedent && inline(precedentNote(precedent)),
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
