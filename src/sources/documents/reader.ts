// The process that reads one document. Each format's libraries load here, and nowhere else.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { NotRead, notRead } from "../not-read.ts";
import { type Contents, fit, wholeFile } from "./contents.ts";
import type { ReadingJob } from "./isolation.ts";

/** On a thread of its own, since a parser can hold the main one for as long as it likes. */
const WATCHDOG = `
  const parent = process.ppid;
  setInterval(() => {
    const isOver = process.memoryUsage.rss() > ${Number(process.argv[2])};
    if (isOver || process.ppid !== parent) process.kill(process.pid, "SIGKILL");
  }, 20);`;

async function open(job: ReadingJob): Promise<() => Contents | Promise<Contents>> {
  switch (job.format) {
    case "pdf":
      return import("./pdf/pdf.ts").then((it) => () => it.readPdf(job.bytes));
    case "office":
      return import("./office/office.ts").then(
        (it) => () => it.readOffice(job.bytes, job.characters),
      );
    case "old-office":
      return import("./converted/old-office.ts").then((it) => () => it.readOldOffice(job.bytes));
    case "rtf":
      return import("./converted/rtf.ts").then((it) => () => it.readRtf(job.bytes));
    case "email":
      return import("./email.ts").then((it) => () => it.readEmail(job.bytes));
    case "text":
      return () => wholeFile(job.text);
    case "html":
      return import("./html/html.ts").then((it) => () => it.readHtml(job.text));
  }
}

const watchdog = new Worker(WATCHDOG, { eval: true });
const [[job]] = (await Promise.all([once(process, "message"), once(watchdog, "online")])) as [
  [ReadingJob],
  unknown,
];
// Outside the `try`: a library that fails to load is no fault of the file's.
const read = await open(job);
let result;
try {
  result = await fit(job.origin, await read(), job.characters);
} catch (error) {
  const why = error instanceof NotRead ? error.why : undefined;
  result = notRead(job.origin.name, why?.cause ?? "broken", why?.detail);
}
process.send?.(result, () => process.exit());
