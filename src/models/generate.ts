import type { StepResult, ToolSet } from "ai";
import { z } from "zod";
import { readSymptom } from "./failure.ts";
import { EMPTY_REPLY, isCommentary, limitText, type ModelReply } from "./reply.ts";
import type { SdkModel, SdkRequest } from "./sdk-types.ts";

type Step = StepResult<ToolSet>;

/** Asks for a reply in one piece. Like `doStream`, it throws if the request is turned away. */
export async function generateReply(model: SdkModel, request: SdkRequest): Promise<ModelReply> {
  // Imported by the first short call, so that a process that makes none never holds it.
  const { APICallError, generateText, Output } = await import("ai");
  const { prompt, responseFormat, ...settings } = request;
  try {
    const { finalStep } = await generateText({
      ...settings,
      model,
      messages: prompt,
      // `Output.object` would throw on fenced JSON. This sends the schema and leaves the text alone.
      output: { ...Output.text(), responseFormat: Promise.resolve(responseFormat) },
      maxRetries: 0,
      include: { responseBody: true },
      telemetry: { isEnabled: false },
      // By default, warnings are printed, and a file that a reply links to is downloaded.
      onWarning: () => {},
      experimental_download: (files) => Promise.resolve(files.map(() => null)),
    });
    return readStep(finalStep);
  } catch (error) {
    if (!APICallError.isInstance(error)) throw error;
    const body = readBody(error.responseBody);
    // OpenAI's package makes up an HTTP error for a response that failed after it was accepted.
    const wasAccepted = error.statusCode === 200 || body.object === "response";
    if (!wasAccepted) throw error;
    // The error quotes the whole body, and a model's words must not decide the kind of failure.
    return { ...EMPTY_REPLY, error: readSymptom(body.error ?? error.data) };
  }
}

function readStep({ content, response, finishReason, usage, providerMetadata }: Step): ModelReply {
  const texts = content.filter((part) => part.type === "text").filter((it) => !isCommentary(it));
  const { cacheReadTokens: cacheRead, cacheWriteTokens: cacheWrite } = usage.inputTokenDetails;
  return {
    text: limitText(texts.map(({ text }) => text).join("")),
    answeredBy: response.modelId,
    refused: refusalBody.safeParse(response.body).success,
    finish: {
      finishReason: { unified: finishReason },
      usage: {
        inputTokens: { total: usage.inputTokens, cacheRead, cacheWrite },
        outputTokens: { total: usage.outputTokens },
        raw: usage.raw,
      },
      providerMetadata,
    },
    error: null,
  };
}

/** OpenRouter's package drops a refusal. */
const refusalBody = z.object({
  choices: z.tuple([z.object({ message: z.object({ refusal: z.string().min(1) }) })]),
});

const failedBody = z.object({ object: z.unknown(), error: z.unknown() }).partial();

/** OpenAI's package hands over the body already parsed, whatever its types say. */
function readBody(body: unknown): z.infer<typeof failedBody> {
  try {
    return failedBody.parse(typeof body === "string" ? JSON.parse(body) : body);
  } catch {
    return {};
  }
}
