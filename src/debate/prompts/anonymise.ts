import { LRUCache } from "lru-cache";
import { memo } from "../../lib/memo.ts";
import type { Charter } from "../../engine/record/charter.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { peoplesWords } from "../../engine/record/topic.ts";
import { councilLanguage } from "../language.ts";
import { capitalise, oneLine } from "../../text/text.ts";

const MODELS = `ChatGPT GPT Claude Gemini Gemma Grok Mistral Magistral DeepSeek Qwen Llama GLM Kimi
  OpenAI Anthropic Google DeepMind xAI Meta Alibaba`.split(/\s+/);
const VERSION = String.raw`(?:[- ](?:\d[\w.]*\b|Opus|Sonnet|Haiku|Pro|Flash|Large|seat|lens))*`;
const REMOVED = "(name removed)";

/** A compiled pattern takes some 70 kB, and most councils have the same lenses and models. */
const patterns = new LRUCache<string, RegExp>({
  max: 50,
  memoMethod: (source) => new RegExp(source, "gi"),
});

export type Anonymise = (text: string) => string;

/**
 * Removes the ways in which a writer says who it is. A vendor that is merely talked about stays,
 * because the question may be about it. Style can still give an author away.
 */
export function anonymiser(record: CouncilRecord): Anonymise {
  const withoutPhrases = phraseRemover(record.charter);
  if (councilLanguage(record) === "en") return withoutPhrases;
  const names = namesOnlyOfAuthors(record);
  if (names.length === 0) return withoutPhrases;
  return (text) => withoutPhrases(text).replace(familyPattern(names), REMOVED);
}

/**
 * The families that nobody is discussing. Such a name can only be its owner introducing itself, in
 * whatever language. An answer that names another's family is discussing all that it names.
 */
function namesOnlyOfAuthors(record: CouncilRecord): string[] {
  const openings = record.turns.filter((turn) => turn.kind === "opening");
  const authors = [...record.charter.seats, ...openings].map(({ model }) => model.family);
  const families = [...new Set(authors)];
  const namedIn = (text: string): string[] =>
    families.filter((family) => text.toLowerCase().includes(family.toLowerCase()));
  const inAnswers = openings.flatMap(({ opening, model }) => {
    const named = namedIn(`${opening.bottomLine ?? ""} ${opening.answer}`);
    return named.some((family) => family !== model.family) ? named : [];
  });
  const discussed = new Set([...inAnswers, ...peoplesWords(record).flatMap(namedIn)]);
  return families.filter((family) => !discussed.has(family));
}

function familyPattern(families: string[]): RegExp {
  return new RegExp(String.raw`\b(?:Chat)?(?:${anyOf(families)})(?![a-z])${VERSION}`, "g");
}

const phraseRemover = memo(({ seats, standIns, referee }: Charter): Anonymise => {
  const models = [...seats.map((seat) => seat.model), ...standIns, referee];
  const lenses = seats.flatMap(({ name, lens }) => [lens?.name ?? name, ...(lens?.aliases ?? [])]);
  const names = [...lenses, ...models.flatMap((model) => [model.id, model.family]), ...MODELS];
  const pattern = patterns.memo(selfIdentification(anyOf(names), anyOf(lenses)));
  return (text) => {
    const rest = text.replace(pattern, "");
    return rest === text ? text : capitalise(oneLine(rest)) || REMOVED;
  };
});

/** In reverse order of the alphabet, a name comes before any that it begins with. */
function anyOf(names: string[]): string {
  const sorted = [...new Set(names)].toSorted().toReversed();
  return sorted.map((name) => RegExp.escape(name)).join("|");
}

function selfIdentification(names: string, lenses: string): string {
  const name = String.raw`(?:(?:the|an?|your) )?(?:(?:${names})(?:['’]s)? )?(?:${names})(?!\w)${VERSION}`;
  const madeBy = String.raw`(?:(?:trained|made|built|created|developed) )?(?:by|from) ${name}`;
  const machine = String.raw`(?:AI|(?:(?:AI|large|language) )*(?:model|assistant))`;
  const role = String.raw`(?:${name}(?: ${machine})?(?:,? \(?(?:an? ${machine} )?${madeBy}\)?)?|an? ${machine} ${madeBy})`;
  // In Markdown, the marks of a list or of emphasis may come before a sentence's first word.
  const start = String.raw`(?<=(?:^|\n|[.!?:;…。\]|] )[-*_#> ]{0,8}|["“(。！？「])`;
  // "As Claude, GPT and Gemini all cost less" and "as good as Claude, I think" are about vendors.
  const noList = String.raw`(?! ${name},? (?:and|or|${name})\b)`;
  const noComparison = String.raw`(?<!\b(?:such|same|as \w+) )`;
  const phrases = [
    String.raw`${start}(?:speaking |writing |answering )?as ${role}[,:]${noList}`,
    String.raw`\b${noComparison}as ${role},?(?= (?:I|my)\b)`,
    String.raw`\bI(?: am|['’]m) ${role}(?:,? and\b|[,.;:]|$)`,
    String.raw`\bI was ${madeBy}[,.;]?`,
    String.raw`(?<=\bI), ${role},(?= )`,
    String.raw`${start}(?:this is )?${name} (?:here|speaking)[,.:]`,
    String.raw`\b(?:from|through|in) (?:my ${name}|(?:the |an? )?(?:${lenses}))(?:['’]s)? (?:lens|view|perspective|standpoint|role),`,
    String.raw`(?<=[.!?]) ?[—–-] ?${name}\.?$`,
    // The other shipped languages. These work even where the council is discussing the name.
    String.raw`${start}als ${name},?(?= \S+ ich\b)`,
    String.raw`${start}(?:como|en tant que|enquanto) ${name},${noList}`,
    String.raw`\b(?:ich bin|(?:yo )?soy|je suis|(?:eu )?sou(?: o)?) ${name}(?:[,.;:]|$)`,
    String.raw`(?:私は、?)?${name} ?として(?:[はの](?=、?私)|(?![はのも知]))、?`,
    String.raw`私は、?${name} ?です。?`,
    String.raw`(?:作为|作為|身为|我是) ?${name} ?[，,。]`,
    String.raw`(?:저는 )?${name}으?로서,?|저는 ${name}입니다\.?`,
  ];
  return phrases.join("|");
}
