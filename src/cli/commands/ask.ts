import { setImmediate } from "node:timers/promises";
import { commandActor } from "../../../adapters/terminal/identity.ts";
import { seatVocabulary } from "../../chat/context.ts";
import type { Config } from "../../config/config.ts";
import type { Options } from "../../engine/record/options.ts";
import { combined } from "../../engine/record/source.ts";
import { liftOptions } from "../../intent/option-phrases.ts";
import { withOptions } from "../../intent/options.ts";
import { parse } from "../../intent/parse.ts";
import { Span } from "../../intent/span.ts";
import { COMMAND } from "../../lib/package.ts";
import { UsageError } from "../../lib/errors.ts";
import { gather, type Material, wordsAlone } from "../../service/convene/gather.ts";
import { Unseatable } from "../../service/convene/plan-charter.ts";
import { requireQuestion } from "../../service/limits.ts";
import { onUnreadInput, readContext, reportUnread } from "../context.ts";
import { Foreground } from "../foreground.ts";
import { unseenIn } from "../gate-context.ts";
import { applyGate, requireGate } from "../gate.ts";
import { remark } from "../output.ts";
import { readConfig } from "../read-config.ts";
import { conveneAndWatch, fromTerminal, type WatchOptions } from "../watch.ts";

export type AskOptions = WatchOptions &
  Pick<
    Options,
    | "flow"
    | "rounds"
    | "tier"
    | "seats"
    | "verdict"
    | "referee"
    | "paste"
    | "sealed"
    | "choices"
    | "research"
  > & {
    panel?: number | "all";
    /** Commander sets it unless `--no-grounders` is given. */
    grounders: boolean;
    context?: string[];
    failOn?: string[];
    language?: string;
  };

export async function askCommand(text: string, flags: AskOptions): Promise<void> {
  if (!text.trim()) {
    throw new UsageError(
      `The question is empty. Give one, as in: ${COMMAND} ask "Should we build or buy?"`,
    );
  }
  requireQuestion(text);
  const config = readConfig();
  const { question, options: worded } = readQuestion(text, config);
  const options = { ...worded, ...flagOptions(flags) };
  requireGate(options, flags.failOn);

  const { context: paths = [], failOn } = flags;
  const { files, verbatim } = await readContext(paths, Boolean(failOn));
  if (failOn) verbatim.unread.push(...(await unseenIn("the question", question)));
  const requireNoInput = watchInput(paths, Boolean(failOn));
  const material: Material = { ...wordsAlone(question), files, areFilesWanted: true };

  await Foreground.run(config, async (foreground) => {
    const { models, problems } = await foreground.service.catalog();
    // With no model at all, the refusal names them.
    if (models.length > 0) for (const problem of problems) remark(problem);
    const gathered = await gather(foreground.service, commandActor(), material);
    const topic = { ...gathered, ...combined([verbatim, gathered]) };
    reportUnread(files, topic);
    await requireNoInput();
    const request = {
      ...fromTerminal(),
      ...topic,
      options,
      parent: null,
      setLanguage: flags.language,
    };
    const record = await conveneAndWatch(foreground, request, flags).catch((error: unknown) => {
      // At the terminal the asker can correct the seating, so this is a usage error.
      throw error instanceof Unseatable ? new UsageError(error.message) : error;
    });
    await requireNoInput();
    if (failOn) applyGate(record, failOn, Boolean(flags.json));
  });
}

/** Input that nobody reads gets a warning. For a gate, the returned check throws instead. */
function watchInput(paths: string[], isGate: boolean): () => Promise<void> {
  const problem = "Standard input is not read. To give it to the council, add: --context -";
  let isUnread = false;
  onUnreadInput(paths, () => {
    if (isGate) isUnread = true;
    else remark(problem);
  });
  return async () => {
    // Between two immediates the event loop polls once, and so sees input that is already waiting.
    await setImmediate();
    await setImmediate();
    if (isUnread) throw new UsageError(`${problem}\nTo run the gate without it, add: < /dev/null`);
  };
}

/** The command is the request, so words that ask for nothing in particular are the question. */
function readQuestion(text: string, config: Config): { question: string; options: Options } {
  const vocabulary = seatVocabulary(config);
  const { intent: parsed } = parse({ text, addressed: true, inCouncilThread: false }, vocabulary);
  const { settings, rest } = liftOptions(Span.of(text), vocabulary);
  const question = settings.length > 0 ? rest.typedWords() : text;
  const intent =
    parsed.intent === "convene" || parsed.intent === "invalid"
      ? parsed
      : withOptions({ intent: "convene", question, options: {} }, settings, vocabulary);
  if (intent.intent === "invalid") throw new UsageError(intent.problem);
  return intent;
}

function flagOptions({ panel: panelSize, grounders, ...flags }: AskOptions): Options {
  const { flow, rounds, tier, seats, verdict, referee, paste, sealed, choices, research } = flags;
  const options = {
    flow,
    rounds,
    tier,
    seats,
    verdict,
    referee,
    paste,
    sealed,
    choices,
    research,
    panelSize,
  };
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return { ...Object.fromEntries(given), ...(!grounders && { grounders: false }) };
}
