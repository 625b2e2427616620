/** How this person runs a command. A checkout has no `council` on the path. */
export const COMMAND = process.env.npm_lifecycle_event === "start" ? "npm start --" : "council";
