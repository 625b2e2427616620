import { workedProviders } from "../../workers/lanes.ts";
import { missingKey } from "../models/failure.ts";
import type { Runtime } from "./runtime.ts";

/** Returns a task that warns, once for each, of the providers whose turns this worker leaves alone. */
export function lackingProviders({
  queue,
  service: { config, log },
}: Runtime): () => Promise<void> {
  const warned = new Set<string>();
  const warn = (provider: string, cause: string): void => {
    if (!warned.has(provider))
      log.warn({ provider }, `This worker takes no turns for ${provider}. ${cause}`);
    warned.add(provider);
  };
  return async () => {
    for (const provider of config.providers) {
      const noKey = missingKey(provider);
      if (noKey) warn(provider.name, noKey.message);
    }
    for (const provider of await workedProviders(queue)) {
      if (!config.providers.some(({ name }) => name === provider))
        warn(provider, "Another worker has it. Give every process the same keys and council.yaml.");
    }
  };
}
