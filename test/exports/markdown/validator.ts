import { parse } from "yaml";

// The rules of council.md's strict validator (spec 0.2), restated. Its own code is not run here.

export const REQUIRED = [
  "coordinator.md",
  "context.md",
  "discussion.md",
  "votes.md",
  "synthesizer.md",
];
const STATUSES = ["open", "contributing", "synthesizing", "decided", "archived"];

export function frontMatterOf(text = "") {
  return parse(/^---\n(.*?)\n---\n/s.exec(text)?.[1] ?? "") ?? {};
}

/** The rules that a folder breaks. `files` has each file's text by its path. */
export function violationsOf(files: Record<string, string>) {
  const votes = frontMatterOf(files["votes.md"]);
  const agents = Object.keys(files).filter((path) => /^agents\/[^/]+\.md$/.test(path));
  const models = [
    ...(votes.registered_agents ?? []),
    ...agents.map((it) => frontMatterOf(files[it])),
  ];
  const lines = (files["discussion.md"] ?? "").split(/\r\n|[\n\r\u2028\u2029]/);
  const isAgent = (line) => line.startsWith("### Agent:");
  const underAgents = lines.some(isAgent) ? lines.slice(lines.findIndex(isAgent)) : [];
  const broken = {
    "missing file": REQUIRED.some((path) => !(path in files)),
    "no agent file": agents.length === 0,
    "unknown status": !STATUSES.includes(votes.status),
    "empty model": models.some(({ model }) => !model?.trim()),
    "phase or motion": /## (Current Phase|Motion):/.test(files["votes.md"] ?? ""),
    "no synthesis": !/^## Council Synthesis$/m.test(files["synthesizer.md"] ?? ""),
    "round in agent heading": lines.some((line) => isAgent(line) && /round\s*\d/i.test(line)),
    "section under an agent": underAgents.some((line) => line.startsWith("## ")),
  };
  return Object.keys(broken).filter((rule) => broken[rule]);
}
