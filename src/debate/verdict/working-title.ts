// What a council can be called from people's own words, without the referee.
import { extractKeywords } from "../../text/keywords.ts";
import { clip, oneLine, splitSentences } from "../../text/text.ts";
import type { Charter } from "../../engine/record/charter.ts";
import type { Source } from "../../engine/record/source.ts";
import { NO_QUESTION } from "../../engine/record/topic.ts";

const TITLE_CHARACTERS = 160;
const FIRST_WORDS_CHARACTERS = 80;

/** Words that ask without saying about what. They include those of `NO_QUESTION`. */
const EMPTY_WORDS = new Set(
  `above advice advise agree ahead anyone bad best call council decide discussed discusses
   discussion everyone feedback folks go good guys hello help here hey hi idea ideas make matter me
   next now ok okay one opinion opinions option please proceed re recommend right say sense take
   team thanks think thought thoughts thread view views way wdyt worth yes
   das davon dazu denkt haltet ihr machen meint meinung meinungen sollen sollten tun wir
   avis ca en faire faut il le on pensez qu vous
   esto hacemos hacer lo opinan opiniones que`.split(/\s+/),
);
const ENDS_ASKING = /[?？؟][!?"'”’)*_]*$/;
const OPENER = "should|shall|can|could|would|do we|does|is it|is there|are we|which|what|how";
/** English only. In other languages, a question without its mark gets the referee's title. */
const ASKS_UNMARKED = new RegExp(
  `^(?:(?:so|but|and),? )?(?:${OPENER}) (?:we|i|you|should|do|to)\\b|^should |\\b(?:whether|(?:to|us|must) (?:decide|choose))\\b`,
  "i",
);
/** The segmenter ends no sentence before a word in lower case. */
const STOP_BEFORE_ASKING = new RegExp(`(?<=\\.) (?=(?:${OPENER})\\b)`, "g");
const BEFORE_ASKING_CLAUSE = new RegExp(`[.,;:—–] (?=(?:so )?(?:${OPENER})\\b|¿)`, "i");

/** False for "thoughts?" and "should we do this?", which mean nothing away from their thread. */
export function hasSubject(text: string): boolean {
  return extractKeywords(text).some((word) => !EMPTY_WORDS.has(word));
}

/** The question, or of a long one the part that asks. Null if no such part names a subject. */
export function askingPart(question: string): string | null {
  const whole = oneLine(question);
  if (whole.length <= TITLE_CHARACTERS) return hasSubject(whole) ? whole : null;
  const parts = splitSentences(
    question.replace(/\n(?=\p{Ll})/gu, " ").replace(STOP_BEFORE_ASKING, "\n"),
  )
    .map(oneLine)
    .flatMap((it) => (it.length > TITLE_CHARACTERS ? it.split(BEFORE_ASKING_CLAUSE) : it))
    .filter(hasSubject);
  const marked = parts.filter((it) => ENDS_ASKING.test(it));
  const asking = marked.length > 0 ? marked : parts.filter((it) => ASKS_UNMARKED.test(it));
  const [first] = asking;
  if (!first) return null;
  const all = asking.join(" ");
  return clip(all.length <= TITLE_CHARACTERS ? all : first, TITLE_CHARACTERS);
}

export function workingTitle({ question, sources }: Pick<Charter, "question" | "sources">): string {
  const opening = hasSubject(question) ? question : firstWordsIn(sources);
  return (
    askingPart(question) ?? (clip(oneLine(opening), FIRST_WORDS_CHARACTERS) || untitled(question))
  );
}

function untitled(question: string): string {
  return question === NO_QUESTION ? "Untitled council" : clip(oneLine(question), TITLE_CHARACTERS);
}

/** The first source that says something. Notes are the same for every council, so they name none. */
function firstWordsIn(sources: Source[]): string {
  const texts = sources
    .filter(({ kind }) => kind !== "note")
    .flatMap(({ kind, name, text, spans }) => {
      if (spans) return spans.entries.map((span) => text.slice(...span));
      return text || (kind === "image" ? name : "");
    });
  return texts.find(hasSubject) ?? "";
}
