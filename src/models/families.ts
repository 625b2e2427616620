// What Council knows of models by name. Update it when a maker ships a new line. A new version of
// a line needs no change. Patterns see the id in lower case.

export interface Family {
  name: string;
  ids: RegExp;
  /** The maker's cheap line, where `ANY_FAMILY.small` does not cover it. */
  light?: RegExp;
  /** Its capable, mid-priced line. */
  usual?: RegExp;
  /** Its strongest line. */
  heavy?: RegExp;
  /** The models that read images. */
  sees?: RegExp;
}

/** Best first. A blend, such as DeepSeek's distilled Llama, belongs to the first that matches. */
export const FAMILIES: Family[] = [
  {
    name: "Claude",
    ids: /claude|^anthropic\//,
    usual: /sonnet/,
    heavy: /opus|fable/,
    sees: /claude/,
  },
  {
    name: "GPT",
    ids: /\b(chat)?gpt|(^|\/)o\d\b/,
    usual: /gpt-[\d.]+o?(-sol|-terra)?$/,
    heavy: /astra|-pro\b/,
    sees: /gpt-(4o|4\.\d|[5-9])/,
  },
  {
    name: "Gemini",
    ids: /gemini/,
    usual: /\d-(pro|flash)(-preview)?$/,
    heavy: /argon|-pro\b/,
    sees: /gemini/,
  },
  {
    name: "Grok",
    ids: /grok/,
    light: /fast/,
    usual: /grok-[\d.]+$/,
    heavy: /heavy/,
    sees: /grok-[4-9]/,
  },
  { name: "DeepSeek", ids: /deepseek/, light: /flash/, usual: /pro|chat/, heavy: /reasoner/ },
  {
    name: "Mistral",
    ids: /(mi[sx]|magis|minis|codes|devs|pix)tral/,
    usual: /mistral-(large|medium)/,
    heavy: /large/,
    sees: /pixtral|mistral-(medium|small|large)/,
  },
  { name: "Qwen", ids: /qwen|qwq/, light: /flash|turbo/, usual: /max|plus/, heavy: /max/ },
  { name: "Kimi", ids: /kimi/ },
  { name: "GLM", ids: /glm/, light: /air|flash/ },
  { name: "Llama", ids: /(?<!o)llama/, sees: /llama-?4/ },
  { name: "Gemma", ids: /gemma/, sees: /gemma-?[3-9]/ },
  { name: "Phi", ids: /\bphi-?\d/ },
  { name: "Nova", ids: /amazon[./]nova/, light: /micro/, heavy: /premier/ },
];

export const ANY_FAMILY = {
  small: /\b(mini|nano|lite|luna|haiku|tiny|small|ministral)\b/,
  forCode: /code|devstral/,
  sees: /llava|vision|vl\b/,
  /** Exceptions to every `sees`. */
  textOnly: /code|claude-3-5-haiku|gemma-?3\W(1b|270m)/,
};
