// Words that say nothing of a subject, in lower case and without accents.

const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/));

export const COMMON_IN_ENGLISH = wordSet(
  `a about all an and any are as at be been but by can could did do does for from had has have how
   i if in into is it its more my no not of on or our should so than that the their them then there
   these they this to us was we were what when whether which who why will with would you your`,
);

/** Japanese, Chinese and Korean. No English word can be mistaken for one of these. */
const COMMON_IN_OWN_SCRIPT = wordSet(
  `について における という として ですか ました でしょう どちら どうして 何 私 私たち 我々 件
   的 了 吗 嗎 呢 吧 是 在 和 与 或 还是 還是 我 我们 我們 你 这 那 这个 什么 什麼 关于 關於 应该 應該 是否 要 有 对 做 做了
   우리 저희 무엇 뭐 뭘 어떻게 왜 대해 대해서 대한 관해 관련 그 이 저 것 수 및 또는 할까요 하나요 해야`,
);

/** German, Spanish, French and Portuguese. Some are subjects in English: "war", "son", "OS". */
const COMMON_BY_LANGUAGE = [
  `aber als am auch auf aus bei das dass dem den der des die ein eine einem einen einer es fur haben
   hat ich im in ist mit nach nicht oder sich sind soll sollen sollte sollten uber um und uns unser
   unsere vom von war warum was welche wenn wie wir wird wurde zu zum zur`,
  `a al como con cual de debemos deberiamos del el en es esta este hemos la las lo los no nos nuestra
   nuestro o para pero por que se si sobre son su un una y`,
  `a au aux avec avons ce cette d dans de des devons devrions du en est et faut il l la le les ne nos
   notre nous on ou par pas pour pourquoi propos qu que quel quelle qui quoi sur un une`,
  `a ao as com como da das de devemos deveriamos do dos e em esta este foi mas na nao no nos nossa
   nosso o os ou para por qual que se sobre um uma`,
].map(wordSet);

/** Japanese writes its particles and endings in hiragana, and few subjects in so little of it. */
const PARTICLE = /^\p{sc=Hiragana}{1,2}$/u;

/** Another language's words go only where it has at least two of them, and more than English has. */
export function withoutCommonWords(words: string[]): string[] {
  const count = (common: Set<string>): number => words.filter((word) => common.has(word)).length;
  const least = Math.max(2, count(COMMON_IN_ENGLISH) + 1);
  const [likeliest] = COMMON_BY_LANGUAGE.filter((it) => count(it) >= least).toSorted(
    (a, b) => count(b) - count(a),
  );
  const lists = [COMMON_IN_ENGLISH, COMMON_IN_OWN_SCRIPT, likeliest];
  return words.filter((word) => !PARTICLE.test(word) && !lists.some((it) => it?.has(word)));
}
