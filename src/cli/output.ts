/** How this person runs a command. A checkout has no `council` on the path. */
export const COMMAND = process.env.npm_lifecycle_event === "start" ? "npm start --" : "council";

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
