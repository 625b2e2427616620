// Replies in one piece, as each API sends them to a request that is not streamed.

/** A Chat Completions reply. */
export function completion(message: object, finishReason: string, usage?: object) {
  const choice = {
    index: 0,
    message: { role: "assistant", ...message },
    finish_reason: finishReason,
  };
  return {
    id: "c1",
    object: "chat.completion",
    created: 1,
    model: "answering-model",
    choices: [choice],
    usage,
  };
}

type Ending = "finished" | "cut-off" | "refused";

// Each of these counts 100 tokens in and 20 out.

export function chatBody(content: string, ending: Ending) {
  const reason = { finished: "stop", "cut-off": "length", refused: "content_filter" }[ending];
  const usage = { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 };
  return completion({ content }, reason, usage);
}

export function responsesBody(text: string, ending: Ending) {
  const reason = { "cut-off": "max_output_tokens", refused: "content_filter" }[ending];
  const status = reason ? "incomplete" : "completed";
  const content = [{ type: "output_text", text, annotations: [] }];
  return {
    id: "r1",
    object: "response",
    created_at: 1,
    model: "answering-model",
    status,
    incomplete_details: reason ? { reason } : null,
    output: [{ type: "message", id: "m1", role: "assistant", status, content }],
    usage: { input_tokens: 100, output_tokens: 20, total_tokens: 120 },
  };
}

export function anthropicBody(text: string, ending: Ending) {
  return {
    id: "m1",
    type: "message",
    role: "assistant",
    model: "answering-model",
    content: [{ type: "text", text }],
    stop_reason: { finished: "end_turn", "cut-off": "max_tokens", refused: "refusal" }[ending],
    usage: { input_tokens: 100, output_tokens: 20 },
  };
}

export function geminiBody(text: string, ending: Ending) {
  const finishReason = { finished: "STOP", "cut-off": "MAX_TOKENS", refused: "SAFETY" }[ending];
  return {
    candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason }],
    usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 20, totalTokenCount: 120 },
    modelVersion: "answering-model",
  };
}

export function converseBody(text: string, ending: Ending) {
  const reasons = { finished: "end_turn", "cut-off": "max_tokens", refused: "content_filtered" };
  return {
    output: { message: { role: "assistant", content: [{ text }] } },
    stopReason: reasons[ending],
    usage: { inputTokens: 100, outputTokens: 20, totalTokens: 120 },
  };
}
