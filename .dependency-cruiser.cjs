// A message travels one way: adapter → intent → service → record → queue → worker → view → adapter.
const PURE_LIBRARIES = "node_modules/(zod|jsonrepair|marked|chrono-node|fastest-levenshtein)/";
const OUR_CODE = "^(src|adapters|workers)/";
const ERRORS = "^src/errors\\.ts$";
const ADAPTER_CONTRACTS =
  "^src/(views/view|service/chat|council/place|errors|log|package-root)\\.ts$";

const forbid = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    forbid("no-cycles", {}, { circular: true }),
    forbid("imports-resolve", {}, { couldNotResolve: true }),
    forbid("product-needs-no-test-code", {}, { path: "^(test|bench|scripts)/" }),
    forbid("product-needs-no-dev-dependency", {}, { dependencyTypes: ["npm-dev"] }),
    forbid(
      "council-is-pure",
      { path: "^src/council/" },
      { pathNot: ["^src/council/", ERRORS, PURE_LIBRARIES] },
    ),
    forbid(
      "intent-is-pure",
      { path: "^src/intent/" },
      { pathNot: ["^src/(intent|council)/", ERRORS, PURE_LIBRARIES] },
    ),
    forbid(
      "views-know-only-the-council",
      { path: "^src/views/" },
      {
        pathNot: [
          "^src/(views|council)/",
          "^crypto$",
          "node_modules/yaml/",
          ERRORS,
          PURE_LIBRARIES,
        ],
      },
    ),
    forbid(
      "adapters-know-only-their-contracts",
      { path: "^adapters/([^/]+)/", pathNot: "^adapters/terminal/" },
      { path: OUR_CODE, pathNot: ["^adapters/$1/", "^adapters/[^/]+$", ADAPTER_CONTRACTS] },
    ),
    forbid(
      "shared-adapter-code-knows-only-the-contracts",
      { path: "^adapters/[^/]+$" },
      { path: OUR_CODE, pathNot: ["^adapters/[^/]+$", ADAPTER_CONTRACTS] },
    ),
    forbid(
      "the-terminal-may-also-use-any-view",
      { path: "^adapters/terminal/" },
      {
        path: OUR_CODE,
        pathNot: ["^adapters/(terminal/|[^/]+$)", "^src/views/", ADAPTER_CONTRACTS],
      },
    ),
    forbid(
      "only-the-cli-wires-adapters-and-workers",
      { path: "^src/", pathNot: "^src/cli/" },
      { path: "^(adapters|workers)/" },
    ),
    forbid("workers-know-no-adapter", { path: "^workers/" }, { path: "^adapters/" }),
    forbid("nothing-imports-the-cli", { pathNot: "^src/cli/" }, { path: "^src/cli/" }),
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
