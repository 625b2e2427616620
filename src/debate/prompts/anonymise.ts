import { LRUCache } from "lru-cache";
import { memo } from "../../lib/memo.ts";
import type { Charter } from "../../engine/record/charter.ts";
import { capitalise, oneLine } from "../../text/text.ts";

const MODELS = `ChatGPT GPT Claude Gemini Gemma Grok Mistral Magistral DeepSeek Qwen Llama GLM Kimi
  OpenAI Anthropic Google DeepMind xAI Meta Alibaba`.split(/\s+/);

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
export const anonymiser = memo(({ seats, standIns, referee }: Charter): Anonymise => {
  const models = [...seats.map((seat) => seat.model), ...standIns, referee];
  const lenses = seats.flatMap(({ name, lens }) => [lens?.name ?? name, ...(lens?.aliases ?? [])]);
  const names = [...lenses, ...models.flatMap((model) => [model.id, model.family]), ...MODELS];
  const pattern = patterns.memo(selfIdentification(anyOf(names), anyOf(lenses)));
  return (text) => {
    const rest = text.replace(pattern, "");
    return rest === text ? text : capitalise(oneLine(rest)) || "(name removed)";
  };
});

/** In reverse order of the alphabet, a name comes before any that it begins with. */
function anyOf(names: string[]): string {
  const sorted = [...new Set(names)].toSorted().toReversed();
  return sorted.map((name) => RegExp.escape(name)).join("|");
}

function selfIdentification(names: string, lenses: string): string {
  const version = String.raw`(?:[- ](?:\d[\w.]*\b|Opus|Sonnet|Haiku|Pro|Flash|Large|seat|lens))*`;
  const name = String.raw`(?:(?:the|an?|your) )?(?:(?:${names})(?:['’]s)? )?(?:${names})\b${version}`;
  const madeBy = String.raw`(?:(?:trained|made|built|created|developed) )?(?:by|from) ${name}`;
  const machine = String.raw`(?:AI|(?:(?:AI|large|language) )*(?:model|assistant))`;
  const role = String.raw`(?:${name}(?: ${machine})?(?:,? \(?(?:an? ${machine} )?${madeBy}\)?)?|an? ${machine} ${madeBy})`;
  // In Markdown, the marks of a list or of emphasis may come before a sentence's first word.
  const start = String.raw`(?<=(?:^|\n|[.!?:;…。\]|] )[-*_#> ]{0,8}|["“(])`;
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
  ];
  return phrases.join("|");
}
