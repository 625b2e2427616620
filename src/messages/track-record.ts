// Each model's track record, as counts and as a chart. Models are listed by name, never ranked.
import type { TrackRecord } from "../debate/verdict/track-record.ts";
import { costText, duration } from "../report/wording.ts";
import { clip } from "../text/text.ts";
import { bullet, present, section, smallPrint } from "../view/sections.ts";
import type { Section } from "../view/view.ts";
import { t } from "../words/words.ts";

/** A share of fewer than this is mostly chance, so it gets no percentage and no bar. */
const ENOUGH = 10;
const BAR_CHARACTERS = 10;
const NAME_CHARACTERS = 60;
const MODELS_CHARTED = 6;

export function trackRecordSections(all: TrackRecord[], most: number): Section[] {
  if (all.length === 0) return [];
  return [
    ...section(
      t("Each model's track record"),
      mostSeated(all, most).map((it) => bullet(`${shownName(it)}: ${countsText(it)}`)),
    ),
    ...smallPrint([
      t(
        "A dispute is a critic's opinion. It counts as an error caught only if the author conceded.",
      ),
      leftOutText(all.length - most),
    ]),
  ];
}

export function trackRecordChart(all: TrackRecord[], councils: number): Section[] {
  const charted = mostSeated(all, MODELS_CHARTED);
  const chart = (heading: string, pick: (it: TrackRecord) => [number, number]): Section[] =>
    section(
      heading,
      charted.map((it) => barText(shownName(it), ...pick(it))),
    );
  const charts = [
    ...chart(t("Whose answer was shown"), (it) => [it.shown, it.compared]),
    ...chart(t("Whose checked lines were disputed"), (it) => [it.disputed, it.checked]),
    ...chart(t("Whose way the team went, in a split"), (it) => [it.followed, it.decided]),
  ];
  if (charts.length === 0) return [];
  return [
    ...charts,
    ...smallPrint([
      t(
        "From {councils, plural, one {the latest council} other {the latest # councils}} that you can read here. A bar needs at least {enough} cases.",
        { councils, enough: ENOUGH },
      ),
      leftOutText(all.length - MODELS_CHARTED),
    ]),
  ];
}

/** Keeps the order, which is by name. */
function mostSeated(all: TrackRecord[], most: number): TrackRecord[] {
  const kept = all.toSorted((a, b) => b.councils - a.councils).slice(0, most);
  return all.filter((it) => kept.includes(it));
}

function leftOutText(count: number): string | false {
  return (
    count > 0 &&
    t(
      "There is no room for {count, plural, one {# more model} other {# more models}}; “council stats” in a terminal has them all.",
      { count },
    )
  );
}

function shownName({ model }: TrackRecord): string {
  return clip(model, NAME_CHARACTERS);
}

function countsText(it: TrackRecord): string {
  const given = it.asked - it.failed;
  return present([
    t("{count, plural, one {# council} other {# councils}}", { count: it.councils }),
    it.compared > 0 && t("answer shown: {share}", { share: shareText(it.shown, it.compared) }),
    it.checked > 0 &&
      t("checked lines disputed: {share}", { share: shareText(it.disputed, it.checked) }),
    it.raised > 0 &&
      t("disputes that it alone raised: {share}", { share: shareText(it.alone, it.raised) }),
    it.caught > 0 &&
      t("errors caught among those: {share}", { share: shareText(it.caught, it.alone) }),
    it.decided > 0 &&
      t("splits decided its way: {share}", { share: shareText(it.followed, it.decided) }),
    it.judged > 0 &&
      t("dissents later judged right: {share}", { share: shareText(it.vindicated, it.judged) }),
    it.asked > 0 && t("replies failed: {share}", { share: shareText(it.failed, it.asked) }),
    given > 0 && t("{time} per reply", { time: duration(it.ms / given) }),
    costText({ usd: it.usd, unpricedCalls: it.unpriced, estimatedCalls: 0 }),
  ]).join(" · ");
}

function shareText(count: number, total: number): string {
  if (total < ENOUGH) return t("{count} of {total}", { count, total });
  const percent = Math.round((100 * count) / total);
  return t("{count} of {total} ({percent}%)", { count, total, percent });
}

/** The bar comes first, so that bars line up in any font. */
function barText(name: string, count: number, total: number): string {
  if (total === 0) return "";
  const text = `${name}: ${shareText(count, total)}`;
  if (total < ENOUGH) return text;
  const filled = "█".repeat(Math.round((BAR_CHARACTERS * count) / total));
  return `${filled.padEnd(BAR_CHARACTERS, "░")} ${text}`;
}
