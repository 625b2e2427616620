import { plainWords } from "../report/presentation/answer-lines.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import { sourceName } from "../engine/record/source.ts";
import { clip, oneLine } from "../text/text.ts";
import type { Exchange } from "../report/presentation/exchanges.ts";
import { safeLink } from "../report/presentation/sources.ts";
import { link, section, smallPrint } from "../view/sections.ts";
import type { Fits, View } from "../view/view.ts";
import { costText, councilWording, inQuotes } from "../report/wording.ts";
import { t } from "../words/words.ts";

const QUESTION_CHARACTERS = 100;
/** Twice what the prompt asks for, and then what a tight platform leaves room for. */
const ANSWER_CHARACTERS = [1_600, 800];
const LEAST_CHARACTERS = 300;
const CITED_CHARACTERS = 120;
const CITES_SHOWN = 3;
const SOURCES_SHOWN = 2;

/** The post that answers a person's question. */
export function answerView(
  record: CouncilRecord,
  exchange: Exchange,
  fits: Fits = () => true,
): View {
  const views = ANSWER_CHARACTERS.map((characters) => compose(record, exchange, characters));
  return views.find(fits) ?? compose(record, exchange, LEAST_CHARACTERS);
}

function compose(
  record: CouncilRecord,
  { question, answeredBy, response, failure, spend }: Exchange,
  characters: number,
): View {
  const { models, say, typed } = councilWording(record, CITED_CHARACTERS);
  const asked = t("{name} asked: {question}", {
    name: typed(question.by.name),
    question: clip(oneLine(question.text), QUESTION_CHARACTERS),
  });
  const cost = `${costText(spend)} · ${t("about council {id}, whose verdict stands", { id: record.charter.id })}`;
  if (!response) {
    // A vendor's failure is a whole sentence, and one that the rules found is not.
    const cause = failure?.replace(/\.$/, "");
    const title = t("{model} could not answer: {cause}. Ask again, or read the Full record.", {
      model: answeredBy,
      cause: cause ?? "",
    });
    return {
      title,
      sections: [...section(null, [title]), ...smallPrint([asked, cost])],
      buttons: [],
    };
  }
  const { text, isInRecord, cites, citations } = response;
  const found = citations.flatMap(({ match, from }) => (match === "found" && from ? from : []));
  const sources = [...new Map(found.map((it) => [it.id, it])).values()].slice(0, SOURCES_SHOWN);
  const heading = isInRecord
    ? answeredBy
    : t("{model}: the record has no answer to this", { model: answeredBy });
  return {
    title: `${heading}: ${clip(oneLine(text), QUESTION_CHARACTERS)}`,
    sections: [
      ...section(heading, clip(text, characters).split("\n")),
      ...smallPrint([
        ...cites
          .slice(0, CITES_SHOWN)
          .map((it) => `${models([it.seat])}: ${inQuotes(say(plainWords(it)))}`),
        ...sources.map((it) =>
          link(t("From {source}", { source: say(sourceName(it)) }), safeLink(it.link)),
        ),
        isInRecord && cites.length + sources.length === 0 && t("It cites no statement or source."),
        text.length > characters && t("Shortened to fit. The full record has it all."),
        asked,
        cost,
      ]),
    ],
    buttons: [],
  };
}
