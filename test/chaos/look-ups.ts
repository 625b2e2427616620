import { SEARCH_KEY, startSearch } from "../fakes/search.ts";
import { TOOL_PROGRAM } from "../fakes/tool-server.ts";

/** Every council searches. One in four also meets a search that hangs and a tool server that dies. */
export function planFor(question: string): string {
  const isUnlucky = Number(/\d+/.exec(question)) % 4 === 0;
  return JSON.stringify({
    webQueries: [question, ...(isUnlucky ? [`hang: ${question}`] : [])],
    toolCalls: isUnlucky ? [{ server: "wiki", tool: "die", arguments: {} }] : [],
  });
}

export async function startLookUps() {
  const page = { title: "Queues", url: "https://queues.example/", text: "A table is enough." };
  const search = await startSearch("tavily", (query) =>
    query.startsWith("hang") ? "hang" : [page],
  );
  const wiki = { ...TOOL_PROGRAM, allow: ["die"], channels: ["*"], outsiders: true };
  return {
    ...search,
    env: { TAVILY_API_KEY: SEARCH_KEY },
    research: { web: { type: "tavily", baseUrl: search.baseUrl }, tools: { wiki } },
  };
}
