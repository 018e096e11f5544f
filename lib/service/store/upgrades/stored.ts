/** A record as an earlier version stored it. It has no type until it has been upgraded and parsed. */
// biome-ignore lint/suspicious/noExplicitAny: an upgrade moves fields about, and the schema checks what comes of it.
export type Stored = Record<string, any>;
