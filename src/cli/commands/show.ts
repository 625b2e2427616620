import { commandActor } from "../../../adapters/terminal/identity.ts";
import { inert, renderChapters } from "../../../adapters/terminal/render.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { UsageError } from "../../lib/errors.ts";
import { readCouncil } from "../../service/actions/read.ts";
import { requireVerdict } from "../../service/change.ts";
import { councilJson } from "../../exports/json.ts";
import { JSON_VERSION } from "../../exports/json-version.ts";
import { recordChapters } from "../../report/full-record/chapters.ts";
import {
  type AttemptTranscript,
  type Transcript,
  turnLabel,
  turnTranscripts,
} from "../../report/full-record/transcripts.ts";
import { answersView } from "../../messages/all-answers.ts";
import { unclearedText } from "../../messages/backlog.ts";
import { currentView } from "../../messages/posts.ts";
import { print, printJson, remark } from "../output.ts";
import { withStore } from "../with-store.ts";
import { printCouncilView } from "../council-view.ts";

export interface ShowOptions {
  answers?: true;
  json?: true;
  turn?: string;
}

const WITHHELD = "(Withheld until the blind round closes.)";

export function showCommand(id: string, { answers, json, turn }: ShowOptions): Promise<void> {
  return withStore(async (service) => {
    const record = await readCouncil(service, commandActor(), id);
    if (turn) return showTurn(transcriptFor(record, turn), json);
    const left = record.forgotten && unclearedText(record, Date.now());
    if (left) remark(left);
    if (json) return printJson(councilJson(record));
    if (answers && !record.forgotten) {
      requireVerdict(record);
      return printCouncilView(record, () => answersView(record));
    }
    printCouncilView(record, () => currentView(record));
    if (!record.forgotten) print(renderChapters(recordChapters(record), process.stdout));
  });
}

function transcriptFor(record: CouncilRecord, typed: string): Transcript {
  const transcripts = turnTranscripts(record);
  const wanted = typed.trim().toLowerCase();
  const transcript = transcripts.find(
    ({ label }) => label === wanted || label === turnLabel(wanted),
  );
  if (transcript) return transcript;
  const labels = transcripts.map(({ label }) => label).join(", ");
  throw new UsageError(
    `This council has no turn ${typed}. ${labels ? `It has ${labels}.` : "None has been asked for yet."}`,
  );
}

/** JSON has every byte. A terminal gets the text without its control characters. */
function showTurn({ label, saw, attempts }: Transcript, asJson = false): void {
  const modelPath = ({ model }: AttemptTranscript): string => `${model.provider}/${model.id}`;
  if (asJson) {
    const all = attempts.map((it) => ({
      number: it.number,
      purpose: it.purpose,
      model: modelPath(it),
      ending: it.ending,
      prompt: it.prompt,
      reply: it.reply,
    }));
    return printJson({ version: JSON_VERSION, label, saw, attempts: all });
  }
  for (const attempt of attempts) {
    const { number, purpose, ending, prompt, reply } = attempt;
    print(
      inert(`── ${label}, attempt ${number} (${purpose}) to ${modelPath(attempt)}: ${ending} ──\n`),
    );
    print(inert(`${prompt ?? WITHHELD}\n\n── Reply ──\n\n${reply ?? WITHHELD}\n`));
  }
}
