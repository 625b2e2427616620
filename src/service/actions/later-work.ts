// Paid work after the card: a question, or another try of the referee.
import { configFor } from "../../config/channels.ts";
import { questionAllowance, refereeRetryAllowance } from "../../engine/ceiling.ts";
import { QUESTION_KEY, questionStep, questionSteps } from "../../engine/later-work.ts";
import { debateIn } from "../../debate/debate.ts";
import type { Step } from "../../engine/phases.ts";
import { councilStatus } from "../../engine/steps.ts";
import { taskForStep } from "../../debate/tasks.ts";
import type { LaterWork } from "../../engine/record/people.ts";
import { isPasted } from "../../engine/record/model.ts";
import type { Person } from "../../engine/record/place.ts";
import type { CouncilRecord, Event } from "../../engine/record/record.ts";
import { computeVerdict } from "../../debate/verdict/verdict.ts";
import { Refusal } from "../../lib/errors.ts";
import { councilFor } from "../access.ts";
import type { Actor, Service } from "../service.ts";
import { change, requireVerdict } from "../change.ts";
import { requireAllowedModels } from "../convene/allowed-providers.ts";
import { reserveLaterWork } from "../convene/budget.ts";
import { shortHash } from "../ids.ts";
import { requireWithin } from "../limits.ts";
import { requireOpenThread } from "../seal.ts";
import { cleanText } from "../secrets.ts";
import { t } from "../../words/words.ts";

const QUESTION_CHARACTERS = 2_000;

export interface QuestionInput {
  idempotencyKey: string;
  text: string;
  mentions: Person[];
  /** The one seat that is asked. Without it, the referee answers. */
  seatId?: string | undefined;
}

/** Returns the key of the step that answers it. */
export async function askQuestion(
  service: Service,
  actor: Actor,
  id: string,
  { idempotencyKey, mentions, seatId, ...typed }: QuestionInput,
): Promise<string> {
  const before = await councilFor(service, actor, id, "convene");
  if (!configFor(service.config, before.charter.place).ask) {
    throw new Refusal(
      t(
        "Questions to a council are off here. Its Full record has the whole debate. An admin can set ask: true in council.yaml.",
      ),
    );
  }
  requireVerdict(before);
  const text = await cleanText(typed.text);
  if (!text)
    throw new Refusal(
      t("There is no question to answer. Ask one, such as “why does the skeptic think that?”"),
    );
  requireWithin(text, QUESTION_CHARACTERS, "question");

  const key = QUESTION_KEY + shortHash(idempotencyKey + id);
  const question = { by: actor.person, text, mentions, seat: answeringSeat(before, seatId), key };
  const step = questionStep(before, question, questionSteps(before).length + 1);
  if (before.charter.replay || isPasted(step.model)) {
    throw new Refusal(
      t(
        "No model was called for council {id}''s referee, so none can answer for it. Its Full record has the whole debate.",
        { id },
      ),
    );
  }
  const allowance = questionAllowance(before, step, taskForStep(before, step).prompt());
  const stepIn = (record: CouncilRecord): Step | undefined =>
    questionSteps(record).find((it) => it.question.key === key);
  const record = await addWork(
    service,
    actor,
    before,
    { kind: "question", ...question, allowance },
    (latest) => {
      requireVerdict(latest);
      return stepIn(latest) ? [] : [{ type: "asked", question, allowance }];
    },
  );
  return (stepIn(record) ?? step).key;
}

export async function retryReferee(
  service: Service,
  actor: Actor,
  id: string,
): Promise<CouncilRecord> {
  const before = requireNoMap(await councilFor(service, actor, id, "convene"));
  const allowance = refereeRetryAllowance(before.charter);
  const retries = ({ laterWork }: CouncilRecord): number =>
    laterWork.filter(({ kind }) => kind === "referee").length;
  return addWork(service, actor, before, { kind: "referee", allowance }, (latest) =>
    // Whoever pressed at the same moment has made the retry that was reserved for.
    retries(requireNoMap(latest)) === retries(before)
      ? [{ type: "referee-retried", by: actor.person, allowance }]
      : [],
  );
}

async function addWork(
  service: Service,
  actor: Actor,
  before: CouncilRecord,
  work: LaterWork,
  eventsFor: (record: CouncilRecord) => Event[],
): Promise<CouncilRecord> {
  const { charter } = before;
  requireAllowedModels(charter, service.config);
  await requireOpenThread(service.store, charter.place);
  await reserveLaterWork(service, actor, before, work);
  return change(service, charter.id, eventsFor);
}

/** A seat answers for itself only if it spoke and has a model to call. */
function answeringSeat(record: CouncilRecord, seatId: string | undefined): string | null {
  const seat = record.charter.seats.find(({ id }) => id === seatId);
  return seat && !isPasted(seat.model) && debateIn(record).openings.has(seat.id) ? seat.id : null;
}

function requireNoMap(record: CouncilRecord): CouncilRecord {
  if (councilStatus(record) === "finished" && computeVerdict(record).refereeFailure !== null)
    return record;
  throw new Refusal(t("The referee is at work, or has already drawn its map."));
}
