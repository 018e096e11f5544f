// All that the rest of the CLI knows of a kind of run.

import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { Command } from 'commander';
import type { z } from 'zod';
import type { Message } from '../../lib/core/messages/message.ts';
import type { DecisionJson, DecisionKind, RunJson } from '../../lib/kinds/types.ts';
import type { OwnFacts } from '../../lib/shared/reports/wording.ts';
import type { Client } from '../client.ts';
import type { RunOptions } from '../run-request.ts';

/** Starts or resumes a run, and follows it. `own` is what its kind adds to the request. */
export type Start = (
  schema: z.ZodType,
  own: object,
  options: RunOptions,
  onEnd?: (run: RunJson) => Promise<void>,
) => Promise<void>;

/** What a kind declares its commands with. */
export interface Commands {
  command(usage: string, summary: string): Command;
  /** A command that starts a run, with the options that every kind has. */
  runCommand(usage: string, summary: string, oversight: 'auto' | 'ask'): Command;
  start: Start;
  /** Posts one of a run's actions, and goes on with the run. */
  actOn(id: string, action: string, options: { json?: boolean }): Promise<void>;
}

/** An answer, or another action on the run that takes the place of one. */
export type Reply = { option: string; note: string } | { action: string };

/** A question that has keys and a form of its own. */
export interface Menu {
  text(decision: DecisionJson): string;
  /** Null when `signal` ends the wait. */
  ask(decision: DecisionJson, signal: AbortSignal): Promise<Reply | null>;
}

/** What the terminal says of it. */
export interface KindText {
  facts: OwnFacts;
  /** Its report is not in the project's folder. */
  keepsNoFiles?: boolean;
  /** It answers like any command: with little progress and, once it has ended, with this in place of the summary. */
  brief?(run: RunJson): Message;
  /** What is said when a run that has ended is the answer to a request. */
  repeated?: Message;
  /** For a run of this kind: what is worth knowing as it starts, and its lines in the summary. */
  notes?(run: RunJson): Message[];
  summary?(run: RunJson): Message[];
  /** What it can do next for the project of any run whose app is in its folder. */
  offer?: Message;
  menus?: Partial<Record<DecisionKind, Menu>>;
}

export type WithClient = <T>(use: (client: Client) => Promise<T>) => Promise<T>;

/** Waits for a run as long as a client waits for a tool, and gives it with its summary. */
export type WaitFor = (id: string, signal: AbortSignal) => Promise<{ run: RunJson; text: string }>;

export interface KindTools {
  /** What `start_run` takes for it. */
  fields?: z.ZodRawShape;
  add(server: McpServer, withClient: WithClient, waitFor: WaitFor): void;
}

/** Its parts are loaded when they are needed, so that help and `parse` start quickly. */
export interface CliKind {
  name: string;
  addCommands(commands: Commands): void;
  text(): Promise<{ text: KindText }>;
  tools?(): Promise<{ tools: KindTools }>;
}
