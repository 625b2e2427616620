import { readFileSync } from "node:fs";
import { join } from "node:path";
import addFormats from "ajv-formats";
import { Ajv2020 } from "ajv/dist/2020.js";

let loaded;

function load(thirdPartyDir, routes) {
  const spec = JSON.parse(readFileSync(join(thirdPartyDir, "specs/discord-openapi.json"), "utf8"));
  const ajv = new Ajv2020({ strict: false, logger: false, inlineRefs: false });
  addFormats(ajv);
  ajv.addFormat("snowflake", /^(0|[1-9]\d*)$/).addFormat("nonce", true);
  ajv.addSchema(spec, "spec");
  const checks = new Map();
  // Compiled now, because doing it during an interaction would eat into the deadline.
  for (const route of routes) {
    const [verb, path] = route.split(" ");
    const method = verb.toLowerCase();
    const operation = spec.paths[path]?.[method];
    if (!operation) throw new Error(`${route} is not in Discord's spec`);
    const pointer = `${encodeURIComponent(path.replaceAll("/", "~1"))}/${method}/requestBody/content/application~1json/schema`;
    const validate = operation.requestBody && ajv.getSchema(`spec#/paths/${pointer}`);
    checks.set(route, { validate, names: (operation.parameters ?? []).map(({ name }) => name) });
  }
  return (route, body, query) => {
    const { validate, names } = checks.get(route);
    const unknown = [...query.keys()].find((name) => !names.includes(name));
    if (unknown) return `unknown parameter ${unknown}`;
    return validate && !validate(body) ? ajv.errorsText(validate.errors).slice(0, 600) : null;
  };
}

/** Returns a function that says what is wrong with a request, or null. */
export function specChecker(thirdPartyDir, routes) {
  loaded ??= load(thirdPartyDir, routes);
  return loaded;
}
