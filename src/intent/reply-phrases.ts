// What people say under a card.
import { before, either, end, optional, roughly, sequence, token, upTo, words } from "./grammar.ts";
import * as phrase from "./phrases.ts";

/** Words that open a clause and add nothing to it. */
export const filler = either(
  phrase.leadIn,
  words("and|but|then|well|honestly|personally|tbh|ngl|nah|nope|um|uh|ugh|oh|ah|anyway|btw|cool"),
);

// Questions and requests

export const questionMark = phrase.sign("?¿？؟");
export const questionOpener = either(
  words("what|whats|whatd|wat|wut|why|y|how|hows|who|whos|whose|which|where|wheres|wdym|wdyt|any"),
  words("is|isnt|are|arent|was|wasnt|were|does|doesnt|did|didnt|has|would|wouldnt|should|shouldnt"),
  words("do|dont|have|when|will|can|could you|u|we|i|they|the|it|does|did|would|is"),
  words("i|im? just? wonder|wondering|curious|confused", "i? dont|cant understand|get|follow|see"),
  words("not sure what|why|how", "i|we want|need to know|understand"),
);
export const request = either(
  roughly("explain|elaborate|clarify|translate|rephrase|rewrite|compare|expand|simplify|describe"),
  words("give|tell|show|list|write|draft|make|put|say|walk|remind|turn|break|rank|cite|eli5|ask"),
  roughly("summarize|summarise|shorten"),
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

// Redo

const council = words(
  "it|this|that|everything one|all?",
  "the|this|that|your whole|entire? council|debate|thing|question|analysis|verdict|review|panel",
);
const again = words("again|over", "from scratch", "one more time", "once more");
/** These can only mean a new council. */
export const redo = sequence(
  either(
    sequence(roughly("redo|rerun", "re do|run"), optional(council), optional(again)),
    sequence(words("run|do"), council, again),
    words("run again", "start over|afresh", "start again? from scratch", "do a redo|rerun"),
  ),
  words("now?"),
);
/** These may also be about the last answer, or about the team's own work. */
export const retry = either(
  sequence(words("try|think|go|start|look"), optional(council), again),
  sequence(roughly("retry|reconsider|rethink|reassess|reevaluate|revisit"), optional(council)),
  words("redo|rerun the|your numbers|math|maths", "take|have another look|go|pass|shot"),
  words("i|we? need|needs|want a redo|rerun|doover", "doover", "another go|run|pass"),
);
/** Leads from a redo to its fact. */
export const given = words(
  "with|w|without|given|using|assuming|assume|knowing|considering|because|since|factoring|taking|including|based",
  "but|and|now|for|as",
  "this time",
);
/** It asks for other words, not for another council. */
export const wording = either(
  words("shorter|simpler|briefer|longer|clearer|bullets|bullet|jargon|sentences|words|wording"),
  words("in plain? english|french|german|spanish|portuguese|italian|dutch|japanese|chinese"),
);
export const hedge = either(
  words("if|unless|once|when|after|maybe|later|tomorrow|yet|jk|nvm|nevermind|kidding"),
  words("next week|sprint|month|quarter|year", "never mind", "or not", "hold off|on"),
  sequence(phrase.pause, words("actually? no|nah|dont|wait"), phrase.clauseEnd),
  sequence(phrase.pause, words("or")),
);

export const correction = either(
  words(
    "you|u|youve|they|it|this|everyone all|guys? have|totally|completely|also? missed|forgot|forgotten|ignored|ignores|misses|overlooked|assumed|assumes|misread|misunderstood",
    "you|u|they left out",
    "youre|ur|theyre missing|forgetting|ignoring|assuming",
    "you are missing|forgetting|ignoring|assuming",
    "you|u|they|it|this didnt|dont|doesnt|never consider|account|factor|mention|include|know",
    "wrong|incorrect|outdated|inaccurate|stale|correction|fyi",
    "out of date",
    "not|isnt|arent quite? true|right|correct|accurate",
    "new info|information|fact|facts|constraint|numbers|data",
    "turns out",
    "heads up",
    "no longer",
    "forgot to mention|say|add",
    "we|weve already",
  ),
  sequence(words("update|edit"), phrase.colon),
);
/** With one of these a clause states something. */
export const statement = either(
  phrase.finiteVerb,
  words("are|arent|have|havent|hasnt|cant|cannot|wont|dont|doesnt|changed|dropped|left|quit"),
  words("we|weve|our|theres|its|actually|already|only"),
);

// A person's own view

export const addView = either(
  sequence(
    words("add|record|log|note|register|give|share|put|change|update down?"),
    roughly("my|a|an own? view|stance|vote|objection|dissent|opinion|position|take|disagreement"),
  ),
  words("i|id? want|like to? go on the? record"),
);
export const onTheRecord = either(
  roughly("for|on the record"),
  words("ftr", "put|count|mark me down? as|for|in|against|with", "i formally|strongly? object"),
  words("note|record|log that? i|im"),
  words("my own|personal? view|take|vote|stance|position|opinion|objection|dissent|pick|2c"),
  words("my two|2 cents"),
);
const degree = words("still|really|strongly|totally|fully|personally|respectfully|also|mostly|do?");
export const opinion = either(
  sequence(
    words("i|id|im|ill", "i am|would"),
    degree,
    either(
      roughly("agree|disagree|object|dissent|oppose|support|prefer|favour|favor|endorse|concur"),
      words("back|backing|side|siding|vote|voting|lean|leaning|rather|pick|choose|against|opposed"),
      words("with|for|team", "go|stick|stand with|for|by", "in favour|favor", "on board|team"),
      words("not convinced|sold|comfortable|happy|buying|ok|okay|on", "unconvinced"),
      words("dont|cant agree|buy|support|back|like", "do not agree|buy|support|like"),
      words("dont? think|believe|reckon|feel|say we|the|that|this|it|its|thats"),
    ),
  ),
  words("hard|strongly|respectfully? disagree", "objection", "not convinced|sold", "imo|imho"),
  sequence(words("agree|agreed|siding"), words("with")),
  sequence(phrase.sign("+-"), words("1"), words("to|for|on")),
  words("in my view|opinion"),
);
export const personally = words("imo|imho");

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
  sense got gotcha understood fair solid done nailed kudos bravo thorough clear 1 perfecto parfait`);
const PADDING =
  anyOf(`a an the this that thats it its is was you u youre i we me us so very much lot
  lots really all for and one job work bot stuff point well makes many ton million mate team folks
  buddy man again exactly just what needed need enough do will thatll sounds looks guys everyone oh ah
  yeah yep yes alright right indeed answer summary muchas mil beaucoup vielen schön sehr muito mille
  je wel большое`);

export const praise = token(({ value }) => PRAISE.has(value));
export const pleasantry = either(
  praise,
  token(({ kind, value }) => PADDING.has(value) || kind === "emoji" || value === "+"),
);
/** After thanks, what the person will do next asks for nothing. */
export const farewell = either(
  sequence(upTo(1, words("many|big")), either(phrase.thanks, roughly("thanks"))),
  words("ill|well|will|sending|sharing|forwarding|taking", "i|we will", "that|this helps|helped"),
  sequence(words("thats|very|really|super", "that|this is|was"), upTo(2, phrase.anyWord), praise),
);
