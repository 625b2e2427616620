import { hash } from "node:crypto";
import { type ChannelConfig, configFor } from "../../config/channels.ts";
import {
  amountPhrase,
  amountText,
  budgetCharges,
  type Cap,
  nearlyFull,
  overrun,
  type Period,
  periodStart,
  type Spent,
  worstCharge,
} from "../../engine/budget.ts";
import { NOTHING, sumAmounts } from "../../engine/ceiling.ts";
import { laterChargeKeys, QUESTION_KEY } from "../../engine/later-work.ts";
import type { Amount, Charter } from "../../engine/record/charter.ts";
import type { LaterWork } from "../../engine/record/people.ts";
import type { Options } from "../../engine/record/options.ts";
import { channelKey, homeChannel, type Place } from "../../engine/record/place.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { Refusal } from "../../lib/errors.ts";
import { type BudgetUse, REPEAT_MINUTES, type Reservation } from "../../store/charges.ts";
import { capitalise, oneLine } from "../../text/text.ts";
import { requireRight } from "../access.ts";
import { alertOfBudget } from "../alerts.ts";
import type { Actor, Service } from "../service.ts";
import type { AdmittedRequest, CharterPlanner, ConveneRequest } from "./request.ts";
import { phrase, type Phrase, t } from "../../words/words.ts";

/** The council would fit the budget, but costs enough that its asker must say yes first. */
export class NeedsConfirmation extends Refusal {
  /** The same request, confirmed up to the amount that the message names. */
  readonly request: ConveneRequest;

  constructor(message: string, request: ConveneRequest) {
    super(message);
    this.request = request;
  }
}

/** The same question was just put to a council in the same place. */
export class RepeatedQuestion extends Refusal {
  readonly fingerprint: string | null;

  constructor({ fingerprint }: Reservation) {
    super(
      t(
        "That was put to a council here in the last {minutes} minutes. Read that council, or ask something else.",
        { minutes: REPEAT_MINUTES },
      ),
    );
    this.fingerprint = fingerprint;
  }
}

/** Outlasts the longest period. */
const WARNED_MS = 32 * 86_400_000;
/** Ways to make a council cheaper, the least harmful first. */
const SMALLER: [(amount: string) => string, Options][] = [
  [
    (amount) => t("It would fit with the light tier, at up to {amount}.", { amount }),
    { tier: "light" },
  ],
  [(amount) => t("It would fit with 2 rounds, at up to {amount}.", { amount }), { rounds: 2 }],
  [
    (amount) => t("It would fit with 2 seats, at up to {amount}.", { amount }),
    { panelSize: 2, seats: undefined },
  ],
  [
    (amount) => t("It would fit with the light tier and 2 seats, at up to {amount}.", { amount }),
    { tier: "light", panelSize: 2, seats: undefined },
  ],
  [
    (amount) =>
      t("It would fit with the light tier, 2 seats and 1 round, at up to {amount}.", { amount }),
    { tier: "light", panelSize: 2, seats: undefined, rounds: 1 },
  ],
];

/** Reserves a council's worst case, or refuses. Returns the warnings that its status is to carry. */
export async function reserve(
  service: Service,
  request: AdmittedRequest,
  charter: Charter,
  plan: CharterPlanner,
): Promise<Phrase[]> {
  const config = configFor(service.config, request.place);
  const reservation = reservationFor(request, charter);
  const check = (use: BudgetUse): void => {
    if (use.repeats > 0) throw new RepeatedQuestion(reservation);
    if (request.capped) requireUnderDailyCap(config, use);
    const caps = listCaps(config, use);
    const passed = overrun(caps, reservation);
    if (passed)
      throw new Refusal(
        overrunText(passed, reservation, whatFits(caps, passed, request.options, plan)),
      );
    requireConfirmed(config, request, charter);
  };
  const use = await reserveCharge(service, reservation, check);
  return warnOnce(service, request.place, nearlyFull(listCaps(config, use), reservation));
}

/** Reserves the worst case of work after the card, or refuses. */
export async function reserveLaterWork(
  service: Service,
  actor: Actor,
  record: CouncilRecord,
  work: LaterWork,
): Promise<void> {
  const { charter } = record;
  const config = configFor(service.config, charter.place);
  const charge = worstCharge(charter, work.allowance);
  const key = laterChargeKeys({ charter, laterWork: [...record.laterWork, work] }).at(-1) ?? "";
  // Counted under another name, so that questions and councils each have their own cap.
  const person = work.kind === "question" ? { ...work.by, id: QUESTION_KEY + work.by.id } : null;
  await reserveCharge(
    service,
    { ...charge, key, place: charter.place, person, fingerprint: null },
    (use) => {
      const limit = config.budget.questionsPerPersonPerDay;
      if (person && actor.capped && use.councilsByPersonToday >= limit) {
        throw new Refusal(
          t(
            "You have asked {limit, plural, one {# question} other {# questions}} today, which is the limit. It is renewed at midnight UTC. An admin can raise budget.questionsPerPersonPerDay in council.yaml.",
            { limit },
          ),
        );
      }
      const passed = overrun(listCaps(config, use, sumAmounts(budgetCharges(record))), charge);
      if (passed) throw new Refusal(overrunText(passed, charge, null));
    },
  );
}

/** Reserves unless `check` throws, and alerts administrators to a budget that is nearly or wholly used. */
export async function reserveCharge(
  service: Service,
  reservation: Reservation,
  check: (use: BudgetUse) => void,
): Promise<BudgetUse> {
  const { place } = reservation;
  let caps: Cap[] = [];
  try {
    const granted = await service.store.charges.reserve(reservation, (use) => {
      caps = listCaps(configFor(service.config, place), use);
      check(use);
    });
    for (const cap of nearlyFull(caps, reservation)) {
      const used = cap.used + reservation[cap.measure];
      await alertOfBudget(service, place, { ...cap, used }, "near");
    }
    return granted;
  } catch (error) {
    const passed = overrun(caps, reservation);
    if (passed) await alertOfBudget(service, place, passed, "reached");
    throw error;
  }
}

/** How much of each cap in the actor's channel is used. */
export async function readBudget(
  service: Service,
  actor: Actor,
): Promise<{ caps: Cap[]; spent: Spent; councilsPerPerson: number }> {
  await requireRight(service, actor, "read");
  const { config, store } = service;
  const { place, person } = actor;
  const spent = await store.charges.use({ key: "", place, person, fingerprint: null });
  const caps = listCaps(configFor(config, place), spent);
  return { caps, spent, councilsPerPerson: config.budget.councilsPerPersonPerDay };
}

/** The caps that a request must fit, as they stand now. It reserves nothing. */
export async function currentCaps(
  { config, store }: Service,
  { idempotencyKey: key, place }: AdmittedRequest,
): Promise<Cap[]> {
  const use = await store.charges.use({ key, place, person: null, fingerprint: null });
  return listCaps(configFor(config, place), use);
}

function reservationFor(
  {
    idempotencyKey,
    capped,
    asker,
    place,
    parent,
    question,
    sources,
    threadKey,
    options,
  }: AdmittedRequest,
  charter: Charter,
): Reservation {
  const asked = [
    channelKey(place),
    place.thread,
    threadKey ?? sources.map(({ text }) => text),
    parent?.id,
    oneLine(question).toLowerCase(),
    options,
  ];
  const fingerprint = capped ? hash("sha1", JSON.stringify(asked)) : null;
  return { ...worstCharge(charter), key: idempotencyKey, place, person: asker, fingerprint };
}

function requireUnderDailyCap(
  { budget }: ChannelConfig,
  { councilsByPersonToday }: BudgetUse,
): void {
  if (councilsByPersonToday >= budget.councilsPerPersonPerDay) {
    throw new Refusal(
      t(
        "You have convened {count, plural, one {# council} other {# councils}} today, which is the limit. It is renewed at midnight UTC. An admin can raise budget.councilsPerPersonPerDay in council.yaml.",
        { count: councilsByPersonToday },
      ),
    );
  }
}

function requireConfirmed(
  { budget }: ChannelConfig,
  request: ConveneRequest,
  charter: Charter,
): void {
  const charge = worstCharge(charter);
  const { usd, tokens } = request.confirmed ?? NOTHING;
  const isDear = charge.usd > Math.max(usd, budget.confirmAboveUsd);
  if (!isDear && charge.tokens <= Math.max(tokens, budget.unpriced.confirmAboveTokens)) return;
  const calls = charter.expectedCalls;
  const message = isDear
    ? t(
        "This council makes about {calls, plural, one {# call} other {# calls}} and could cost up to {amount}.",
        { calls, amount: amountPhrase("usd", charge.usd) },
      )
    : t(
        "This council makes about {calls, plural, one {# call} other {# calls}} and could take up to {amount} at an unknown price.",
        { calls, amount: amountPhrase("tokens", charge.tokens) },
      );
  throw new NeedsConfirmation(message, { ...request, confirmed: charge });
}

export function listCaps(
  { budget, channelBudget }: ChannelConfig,
  used: Spent,
  byCouncil = NOTHING,
): Cap[] {
  const periods = [
    ["council", byCouncil, NOTHING],
    ["day", used.day, used.channelDay],
    ["month", used.month, used.channelMonth],
  ] as const;
  return periods.flatMap(([period, all, here]) => {
    const per = `per${capitalise(period)}` as `per${Capitalize<Period>}`;
    const cap = (
      setting: string,
      measure: keyof Amount,
      limit: number,
      isChannels = false,
    ): Cap => ({
      setting,
      period,
      isChannels,
      measure,
      limit,
      used: (isChannels ? here : all)[measure],
    });
    const channelLimit = per === "perCouncil" ? undefined : channelBudget[`${per}Usd`];
    return [
      cap(`budget.${per}Usd`, "usd", budget[`${per}Usd`]),
      ...(channelLimit === undefined ? [] : [cap(`budget.${per}Usd`, "usd", channelLimit, true)]),
      cap(`budget.unpriced.${per}.calls`, "calls", budget.unpriced[per].calls),
      cap(`budget.unpriced.${per}.tokens`, "tokens", budget.unpriced[per].tokens),
    ];
  });
}

function whatFits(
  caps: Cap[],
  { measure }: Cap,
  options: Options,
  plan: CharterPlanner,
): string | null {
  for (const [sayFits, change] of SMALLER) {
    try {
      const charge = worstCharge(plan({ ...options, ...change }));
      if (!overrun(caps, charge)) return sayFits(amountText(measure, charge[measure]));
    } catch (error) {
      // Not every change suits every council: a dual one has no size.
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return null;
}

async function warnOnce({ store }: Service, place: Place, caps: Cap[]): Promise<Phrase[]> {
  const warnings: Phrase[] = [];
  for (const cap of caps) {
    const { setting, period, isChannels } = cap;
    const key = [
      "warned",
      setting,
      isChannels && homeChannel(place),
      periodStart(period === "day" ? period : "month", Date.now()),
    ].join(".");
    if (await store.leases.once(key, WARNED_MS)) warnings.push(nearlyFullWarning(cap));
  }
  return warnings;
}

/** `fits` is the way out for the asker; without one, the way out is an admin's. */
function overrunText(cap: Cap, charge: Amount, fits: string | null): string {
  const { period, isChannels, setting } = cap;
  const shortfall = shortfallText(cap, charge);
  if (fits) return `${shortfall} ${fits}`;
  return [
    shortfall,
    t("Nothing smaller fits."),
    period !== "council" && t("Councils that are running hold their worst case until they end."),
    period === "day" && t("It is renewed at midnight UTC."),
    period === "month" && t("It is renewed on the 1st."),
    isChannels
      ? t("An admin can raise this channel's {setting} in council.yaml.", { setting })
      : t("An admin can raise {setting} in council.yaml.", { setting }),
  ]
    .filter(Boolean)
    .join(" ");
}

function shortfallText({ measure, period, isChannels, limit, used }: Cap, charge: Amount): string {
  const amount = amountPhrase(measure, charge[measure]);
  const left = amountPhrase(measure, Math.max(0, limit - used));
  if (period === "council" && used === 0)
    return t(
      "{measure, select, usd {This could cost up to {amount}, and the limit for one council is {left}.} other {This could take up to {amount}, and the limit for one council on models of unknown price is {left}.}}",
      { measure, amount, left },
    );
  if (measure === "usd")
    return t(
      "This could cost up to {amount}, and {left} is left of {isChannels, select, true {this channel's} other {the}} {period, select, council {limit for one council} day {budget for today} other {budget for this month}}.",
      { amount, left, isChannels, period },
    );
  return t(
    "This could take up to {amount}, and {left} is left of the {period, select, council {limit for one council} day {budget for today} other {budget for this month}} on models of unknown price.",
    { amount, left, period },
  );
}

function nearlyFullWarning({ isChannels, period, measure, limit }: Cap): Phrase {
  return phrase(
    "Over 80% of {isChannels, select, true {this channel's} other {the}} budget for {period, select, day {today} other {this month}}{measure, select, usd {} other { on models of unknown price}} ({limit}) is now spent or reserved.",
    { isChannels, period, measure, limit: amountPhrase(measure, limit) },
  );
}
