import { z } from "zod";
import { CHAT_CHANNEL, name, settingsSection, variable } from "./schema-parts.ts";
import { httpUrl } from "./values.ts";

// The part of council.yaml that says what a council may look up.

export const WEB_TYPES = ["tavily", "searxng", "openrouter", "openai", "anthropic"] as const;

const web = settingsSection({
  type: z.enum(WEB_TYPES).describe("The service that searches. Queries go to it."),
  baseUrl: httpUrl.optional().describe("Its address. The provider's or the usual one unless set."),
  apiKeyEnv: variable
    .optional()
    .describe("The variable that holds its key. The provider's or the usual one unless set."),
  model: name.optional().describe("For a vendor's search: the model that runs it."),
}).refine(({ type, model }) => !model || (type !== "tavily" && type !== "searxng"), {
  path: ["model"],
  error: "is only for openrouter, openai and anthropic. Remove it",
});

const toolName = name.refine((it) => !it.includes("*"), "must name one tool. List each in full");
const channel = name.refine(
  (it) => CHAT_CHANNEL.test(it) || ["*", "direct", "terminal", "mcp"].includes(it),
  'must be a channel\'s id, such as C0123ABCD, or "*", direct, terminal or mcp',
);

const server = settingsSection({
  command: name.optional().describe("The program to start, without its arguments."),
  args: z.array(z.string()).optional().describe("The program's arguments."),
  env: z
    .record(z.string(), z.string())
    .optional()
    .describe("The program's variables. ${NAME} in a value is one of Council's, as from .env."),
  url: httpUrl.optional().describe("The address of a server that speaks streamable HTTP."),
  headersEnv: z
    .record(z.string(), variable)
    .optional()
    .describe("For each header, the variable that holds its value."),
  allow: z.array(toolName).default([]).describe("The tools that may be called. None unless set."),
  channels: z
    .array(channel)
    .default([])
    .describe(
      'Where they may be called: channels\' ids, "*" for all channels, direct, terminal or mcp. Nowhere unless set.',
    ),
  outsiders: z
    .boolean()
    .default(false)
    .describe("Whether they may be called in a channel that is shared with another organisation."),
});

export type WebEntry = z.infer<typeof web>;
export type ToolServerEntry = z.infer<typeof server>;

function problemWith(key: string, entry: ToolServerEntry): string | undefined {
  const { command, args, env, url, headersEnv } = entry;
  if (!/^[\w-]+$/.test(key)) return "needs a name made of letters, digits and dashes";
  if (command && url) return "has both a command and a url. Remove one of them";
  if (command) return headersEnv && "has headersEnv, which goes with a url. Use env";
  if (!url) return "needs a command to start, or a url. Add one";
  if (args) return "has args, which go with a command. Remove them";
  return env && "has env, which goes with a command. Use headersEnv";
}

export const research = settingsSection({
  web: web.optional().describe("Web search. Off unless set, since queries leave the company."),
  tools: z
    .record(z.string(), server)
    .superRefine((servers, context) => {
      for (const [key, entry] of Object.entries(servers)) {
        const message = problemWith(key, entry);
        if (message) context.addIssue({ code: "custom", path: [key], message });
      }
    })
    .default({})
    .describe("The company's MCP servers, by name."),
}).prefault({});
