import { errorMessage } from "../lib/errors.ts";
import type { Engine } from "./tables.ts";

/** Each pattern is tried on an error's code followed by its message. */
type Diagnoses = [RegExp, string][];

const RESTORE =
  "Stop Council and restore a backup, or move the file away to start an empty record.";
const START_IT = "Start the server or correct DATABASE_URL; without it, Council uses SQLite.";
const OWN_SCHEMA =
  "Give Council a database of its own, or create a schema for it and add options=-csearch_path%3DSCHEMA to DATABASE_URL.";

/** Faults of the storage itself, which can fail one write and let a smaller one through. */
const STORAGE: Diagnoses = [
  [/^53100|^ENOSPC|disk is full/, "The disk is full. Free some space on it, or enlarge it."],
  [/disk I\/O error/, "The disk refused to read or write. See if it is full or over its quota."],
  [/malformed|file is not a database/, `The file is corrupt. ${RESTORE}`],
  [/^XX00[12]/, "The database is corrupt. Restore a backup."],
];

const POSTGRES: Diagnoses = [
  [/^ENOENT/, "A file that DATABASE_URL names is missing. Correct its path."],
  [/^ENOTFOUND|^EAI_AGAIN/, "That host name is unknown. Correct DATABASE_URL."],
  [/ALTNAME/, "Its TLS certificate is for another name. Use that name in DATABASE_URL."],
  [/CERT_HAS_EXPIRED/, "Its TLS certificate has expired. Renew it."],
  [/client certificate/, "Add sslcert=FILE and sslkey=FILE to DATABASE_URL."],
  [
    /certificate/,
    "Its TLS certificate is not trusted. Add sslrootcert=FILE to DATABASE_URL, with the file of the authority that signed it.",
  ],
  [/does not support SSL/, "Turn TLS on in the server, or take sslmode out of DATABASE_URL."],
  [/no encryption|SSL off/, "It may insist on TLS. Add sslmode=verify-full to DATABASE_URL."],
  [/pg_hba/, "Allow this machine and user in the server's pg_hba.conf."],
  [/^28|SASL/, "Correct the user name and password in DATABASE_URL."],
  [/^3D000/, "Create that database, or correct the end of DATABASE_URL."],
  [/^3F000/, "Create the schema in search_path, and grant this user USAGE and CREATE on it."],
  [/^42501/, "This user lacks a right. Grant it CREATE on the schema, and Council's tables."],
  [/^42P07|^42703/, `Another application's table has a name that Council needs. ${OWN_SCHEMA}`],
  [/^25006/, "It is read-only. Point DATABASE_URL at the primary, and see if its disk is full."],
  [/^53300/, "It has no connection to spare. Raise max_connections, or run fewer processes."],
];

const SQLITE: Diagnoses = [
  [/database is locked/, "Another program holds the file. Close that program."],
];

export function isStorageFault(error: unknown): boolean {
  return adviceIn(STORAGE, error) !== undefined;
}

/** The database's own words, then what they mean and what to do. */
export function diagnoseDatabase(engine: Engine, thrown: unknown): string {
  // A host with several addresses fails with one error for each, and no message of its own.
  const error: unknown = thrown instanceof AggregateError ? thrown.errors[0] : thrown;
  const advice =
    engine === "postgres"
      ? (adviceIn([...STORAGE, ...POSTGRES], error) ?? START_IT)
      : (adviceIn([...STORAGE, ...SQLITE], error) ??
        "Set COUNCIL_DATA_DIR to a folder that you can write to.");
  return `${errorMessage(error)}. ${advice}`;
}

function adviceIn(diagnoses: Diagnoses, error: unknown): string | undefined {
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  return diagnoses.find(([pattern]) => pattern.test(`${code} ${errorMessage(error)}`))?.[1];
}
