// A channel can do nothing about a setting, so it is told only what happened. This reads Council's
// own English, before any value is put in: never what a person or a model wrote.

const NAMES_A_SETTING =
  /council\.yaml|\{(variable|setting)\}|\b[A-Z]+_[A-Z_]+\b|\b(Check|Set) [A-Z\d_]+\.| --[a-z]|\bcouncil doctor\b/;
const BETWEEN_SENTENCES = /(?<=[.?]”?) (?=[\p{Lu}{“])/u;

/** The keys that a channel gets in place of one that names a setting, or null if it names none. */
export function plainKeys(key: string): string[] | null {
  if (!NAMES_A_SETTING.test(key)) return null;
  const sentences = key.split(BETWEEN_SENTENCES);
  const first = sentences.findIndex((it) => NAMES_A_SETTING.test(it));
  const isChoice = /an admin can/i.test(sentences[first] ?? "");
  const whatHappened = sentences.slice(0, first).join(" ");
  return [whatHappened, isChoice ? "An admin can change that." : "An admin can fix that."].filter(
    Boolean,
  );
}
