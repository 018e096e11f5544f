// The types that cover every kind of run, derived from the registry.

import type { InWords } from '../core/messages/index.ts';
import type { CommonDecision } from '../core/rules/decisions.ts';
import type { EventUnion, RunEvent } from '../core/rules/events.ts';
import type { CommonDecisionJson, CommonRunJson } from '../shared/api/run.ts';
import type { Kind } from './kind.ts';
import type * as registry from './registry.ts';

type Registered = (typeof registry)[keyof typeof registry];
type PartsOf<K> = K extends Kind<infer Types, infer _Request, infer Json> ? { types: Types; json: Json } : never;
type All = PartsOf<Registered>;

export type Intersection<Union> = (Union extends unknown ? (one: Union) => void : never) extends (
  all: infer Every,
) => void
  ? Every
  : never;

/** The events of all kinds, by name. */
export type KindEvents = Intersection<All['types']['events']>;

export type DecisionKind = CommonDecision | All['types']['decisions'];

/** An event as the API and the socket give it. */
export type EventJson = InWords<(RunEvent | EventUnion<KindEvents>) & { seq: number; at: string }>;

export interface DecisionJson extends CommonDecisionJson {
  kind: DecisionKind;
}

/** A run as the API and `--json` give it. */
export type RunJson = Omit<CommonRunJson, 'decisions'> & { decisions: DecisionJson[] } & Partial<
    Intersection<All['json']>
  >;

export interface InboxJson {
  decisions: (DecisionJson & { run: Pick<RunJson, 'id' | 'description' | 'dir'> })[];
}
