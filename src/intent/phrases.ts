import {
  before,
  either,
  end,
  optional,
  roughly,
  type Rule,
  sequence,
  token,
  upTo,
  words,
} from "./grammar.ts";

// Joints

export const mention = token(({ kind }) => kind === "mention");
export const pause = token(({ kind }) => kind === "pause");
export const gap = token(({ kind }) => kind === "pause" || kind === "emoji" || kind === "mention");
export const anyWord = token(({ kind }) => kind === "word");
export const colon = token(({ kind, value }) => kind === "pause" && ":—–-\n".includes(value));
export const please = either(roughly("please"), words("pls|plz|kindly"));
export const thanks = words("thanks|thx|ty|tia|cheers", "thank you");
export const clauseEnd = before(either(end, gap, please, thanks));

/** Nothing but courtesy follows: "stats" is a command, and "stats say we are losing" is not. */
export const done = sequence(upTo(6, either(gap, please, thanks)), end);

export const fullStop = sign(".!?\n");
export const lastWords = sequence(upTo(6, either(gap, thanks, sign(")]"))), end);

/** Any one of these marks. */
export function sign(marks: string): Rule {
  return token(({ kind, value }) => kind !== "quoted" && marks.includes(value));
}

/** What follows one of these belongs to the same phrase. */
export const functionWord = words(
  "the|a|an|our|my|their|your|to|of|for|from|on|in|at|by|with|or|and|vs|versus|than|about",
  "is|are|be|was|were|have|has|use|using|need|offer|i|we|you|me|us|not|no|without|if|please",
);

export const greeting = either(
  gap,
  words("hey|hi|hello|yo|morning all|team|folks|everyone|there?", "good morning|afternoon|evening"),
);

export const leadIn = either(
  greeting,
  please,
  words(
    "ok|okay|alright|right|so|now|just|also|actually|yes|yeah|hmm|sorry|oops|wait",
    "can|could|would|will you|u",
    "can|could we",
    "lets",
    "let us",
    "id|wed like|love you? to",
    "i|we would like|love you? to",
    "i|we want|need you to",
    "i want to",
    "time to",
    "go ahead and",
    "when|if you get|have a sec|second|minute|moment|chance",
  ),
);

// Convening

const gerundLeadIn = words("would|do? you? mind", "how about");
const article = words("a|an|the|another? new|fresh|quick|second|full|proper?");
export const council = roughly("council|counsel");

/** A word of an option, and so never the name of a seat. */
export const settingWord = either(
  roughly(
    "light|medium|heavy|auto|lightweight|heavyweight|tier|mode|flow|pastein|plain|referee|sealed",
  ),
  roughly("parallel|debate|sequential|dual|guided|round|rounds|seat|model|vendor|member|person"),
  token(({ value }) =>
    /^(?:\d+|single|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)(?:round|seat|model|vendor|member|person)?$|^(?:light|medium|heavy)tier$|^debate(?:mode|style)$/u.test(
      value,
    ),
  ),
);
/** "A heavy, 3-round council". */
const modifiers = upTo(6, sequence(settingWord, optional(sign(","))));
export const triggerEnd = either(council, words("panel|review|think"));
export const triggerNoun = either(council, roughly("multivendor|multi|second|2nd"));
const models = sequence(words("the|all? the|other|ai?"), roughly("models"));
const obtain = either(
  words("get|run|do|start|request", "give|get me|us", "can|could|may i get|have", "have"),
  words("i|we? need|want", "id|wed like|love", "i|we would like|love"),
  sequence(gerundLeadIn, words("getting|running|doing")),
);

export const conveneCouncil = sequence(
  either(roughly("convene|reconvene"), sequence(gerundLeadIn, roughly("convening"))),
  article,
  modifiers,
  council,
);

/** What autocorrect makes of "convene". It is also plain English, so it needs more evidence. */
export const convinceCouncil = sequence(words("convince|convey|conceive a new?"), council);

export const modelsDebate = sequence(
  either(words("have|let|make|get|ask"), sequence(gerundLeadIn, words("having|letting"))),
  models,
  words("to?"),
  roughly("debate"),
);

export const vendorsThink = sequence(
  either(words("what do|would"), words("ask|see what")),
  roughly("the? other vendors think"),
);

export const vendorReview = roughly("multivendor review", "multi vendor review");

/** The two triggers that are nouns, and so can also be the subject of a remark. */
export const review = sequence(
  article,
  modifiers,
  either(roughly("second|2nd opinion|opinions from the|our? panel"), vendorReview),
);
export const obtainReview = sequence(obtain, review);

/** With a mention, the bot needs no magic word. */
export const startCouncil = either(
  sequence(
    either(obtain, words("hold|call|summon|assemble|spin|set|kick|fire up|off?")),
    words("a|another new|fresh|quick?"),
    modifiers,
    council,
  ),
  words("ask the council|panel|models"),
);

export const callIn = words(
  "convene|summon",
  "bring|pull|loop|call in",
  "run this|it|that by|past",
);

export const viewNoun = words("take|takes|view|views|opinion|opinions|thoughts|input");
const speak = sequence(
  words("to|would|both|each|all?"),
  words(
    "say|think|make|advise|recommend|suggest|debate|discuss|argue|review|comment|critique",
    "weigh|chime in",
    "take a? look at?",
    "look at",
    "have to say",
  ),
);

/** What seats are called on for. */
export const opine = either(speak, viewNoun);

/** Leads from a trigger to its subject, and is part of neither. */
export const link = either(
  words("on|about|abt|of|over|into|for|re|around", "to look at", "to weigh in on"),
  roughly("regarding", "to decide|discuss|debate|review|settle|consider on?"),
);

/** Opens a subject that has no link or punctuation before it. */
export const subjectOpener = either(
  words("whether|with|using|how|what|whats|which|why"),
  words("should|shall|can|could|do|would|is|are we|i|our|it|this|there"),
  token(({ kind }) => kind === "quoted"),
);

const threadNoun = words("thread|conversation|discussion|message|one");
export const pointer = either(
  sequence(words("all? of? this|that"), optional(threadNoun), words("above|here?")),
  words(
    "it|these|above",
    "the|everything above",
    "the above? thread|conversation|discussion above?",
  ),
  token(({ value }) => /^(?:👆|☝|⬆|↑|\^|:point_up(?:_2)?:|:arrow_up:)$/u.test(value)),
);

/** "This approach" points at the thread too, but its words are worth keeping. */
export const namedPointer = either(
  sequence(words("this|that|these|those"), anyWord, clauseEnd),
  sequence(words("the|my|our"), anyWord, words("above", "in this thread"), clauseEnd),
);

// Talk about a request

/** Directly before a trigger, these negate or report it. */
export const disclaimer = words(
  "dont|not|never|said|says|say|type|typed|typing|write|wrote|example|syntax",
);
export const declined = either(
  sequence(
    words("dont", "do not", "no need to", "no|not"),
    words("convene|start|run|ask|council|councils|yet|answer"),
  ),
  words("jk", "just? kidding|joking", "never mind", "nvm|nevermind"),
);
export const condition = words("if|unless|whenever", "next|last|every time");
export const finiteVerb = words(
  "is|isnt|was|wasnt|were|has|had|went|got|came|said|says|sounds|seems|costs|took|moved|starts",
);
export const subordinator = words("whether|if|how|what|which|why|who|when|where|that");
export const anotherTime = sequence(
  either(
    words(
      "later|tomorrow|tonight|offline|sometime",
      "next week|sprint|month|time",
      "at standup|lunch",
      "in person",
    ),
    words("on? monday|tuesday|wednesday|thursday|friday|saturday|sunday"),
  ),
  clauseEnd,
);
export const postponed = either(
  sequence(optional(sequence(optional(link), pointer)), anotherTime),
  sequence(
    optional(link),
    pointer,
    words("at|during|after|when|once|if|next", "in|over our|the|a|tomorrows|coffee|lunch"),
  ),
);
export const retraction = sequence(
  words("no|nah|nope|lol|lmao|jk|really|seriously way|thanks|need?", "they|he|she said"),
  optional(gap),
  end,
);

// In a council's thread

export const goDeeper = sequence(
  either(words("go|dig|dive|drill"), sequence(gerundLeadIn, words("going|digging"))),
  words("a? bit|little?"),
  roughly("deeper"),
);
export const followUp = sequence(
  words("a|one? quick?"),
  roughly("followup question?", "follow up question?"),
);
export const disputedPoint = sequence(
  words("the|that?"),
  roughly("disputed|contested point|claim", "dispute|disagreement"),
  either(words("about|on|over|regarding|around"), clauseEnd),
);

/** Where any of the triggers ends, whether or not it turns out to be a request. */
export const anyTrigger = either(
  conveneCouncil,
  convinceCouncil,
  startCouncil,
  modelsDebate,
  vendorsThink,
  review,
  obtainReview,
  goDeeper,
  followUp,
);

// Commands

export const cancel = either(
  sequence(
    either(roughly("cancel|abort"), words("stop|halt")),
    words(
      "it|that|this|everything?",
      "the|this|that|my? current|last? council|debate|run|review|one",
    ),
    words("now?"),
    clauseEnd,
  ),
  sequence(words("nevermind|nvm", "never mind"), optional(gap), end),
);
export const secondThoughts = words("no|nevermind|nvm", "never mind", "wrong channel|thread");

export const recordDecision = either(
  sequence(
    roughly("record|log|save the|our|a|my|this? final? decision"),
    either(clauseEnd, link, words("as|to|that")),
  ),
  sequence(roughly("decide|decided", "final? decision"), before(either(colon, end))),
);
export const announceDecision = either(
  roughly("we|weve|i|ive have? decided|chose|picked"),
  words(
    "were|im going with",
    "we are going with",
    "going with",
    "well|ill|lets? go with",
    "we will go with",
  ),
  roughly("our|the|my final? decision is"),
  roughly("we|weve|i|ive have? made|reached a|our|my|the decision|call", "decision made"),
  words("we|weve|i|ive have? settled on", "we|i went with", "were|im going for"),
);

export const chatter = either(
  thanks,
  words("lol|lmao|haha|nice|great|cool|perfect|awesome|wow|agreed|noted|interesting|ok|okay"),
  words("got it", "makes sense", "good|well bot|job|point|done", "that|this was|is|helps|helped"),
  words("dont|no|not|never", "do not", "+ 1"),
);
