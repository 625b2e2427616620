import type { Options } from "../../../../src/engine/record/options.ts";
import type { Catalog } from "../../../../src/models/catalog.ts";
import { byPreference, familyName, sizeInName } from "../../../../src/models/preference.ts";
import { seatPanel, type Seating } from "../../../../src/service/convene/seating/seating.ts";
import { load } from "../../../config/load.ts";
import { inWords } from "../../../../src/words/words.ts";

/** As discovery would rank them. Each is `id=output price`, or a bare id where that is unknown. */
export function discovered(names: string): Catalog {
  const models = (names.match(/\S+/g) ?? []).map((name) => {
    const [id = "", usd] = name.split("=");
    const price = usd === undefined ? null : { input: 1, output: Number(usd) };
    return { provider: "p", id, family: familyName(id), price };
  });
  return { models: byPreference(models, ({ id }) => sizeInName(id)), referee: null, problems: [] };
}

export const ONE = discovered("qwen3=0");
export const TWO = discovered("claude-sonnet-5=10 gpt-6.1-sol=10");
export const FOUR = discovered(`
  claude-haiku-5-5=5 claude-sonnet-5-5=10 claude-opus-5-5=20 claude-opus-4-1=75 claude-opus-6
  gpt-6-luna=0.5 gpt-6.1-sol=10 gpt-6-astra=50 gpt-5.4-pro=180
  gemini-3.5-flash-lite=1 gemini-3.8-flash=4 gemini-2.5-pro=10 gemini-4-argon=20
  grok-4.7=6`);

interface Setting {
  files?: Record<string, string>;
  question?: string;
  context?: string;
  stakes?: string;
}

export function seat(catalog: Catalog, options: Options, setting: Setting = {}) {
  const { files = {}, question = "Build or buy?", context = "", stakes } = setting;
  const seating = seatPanel(catalog, load({}, files), options, { question, context, stakes });
  return { ...seating, remarks: seating.remarks.map(inWords) };
}

export const ids = ({ seats }: Seating) => seats.map(({ id }) => id).join(" ");
export const names = ({ seats }: Seating) => seats.map(({ name }) => name);
export const models = ({ seats }: Seating) => seats.map(({ model }) => model.id).join(" ");
