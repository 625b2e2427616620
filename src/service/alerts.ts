// What administrators are told of keys and budgets. workers/deliver-alerts.ts sends it.
import type { ProviderSettings } from "../config/providers.ts";
import { amountPhrase, type Cap, periodStart } from "../engine/budget.ts";
import type { Failure } from "../engine/record/model.ts";
import { homeChannel, type Place } from "../engine/record/place.ts";
import { failureCause } from "../engine/retries.ts";
import type { Alert } from "../store/alerts.ts";
import { inEnglish, inWords, phrase, type Phrase } from "../words/words.ts";
import type { Service } from "./service.ts";

type Alerting = Pick<Service, "store" | "log">;
type KeyHolder = Pick<ProviderSettings, "name" | "apiKey" | "apiKeyEnv">;

/** From the start of its period. An alert outlasts that, so one raised at its end is still sent. */
const KEPT_DAYS = { day: 2, month: 32 };

/** Does nothing for a failure that is not the key's. */
export async function alertOfFailure(
  service: Alerting,
  provider: KeyHolder,
  failure: Failure,
): Promise<void> {
  if (failure.kind === "bad-key" || failure.kind === "no-credit")
    await alertOfKey(service, provider, failureCause(failure));
}

export function alertOfKey(
  service: Alerting,
  { name, apiKey, apiKeyEnv: variable }: KeyHolder,
  cause: Phrase,
): Promise<void> {
  const lines = [cause];
  if (variable)
    lines.push(
      phrase("The key is read from {variable}. Restart Council if you change it.", { variable }),
    );
  // One process may lack a key that another has, and must not hide that key's failure.
  return raise(service, `${apiKey ? "key" : "no-key"}.${variable ?? name}`, "day", { lines });
}

export async function alertOfBudget(
  service: Alerting,
  place: Place,
  { period, isChannels, measure, ...cap }: Cap,
  state: "near" | "reached",
): Promise<void> {
  if (period === "council") return;
  const channel = homeChannel(place);
  const setting = isChannels ? `channels.${channel}.${cap.setting}` : cap.setting;
  const [used, limit] = [amountPhrase(measure, cap.used), amountPhrase(measure, cap.limit)];
  const lines = [
    state === "near"
      ? phrase(
          "A {period, select, day {daily} other {monthly}} budget is near its end: {used} of {limit} is spent or reserved.",
          { period, used, limit },
        )
      : phrase(
          "A {period, select, day {daily} other {monthly}} budget had no room for a request: {used} of {limit} is spent or reserved.",
          { period, used, limit },
        ),
    phrase(
      "To allow more, raise {setting} in council.yaml and restart Council. “@council usage” shows where the money went.",
      { setting },
    ),
  ];
  await raise(service, `${state}.${setting}`, period, { lines, ...(isChannels && { channel }) });
}

/** Never rejects, because the work that met the trouble must go on. The next to meet it raises it again. */
async function raise(
  { store, log }: Alerting,
  subject: string,
  period: "day" | "month",
  alert: Alert,
): Promise<void> {
  const start = periodStart(period, Date.now());
  const text = inEnglish(() => alert.lines.map(inWords).join(" "));
  try {
    const endsAt = start + KEPT_DAYS[period] * 86_400_000;
    if (await store.alerts.raise(`${subject}.${start}`, alert, endsAt)) log.warn(text);
  } catch (error) {
    log.warn({ err: error, alert: text }, "could not store an alert");
  }
}
