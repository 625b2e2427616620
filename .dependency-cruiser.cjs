// A message travels one way: adapter → chat → service → record → queue → worker → view → adapter.
const OUR_CODE = "^(src|adapters|workers)/";
const folders = (...names) => `^src/(${names.join("|")})/`;
const files = (...names) => `^src/(${names.join("|")})\\.ts$`;

const PURE_LIB = files("lib/errors", "lib/memo");
const PURE_LIBRARIES =
  "node_modules/(zod|jsonrepair|marked|chrono-node|fastest-levenshtein|lru-cache)/";
const WORDS = files("words/(words|detect)");
const RULES = folders("engine", "prepare", "debate");
const SHOWING = folders("view", "report", "exports", "messages");
const BASE = `${RULES}|${folders("text", "words", "lib")}`;
const CHAT_CONTRACT = files("chat/contract");
const ADAPTER_CONTRACTS = [
  CHAT_CONTRACT,
  folders("lib", "words"),
  files("view/view", "view/sections", "engine/record/place"),
  "^adapters/[^/]+$",
];

const forbid = (name, from, to) => ({ name, severity: "error", from, to });
/** Of our own code, `path` may import itself and `allowed`. */
const layer = (name, path, allowed) =>
  forbid(name, { path }, { path: OUR_CODE, pathNot: [path, ...allowed] });
/** The same, and it may import no package or Node module that is not listed. */
const pure = (name, path, allowed) =>
  forbid(name, { path }, { pathNot: [path, PURE_LIB, PURE_LIBRARIES, WORDS, ...allowed] });

module.exports = {
  forbidden: [
    forbid("no-cycles", {}, { circular: true }),
    forbid("imports-resolve", {}, { couldNotResolve: true }),
    forbid("product-needs-no-test-code", {}, { path: "^(test|bench|scripts)/" }),
    forbid("product-needs-no-dev-dependency", {}, { dependencyTypes: ["npm-dev"] }),

    layer("lib-imports-nothing-of-ours", folders("lib"), []),
    layer("words-know-nothing-of-councils", folders("words"), [folders("lib")]),
    forbid("pure-lib-imports-nothing", { path: PURE_LIB }, { pathNot: PURE_LIB }),
    pure("text-is-pure", folders("text"), [files("engine/record/(charter|place)")]),
    pure("rules-are-pure", RULES, [folders("text")]),
    forbid(
      "the-record-knows-no-step",
      { path: folders("engine/record") },
      { path: folders("prepare", "debate") },
    ),
    forbid(
      "the-engine-knows-no-camp",
      { path: folders("engine") },
      {
        path: folders("prepare", "debate"),
        pathNot: files("prepare/preparations", "debate/(settled|tasks)"),
      },
    ),
    forbid(
      "preparations-take-no-side",
      { path: folders("prepare") },
      { path: folders("debate"), pathNot: files("debate/prompts/parts", "debate/replies/schemas") },
    ),
    pure("intent-is-pure", folders("intent"), [RULES, folders("text")]),
    pure("views-are-pure", SHOWING, [RULES, folders("text"), "^crypto$", "node_modules/yaml/"]),
    forbid(
      "a-view-knows-no-report",
      { path: folders("view") },
      { path: folders("report", "exports", "messages") },
    ),
    forbid(
      "a-report-knows-no-use-of-it",
      { path: folders("report") },
      { path: folders("exports", "messages") },
    ),
    forbid("exports-know-no-message", { path: folders("exports") }, { path: folders("messages") }),
    forbid("messages-know-no-export", { path: folders("messages") }, { path: folders("exports") }),

    layer("config-knows-only-the-rules", folders("config"), [BASE]),
    layer("store-knows-only-rules-and-config", folders("store"), [BASE, folders("config")]),
    forbid(
      "old-shapes-end-where-they-are-read",
      { pathNot: files("store/councils", "service/convene/offers") },
      { path: files("store/upgrade") },
    ),
    layer("models-know-only-rules-and-config", folders("models"), [BASE, folders("config")]),
    layer("sources-know-only-the-rules", folders("sources"), [BASE]),
    layer("research-knows-no-service", folders("research"), [
      BASE,
      folders("config", "models", "sources"),
    ]),
    layer("service-knows-no-front-end", folders("service"), [
      BASE,
      folders("config", "store", "models", "sources", "research", "exports", "intent"),
    ]),
    layer("chat-knows-no-platform-or-store", folders("chat"), [
      BASE,
      folders("config", "models", "intent", "service", "sources"),
      SHOWING,
    ]),
    layer("workers-know-chat-only-by-its-contract", "^workers/", [
      BASE,
      folders("config", "store", "models", "service"),
      SHOWING,
      CHAT_CONTRACT,
    ]),
    layer("mcp-knows-the-service-and-the-terminal", folders("mcp"), [
      BASE,
      folders("config", "service"),
      SHOWING,
      "^adapters/terminal/",
    ]),
    layer("eval-knows-no-front-end", folders("eval"), [
      BASE,
      folders("config", "store", "models", "service", "report"),
    ]),
    layer("runtime-knows-no-cli", folders("runtime"), [
      "^src/(?!cli/|eval/)",
      "^(adapters|workers)/",
    ]),
    layer("cli-reaches-workers-through-the-runtime", folders("cli"), [
      "^(src|adapters)/",
      // The doctor tests the connection by itself.
      "^workers/queue/redis-connection\\.ts$",
    ]),

    forbid(
      "adapters-know-only-their-contracts",
      { path: "^adapters/([^/]+)/", pathNot: "^adapters/terminal/" },
      { path: OUR_CODE, pathNot: ["^adapters/$1/", ...ADAPTER_CONTRACTS] },
    ),
    layer("shared-adapter-code-knows-only-the-contracts", "^adapters/[^/]+$", ADAPTER_CONTRACTS),
    layer("the-terminal-may-also-use-views-and-the-actor", "^adapters/terminal/", [
      ...ADAPTER_CONTRACTS,
      SHOWING,
      files("service/service"),
    ]),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    // Imports of types count too.
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "require", "node", "default"],
    },
  },
};
