const PRELOAD = `
  import { syncBuiltinESMExports } from "node:module";
  import os from "node:os";
  os.userInfo = () => ({ username: "ada" });
  syncBuiltinESMExports();
`;

/** The record keeps a command's login name, so a fixture is written and used under a fixed one. */
export const AS_ADA = {
  NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(PRELOAD)}`,
};
