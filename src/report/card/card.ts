import { councilStatus } from "../../engine/steps.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { rewordedQuestion } from "../../debate/verdict/title.ts";
import { button, decideButton } from "../../view/buttons.ts";
import { headline, notificationText, summaryLine } from "../presentation/headline.ts";
import { presentCouncil } from "../presentation/presentation.ts";
import { currentStances } from "../presentation/stances.ts";
import { present, section, smallPrint } from "../../view/sections.ts";
import type { Button, Fits, View } from "../../view/view.ts";
import { bestSections, campSections, refereeSections, wordingsText } from "./answers.ts";
import { absenceSections, decisionSections, footerSections } from "./header-footer.ts";
import type { Card, CardLimits } from "./limits.ts";
import { inversionSections, redoSections } from "./parent.ts";
import { stanceSections } from "./people.ts";
import { t } from "../../words/words.ts";

/** Besides all objections, this many stances are kept before the answer's last lines. */
const FIRST_STANCES = 3;
/** Ever tighter limits. Each is tried only if the one before does not fit even without the answer. */
const TIGHTER = [
  { extras: true, characters: 700 },
  { extras: false, characters: 200 },
  { extras: false, characters: 100 },
  { extras: false, characters: 50 },
];
/** Where even the last of those does not fit. */
const FEWEST_CHARACTERS = 25;

/** The card where it stands alone, and so shows its question. Ask `hasCard` first. */
export function cardView(record: CouncilRecord, fits: Fits = () => true): View {
  return fittedCard(record, fits, true);
}

/** The card in its own thread. It leaves out a question that people can read just above it. */
export function threadCardView(record: CouncilRecord, fits: Fits): View {
  const { isAskedInThread, parent } = record.charter;
  const isAbove = (isAskedInThread || record.posts.root) && !parent && !rewordedQuestion(record);
  return fittedCard(record, fits, !isAbove);
}

/** The answer's last lines give way first. Dissent, disputes and objections are shortened only if they do not fit without it. */
function fittedCard(record: CouncilRecord, fits: Fits, showsQuestion: boolean): View {
  const layOut = (limits: CardLimits): View =>
    compose({ ...presentCouncil(record, limits.characters), limits }, showsQuestion);
  const people = currentStances(record);
  const { answers, lines: markedLines, camps } = presentCouncil(record).verdict;
  const lines = Math.max(0, ...answers.map((it) => it.lines.length));
  const all = {
    lines,
    camps: camps.length,
    laterDisputes: markedLines.length,
    stances: people.length,
  };
  const whole = layOut({ ...all, settler: true, extras: true, characters: Infinity });
  if (fits(whole)) return whole;

  /** Raises one limit as far as fits, up to `most`. */
  const raised = (limits: CardLimits, name: keyof typeof all, most = all[name]): CardLimits => {
    let [low, high] = [limits[name], most];
    for (let next = high; low < high; next = Math.ceil((low + high) / 2)) {
      if (fits(layOut({ ...limits, [name]: next }))) low = next;
      else high = next - 1;
    }
    return { ...limits, [name]: low };
  };
  const objections = people.filter(({ objects }) => objects).length;
  const bare = TIGHTER.map((it) => ({
    ...all,
    ...it,
    settler: true,
    lines: 0,
    stances: objections,
  }));
  const base = bare.find((it) => fits(layOut(it)));
  if (!base) {
    const least = {
      lines: 0,
      camps: 0,
      laterDisputes: 0,
      stances: 0,
      settler: false,
      extras: false,
      characters: FEWEST_CHARACTERS,
    };
    const withCamps = raised(least, "camps");
    const withObjections = raised(withCamps, "stances", objections);
    return layOut(raised(withObjections, "laterDisputes"));
  }
  const firstStances = Math.min(people.length, objections + FIRST_STANCES);
  const withFirstStances = raised(base, "stances", firstStances);
  const withAnswer = raised(withFirstStances, "lines");
  return layOut(raised(withAnswer, "stances"));
}

function compose(card: Card, showsQuestion: boolean): View {
  const { redoneIn } = card.record;
  return {
    title: notificationText(card, card.limits.characters),
    sections: [
      ...absenceSections(card),
      ...section(null, [
        redoneIn && t("Redone in council {id}, later in this thread.", { id: redoneIn }),
      ]),
      { heading: headline(card), lines: present([summaryLine(card)]).map((text) => ({ text })) },
      ...section(null, [showsQuestion && t("Asked: {question}", { question: card.title })]),
      ...decisionSections(card),
      ...stanceSections(card),
      ...inversionSections(card),
      ...redoSections(card),
      ...bestSections(card),
      ...campSections(card),
      ...refereeSections(card),
      ...smallPrint([wordingsText(card)]),
      ...footerSections(card),
    ],
    buttons: cardButtons(card),
  };
}

function cardButtons({ record, verdict, limits }: Card): Button[] {
  const { id, replay } = record.charter;
  const { best } = verdict;
  const answered = verdict.outcome !== "no-answer";
  const canRetryReferee = verdict.refereeFailure !== null && councilStatus(record) === "finished";
  return present([
    best &&
      best.lines.length > limits.lines &&
      button(t("Rest of the answer"), "answers", id, best.seat),
    answered && decideButton(record),
    answered && button(t("Add my view"), "view", id),
    answered && !replay && button(t("Go deeper"), "deeper", id),
    answered && button(t("All answers"), "answers", id),
    button(t("Full record"), "record", id),
    canRetryReferee && button(t("Retry the referee"), "recall", id),
  ]);
}
