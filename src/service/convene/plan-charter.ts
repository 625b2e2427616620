import { randomInt } from "node:crypto";
import { DEFAULT_FLOW, flowRules } from "../../engine/flows.ts";
import { configFor } from "../../config/channels.ts";
import { withCeiling } from "../../engine/ceiling.ts";
import type { Charter, CharterDraft } from "../../engine/record/charter.ts";
import type { Research } from "../../engine/record/look-up.ts";
import { MAX_ROUNDS, type Options } from "../../engine/record/options.ts";
import type { Place } from "../../engine/record/place.ts";
import { contextText, numbered, type Source } from "../../engine/record/source.ts";
import { Refusal } from "../../lib/errors.ts";
import { printable } from "../../text/text.ts";
import { newCouncilId } from "../ids.ts";
import { CONTEXT_CHARACTERS, type LimitedText, requireQuestion, requireWithin } from "../limits.ts";
import { cleanText, MASK } from "../secrets.ts";
import type { Service } from "../service.ts";
import { allowedCatalog, requireAllowedModels } from "./allowed-providers.ts";
import { currentCaps } from "./budget.ts";
import { cleanTopic, withNotes } from "./clean.ts";
import { withDefaults } from "./defaults.ts";
import { withImageReader } from "./images.ts";
import { chooseLanguage } from "./language.ts";
import { findPrecedent } from "./precedent.ts";
import type { AdmittedRequest, CharterPlanner } from "./request.ts";
import { withResearch } from "./research.ts";
import { type Seating, seatPanel } from "./seating/seating.ts";
import { isLongContext, summaryWordsFor } from "./summary.ts";
import { inEnglish, ownEnglish, phrase, type Phrase, t } from "../../words/words.ts";

/** No panel can be made of these options and models. */
export class Unseatable extends Refusal {}

/** 9!, the number of orders in which the largest panel can be read. */
const ORDERS = 362_880;
const HOUR_MS = 3_600_000;

/** Stores and spends nothing. */
export async function plannerFor(
  service: Service,
  request: AdmittedRequest,
  research?: Research,
): Promise<CharterPlanner> {
  const { asker, place, parent, timeZone } = request;
  const config = configFor(service.config, place);
  requireQuestion(printable(request.question).trim());
  requireContext(request.sources, "context");
  const given = await cleanTopic(request);
  const title = await cleanText(request.title ?? "");
  const notes = await notesFor(service, place);
  const precedent = await inEnglish(() => findPrecedent(service.store, request));
  const earlier = parent ? await service.store.councils.find(parent.id) : undefined;
  const language = chooseLanguage(request, config.language, earlier);
  const catalog = allowedCatalog(await service.catalog(), config);
  const caps = isLongContext([...notes, ...given.sources])
    ? await currentCaps(service, request)
    : [];
  const asked = {
    question: given.question,
    stakes: request.stakes,
    context: given.sources.map(({ text }) => text).join("\n"),
  };

  const plan = (options: Options, notices: Phrase[] = []): Charter => {
    const { remarks, context: panelNote, ...panel } = seat(catalog, config, options, asked);
    const topic = withNotes(given, panelNote ? [note("", panelNote), ...notes] : notes);
    requireContext(topic.sources, "contextWithNotes");
    const context = contextText(numbered(topic.sources));
    const whole: CharterDraft = {
      id: newCouncilId(),
      ...withImageReader(topic, panel),
      ...(title && { title }),
      asker,
      place,
      timeZone,
      ...language,
      needsPosts: request.needsPosts,
      isAskedInThread: request.isAskedInThread,
      isQuestionTyped: request.isQuestionTyped,
      remarks: [...(request.remarks ?? []), ...notices, ...remarks],
      warnings: secretWarnings(topic.question + context),
      parent,
      precedent: options.verdict === "none" ? null : precedent,
      options,
      summaryWords: null,
      ...chooseFlow(options),
      ...panel,
      seed: randomInt(ORDERS),
      ...(options.sealed && { sealMs: config.sealHours * HOUR_MS }),
      ...(request.needsPosts &&
        config.nudgeDays > 0 && { nudgeMs: config.nudgeDays * 24 * HOUR_MS }),
      replay: false,
    };
    const summaryWords = summaryWordsFor(whole, config.contextTokens, caps);
    const charter = withCeiling(withResearch({ ...whole, summaryWords }, research, service.config));
    requireAllowedModels(charter, service.config);
    return charter;
  };

  return (wanted) => {
    const options = withDefaults(wanted, config, parent);
    if (options.seats === wanted.seats) return plan(options);
    try {
      // A refusal here is stored, as the reason in a remark.
      return inEnglish(() => plan(options));
    } catch (error) {
      // The default panel may need a tier or a provider that is not to be had here.
      if (!(error instanceof Refusal)) throw error;
      const notice = phrase("The default panel was not seated. {reason}", {
        reason: ownEnglish(error.message),
      });
      return plan({ ...options, seats: undefined }, [notice]);
    }
  };
}

function requireContext(sources: Source[], what: LimitedText): void {
  const text = sources.map((it) => it.text).join("");
  requireWithin(text, CONTEXT_CHARACTERS, what, t("Give only the part that matters."));
}

function seat(...wanted: Parameters<typeof seatPanel>): Seating {
  try {
    return seatPanel(...wanted);
  } catch (error) {
    throw error instanceof Refusal ? new Unseatable(error.message) : error;
  }
}

function chooseFlow(options: Options): Pick<Charter, "flow" | "rounds" | "verdict" | "grounders"> {
  const { flow = DEFAULT_FLOW, rounds = flowRules(flow).defaultRounds, verdict = "lean" } = options;
  if (!Number.isInteger(rounds) || rounds < 1 || rounds > MAX_ROUNDS) {
    throw new Refusal(
      t("A council has 1 to {most} rounds, not {rounds}.", { most: MAX_ROUNDS, rounds }),
    );
  }
  return {
    flow,
    rounds,
    verdict,
    grounders: flowRules(flow).hasGroups && options.grounders !== false,
  };
}

async function notesFor({ config, store }: Service, place: Place): Promise<Source[]> {
  const saved = (await store.notes.list(place)).map(({ text }) => ({ name: "", text }));
  return Promise.all(
    [...config.notes, ...saved].map(async ({ name, text }) => note(name, await cleanText(text))),
  );
}

function note(name: string, text: string): Source {
  return { kind: "note", name, link: null, text };
}

function secretWarnings(sent: string): Phrase[] {
  const secrets = sent.split(MASK).length - 1;
  if (secrets === 0) return [];
  return [
    phrase(
      "Masked {secrets, plural, one {# secret} other {# secrets}} before sending or storing. Rotate any that is real.",
      { secrets },
    ),
  ];
}
