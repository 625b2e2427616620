// What people say under a card.
import { before, either, end, optional, roughly, sequence, token, upTo, words } from "./grammar.ts";
import * as phrase from "./phrases.ts";

export const please = either(phrase.please, words("bitte|porfa|stp|svp", "por favor"));

/** Words that open a clause and add nothing to it. */
export const filler = either(
  phrase.leadIn,
  words("and|but|then|well|honestly|personally|tbh|ngl|nah|nope|um|uh|ugh|oh|ah|anyway|btw|cool"),
  words("fwiw|frankly|fine"),
  please,
  words("bueno|vale|bon|alors"),
  words("kannst du", "puedes|podrías|peuxtu|pouvezvous", "tu peux"),
);

// Questions and requests

export const questionMark = phrase.sign("?¿？؟");
export const questionOpener = either(
  words(
    "what|whats|whatd|wat|wut|why|y|how|hows|who|whos|whose|which|where|wheres|wdym|wdyt|any|anything",
  ),
  words("is|isnt|are|arent|was|wasnt|does|doesnt|did|didnt|has|would|wouldnt|should|shouldnt"),
  // Without its apostrophe, "we're" reads the same.
  words("were you|they|there|the|any|we|those|these|both"),
  words(
    "do|dont|have you|u|we|i|they",
    "when|will|can|could you|u|we|i|they|the|it|does|did|would|is",
  ),
  words(
    "i|im? just? wonder|wondering|curious|confused",
    "i? dont|cant understand|follow|see",
    "i? dont get",
  ),
  words("not sure what|why|how", "i|we want|need to know|understand"),
  words(
    "warum|wieso|weshalb|wie|welche|welcher|woher|wer|qué|cómo|cuál|cuánto|quién|dónde",
    "por qué",
  ),
  words(
    "pourquoi|comment|combien|quel|quelle|estce|questce",
    "not asking",
    "my? question is",
    "im? a bit|little? lost",
  ),
);
export const request = either(
  roughly("explain|elaborate|clarify|translate|rephrase|rewrite|compare|expand|simplify|describe"),
  words("give|tell|show|list|write|draft|make|put|say|walk|remind|turn|break|rank|cite|eli5|ask"),
  roughly("summarize|summarise|shorten|steelman|reword|outline|define|estimate|convert"),
  words(
    "help|play|argue|pretend|imagine|suppose|spell|point|link|name|prepare|create|quote|unpack",
  ),
  words("erklär|erkläre|übersetz|übersetze|schreib|schreibe|explica|explícalo|explícame|traduce"),
  words("tradúcelo|redacta|escribe|dame|explique|expliquemoi|traduis|rédige|écris|donnemoi"),
  words(
    "i|we? need|want a|an",
    "one|two|three|1|2|3 line|lines|sentence|sentences|bullets|paragraph",
  ),
);

// Summary

const card = words(
  "it|this|that|everything up?",
  "all of? this|that|it",
  "the|this|that whole? card|council|thread|debate|verdict|result|answer|thing|discussion",
);
const brief = words("a|an|the? quick|short|brief|little?");
export const summary = sequence(
  either(
    sequence(
      words(
        "give|get|send|show|gimme me|us?",
        "can|could|may? i|we? get|have|need|want",
        "whats|got",
        "what is|was",
        "quickly?",
      ),
      brief,
      either(
        sequence(words("tl"), phrase.sign(";:/,."), words("dr")),
        words("tldr|tl|recap|gist|upshot|takeaway|takeaways|verdict|conclusion", "tl dr"),
        roughly("summary|summarize|summarise", "short|quick version", "bottom line", "bottomline"),
        words("sum it|this|that? up", "key|main points|takeaway|takeaways"),
      ),
      optional(sequence(words("of|on?"), card)),
    ),
    words("in short|brief|summary", "in a nutshell", "long story short", "catch me|us up"),
    sequence(words("too long"), optional(phrase.pause), words("didnt read")),
  ),
  words("for me|us", "again|here|then|quickly|briefly?"),
  phrase.done,
);

/** It names no topic, so it asks about this thread's council. */
export const thisDecision = sequence(
  words("what? did|have we decide|decided anything?", "what? has|was this|it been? decided"),
  words("on|about this|it|that", "in the end", "yet|here|then|already?"),
  words("yet?"),
  phrase.done,
);

export const takenBack = either(
  phrase.retraction,
  sequence(words("actually? no|nah|dont|wait"), phrase.clauseEnd),
);

// A person's own view

export const firstPerson = words("i|im|id|ive|ill|me|my|imo|imho|personally");

export const addView = either(
  sequence(
    words("add|record|log|note|register|give|share|put|change|update down?"),
    roughly("my|a|an own? view|stance|vote|objection|dissent|opinion|position|take|disagreement"),
  ),
  words("i|id? want|like to? go on the? record"),
);

export const unseal = sequence(
  either(
    sequence(
      either(words("open|unlock|release up?"), roughly("reveal|unseal|unveil")),
      words(
        "it|this|them|everything up?",
        "all? the|their|everyones? sealed? answers|council|card|results|result|verdict|views|stances",
      ),
    ),
    roughly("reveal|unseal"),
    words("open up", "break|lift the seal", "show everyone the answers|results|card"),
  ),
  words("now?"),
  before(either(end, phrase.gap, phrase.please, phrase.thanks)),
);

// Thanks

function anyOf(list: string): Set<string> {
  return new Set(list.split(/\s+/u));
}

const PRAISE = anyOf(`thanks thank thx thnx thanx thks ty tysm tyvm ta cheers appreciated appreciate
  gracias merci danke dank obrigado obrigada grazie bedankt tack takk kiitos dzięki dziękuję спасибо
  谢谢 谢谢你 多谢 ありがとう ありがとうございます 감사합니다 고마워 شكرا धन्यवाद teşekkürler
  lol lmao haha nice great cool perfect awesome wow agreed noted interesting ok okay k kk good neat
  helpful helps helped useful brilliant amazing excellent love lovely legend sweet super fantastic
  sense got gotcha understood fair solid done nailed kudos bravo thorough clear 1 perfecto parfait
  genial perfekt hilfreich nickel`);
const PADDING =
  anyOf(`a an the this that thats it its is was you u youre i we me us so very much lot
  lots really all for and one job work bot stuff point well makes many ton million mate team folks
  buddy man again exactly just what needed need enough do will thatll sounds looks guys everyone oh ah
  yeah yep yes alright right indeed answer summary help quick fast muchas mil beaucoup vielen schön sehr muito mille
  je wel as always dir euch por todo большое`);

export const praise = token(({ value }) => PRAISE.has(value));
export const pleasantry = either(
  praise,
  token(({ kind, value }) => PADDING.has(value) || kind === "emoji" || value === "+"),
);
/** After thanks, what the person will do next asks for nothing. */
export const farewell = either(
  sequence(upTo(1, words("many|big")), either(phrase.thanks, roughly("thanks"))),
  words("appreciate the|your"),
  words(
    "ill|well|will|sending|sharing|forwarding|taking",
    "i|we will",
    "that|this helps|helped|saved|saves|gives",
  ),
  sequence(words("thats|very|really|super", "that|this is|was"), upTo(2, phrase.anyWord), praise),
);
