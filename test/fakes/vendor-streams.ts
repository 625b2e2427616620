import { z } from "zod";

// These put a whole body into the events of the same API,
// keeping its content, finish reason and usage.

const record = z.looseObject({});

export function chatEvents(body: unknown): unknown[] {
  const chat = z.looseObject({ choices: z.array(z.looseObject({ message: record })) }).parse(body);
  const choices = chat.choices.map(({ message, ...choice }) => ({ ...choice, delta: message }));
  return [{ ...chat, object: "chat.completion.chunk", choices }];
}

export function anthropicEvents(body: unknown): unknown[] {
  const { content, stop_reason, ...message } = z
    .looseObject({ content: z.array(record), stop_reason: z.string() })
    .parse(body);
  return [
    { type: "message_start", message: { ...message, content: [] } },
    ...content.flatMap((block, index) => {
      const field = block.type === "text" ? "text" : "thinking";
      const delta = { type: `${field}_delta`, [field]: block[field] };
      return [
        { type: "content_block_start", index, content_block: { type: field, [field]: "" } },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ];
    }),
    { type: "message_delta", delta: { stop_reason }, usage: message.usage },
    { type: "message_stop" },
  ];
}

export function responsesEvents(body: unknown): unknown[] {
  const output = z.array(z.looseObject({ id: z.string(), content: z.array(record).optional() }));
  const response = z.looseObject({ output }).parse(body);
  return [
    { type: "response.created", response: { ...response, output: [] } },
    ...response.output.flatMap((item, output_index) => [
      { type: "response.output_item.added", output_index, item },
      ...(item.content ?? []).map(({ text }) => ({
        type: "response.output_text.delta",
        item_id: item.id,
        output_index,
        delta: text,
      })),
      { type: "response.output_item.done", output_index, item },
    ]),
    { type: "response.completed", response },
  ];
}
