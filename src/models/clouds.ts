import type { OAuth2Client } from "google-auth-library";
import { baseModelId, type ProviderSettings } from "../config/providers.ts";
import { familyName, isOfKnownFamily } from "./preference.ts";
import type { ProviderConnection, Sdk, SdkModel } from "./sdk-types.ts";
import { claudeTuner, tuneGemini, tuneOpenAi } from "./tuning.ts";

export async function loadAzure(
  connection: ProviderConnection,
  provider: ProviderSettings,
): Promise<Sdk> {
  const [{ createAzure }, { AnthropicLanguageModel }, tuneClaude] = await Promise.all([
    import("@ai-sdk/azure"),
    import("@ai-sdk/anthropic/internal"),
    claudeTuner(),
  ]);
  const azure = createAzure(connection);
  // Azure serves Claude through Anthropic's API, and other makers' models through Chat Completions.
  const isOpenAi = (name: string): boolean =>
    !isOfKnownFamily(name) || (familyName(name) === "GPT" && !name.includes("gpt-oss"));
  const claude = (deployment: string, modelId: string): SdkModel =>
    new AnthropicLanguageModel(modelId, {
      provider: "anthropic.messages",
      baseURL: connection.baseURL.replace(/openai\/v1$/, "anthropic/v1"),
      headers: { "x-api-key": connection.apiKey, "anthropic-version": "2023-06-01" },
      fetch: connection.fetch,
      transformRequestBody: (body) => ({ ...body, model: deployment }),
    });
  return {
    model(id) {
      const modelId = baseModelId(provider, id);
      if (isClaude(modelId)) return claude(id, modelId);
      return isOpenAi(modelId) ? azure.responses(id, { modelId }) : azure.chat(id, { modelId });
    },
    tune(id, effort) {
      const modelId = baseModelId(provider, id);
      if (isClaude(modelId)) return tuneClaude(modelId, effort);
      // The cache stays on: a provisioned deployment does not take the option that turns it off.
      return isOpenAi(modelId) ? tuneOpenAi(effort) : {};
    },
  };
}

export async function loadBedrock(
  connection: ProviderConnection,
  provider: ProviderSettings,
): Promise<Sdk> {
  const [{ createAmazonBedrock }, { wrapLanguageModel }, tuneClaude] = await Promise.all([
    import("@ai-sdk/amazon-bedrock"),
    import("ai"),
    claudeTuner(),
  ]);
  const { region, keyOwner: accessKeyId, sessionToken } = provider;
  // An empty API key, unlike none, keeps the package from taking one from the environment.
  const signing = { apiKey: "", accessKeyId, secretAccessKey: connection.apiKey, sessionToken };
  const bedrock = createAmazonBedrock({ ...connection, region, ...(accessKeyId && signing) });
  return {
    model: (id) =>
      isClaude(baseModelId(provider, id))
        ? bedrock(id, { modelFamily: "anthropic" })
        : wrapLanguageModel({
            model: bedrock(id),
            // The package would send the schema as a forced tool, which many of these refuse.
            middleware: {
              transformParams: ({ params }) =>
                Promise.resolve({ ...params, responseFormat: undefined }),
            },
          }),
    // The package reads the kind of thinking from the id, which an ARN hides.
    tune: tuneClaude,
  };
}

export async function loadVertex(
  connection: ProviderConnection,
  provider: ProviderSettings,
): Promise<Sdk> {
  const [{ createGoogleVertex }, { createGoogleVertexAnthropic }, tuneClaude, authClient] =
    await Promise.all([
      import("@ai-sdk/google-vertex"),
      import("@ai-sdk/google-vertex/anthropic"),
      claudeTuner(),
      signerFor(provider),
    ]);
  // Given a client and an empty API key, the packages look for no credentials of their own.
  const shared = { fetch: connection.fetch, apiKey: "", googleAuthOptions: { authClient } };
  const gemini = createGoogleVertex({
    ...shared,
    baseURL: `${connection.baseURL}/publishers/google`,
  });
  const claude = createGoogleVertexAnthropic({
    ...shared,
    baseURL: `${connection.baseURL}/publishers/anthropic/models`,
  });
  return {
    model: (id) => (isClaude(id) ? claude(id) : gemini(id)),
    tune: (id, effort, limit) =>
      isClaude(id) ? tuneClaude(id, effort) : tuneGemini(id, effort, limit),
  };
}

const VERTEX_SCOPE = "https://www.googleapis.com/auth/cloud-platform";

/** Google takes a token that the service account signs itself, so no token server is called. */
async function signerFor({ keyOwner, apiKey }: ProviderSettings): Promise<OAuth2Client> {
  const { JWTAccess, OAuth2Client } = await import("google-auth-library");
  const signer = new JWTAccess(keyOwner, apiKey);
  const client = new OAuth2Client();
  client.refreshHandler = () => {
    const headers = signer.getRequestHeaders(undefined, undefined, VERTEX_SCOPE);
    const token = headers.get("authorization")?.replace("Bearer ", "") ?? "";
    // The signer keeps its token and renews it in time, so the client asks on every call.
    return Promise.resolve({ access_token: token, expiry_date: Date.now() });
  };
  return client;
}

function isClaude(id: string): boolean {
  return familyName(id) === "Claude";
}
