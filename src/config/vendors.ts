export const VENDOR_TYPES = [
  "anthropic",
  "openai",
  "google",
  "xai",
  "mistral",
  "deepseek",
  "openrouter",
  "ollama",
] as const;

export type VendorType = (typeof VENDOR_TYPES)[number];

/** No key turns these on: a machine often holds a cloud's credentials for something else. */
export const CLOUD_TYPES = ["azure", "bedrock", "vertex"] as const;

export type CloudType = (typeof CLOUD_TYPES)[number];
export type ProviderType = VendorType | CloudType | "openai-compatible";

interface Vendor {
  baseUrl: string;
  /** The first that is set is used. */
  keyVariables: string[];
  urlVariable?: string;
}

export const VENDORS: Record<VendorType, Vendor> = {
  anthropic: {
    baseUrl: "https://api.anthropic.com/v1",
    keyVariables: ["ANTHROPIC_API_KEY"],
    urlVariable: "ANTHROPIC_BASE_URL",
  },
  openai: {
    baseUrl: "https://api.openai.com/v1",
    keyVariables: ["OPENAI_API_KEY"],
    urlVariable: "OPENAI_BASE_URL",
  },
  google: {
    baseUrl: "https://generativelanguage.googleapis.com/v1beta",
    keyVariables: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY"],
  },
  xai: { baseUrl: "https://api.x.ai/v1", keyVariables: ["XAI_API_KEY"] },
  mistral: { baseUrl: "https://api.mistral.ai/v1", keyVariables: ["MISTRAL_API_KEY"] },
  deepseek: { baseUrl: "https://api.deepseek.com", keyVariables: ["DEEPSEEK_API_KEY"] },
  openrouter: { baseUrl: "https://openrouter.ai/api/v1", keyVariables: ["OPENROUTER_API_KEY"] },
  ollama: { baseUrl: "http://127.0.0.1:11434/v1", keyVariables: [], urlVariable: "OLLAMA_HOST" },
};

export function isCloudType(name: string): name is CloudType {
  return CLOUD_TYPES.some((type) => type === name);
}

export function isVendorType(name: string): name is VendorType {
  return Object.hasOwn(VENDORS, name);
}
