#!/usr/bin/env node
// No static import: on an old Node the dependencies crash before anything could explain why.
if (Number.parseInt(process.versions.node, 10) < 24) {
  console.error(
    `Council needs Node 24 or later, and this is ${process.version}. Get it at https://nodejs.org.`,
  );
  process.exit(2);
}

// Most of a short command's time goes to compiling its libraries.
(await import("node:module")).enableCompileCache();
await import("../dist/main.js");
