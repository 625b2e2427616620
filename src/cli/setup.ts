import { type Config, loadConfig } from "../config/config.ts";
import { openStore, type Store } from "../store/store.ts";

export function readConfig(): Config {
  return loadConfig(process.env, process.cwd());
}

/** For the commands that need only the record. */
export async function withStore(
  use: (store: Store, config: Config) => Promise<void>,
): Promise<void> {
  const config = readConfig();
  const store = await openStore(config);
  try {
    await use(store, config);
  } finally {
    await store.close();
  }
}

/** For a command that changes the record and has no queue. The bot's reconciler updates the chat. */
export function offline(store: Store): { store: Store; advance(): Promise<void> } {
  return { store, advance: async () => {} };
}

export function print(result: string): void {
  process.stdout.write(`${result}\n`);
}

export function printJson(result: object): void {
  print(JSON.stringify(result));
}

/** For whatever is not the result. */
export function remark(text: string): void {
  process.stderr.write(`${text}\n`);
}
