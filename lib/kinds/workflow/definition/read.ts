// From a file's text to a definition, or to its mistakes, each with its line and column.

import { CST, type Document, isAlias, isMap, isNode, isScalar, isSeq, Lexer, type Node, parseDocument } from 'yaml';
import type { z } from 'zod';
import { describeIssues } from '../../../core/messages/issues.ts';
import { type Message, sentences } from '../../../core/messages/message.ts';
import { messageOf } from '../../../core/messages/problem.ts';
import type { Kind } from '../../kind.ts';
import { workflowSays } from '../messages/index.ts';
import { mistakesIn } from './checks.ts';
import { MAX_DEPTH, MOST_ALIASES, MOST_INPUTS, MOST_STEPS } from './limits.ts';
import { type Mistake, suggestion } from './mistake.ts';
import { type Definition, fileSchema, inputSchema, stepSchema, TYPES } from './schema.ts';

const MOST_TOLD = 20;
/** What other tools call the same thing. */
const FOREIGN: Record<string, string> = {
  ...{ depends_on: 'needs', dependsOn: 'needs', after: 'needs', when: 'if', prompt: 'agent', jobs: 'steps' },
  ...{ command: 'run', bash: 'run', script: 'run', name: 'title', description: 'title', foreach: 'each', for: 'each' },
  ...{ 'continue-on-error': 'mayFail', 'timeout-minutes': 'timeout', pr: 'pullRequest', nodes: 'steps' },
};

export interface Placed {
  line: number;
  column: number;
  text: Message;
}

export interface Reading {
  definition: Definition | null;
  mistakes: Placed[];
  /** For a mistake that only a request shows. */
  place(mistake: Mistake): Placed;
}

/** The deepest node on the way. Behind an alias, that is where the anchor's value stands. */
function nodeAt(document: Document, { path, isOfKey }: Mistake): Node | null {
  let node: unknown = document.contents;
  for (const [index, part] of path.entries()) {
    const holder = isAlias(node) ? node.resolve(document) : node;
    const pair = isMap(holder) ? holder.items.find(({ key }) => String(key) === String(part)) : undefined;
    const isKey = (isOfKey && index === path.length - 1) || (isScalar(pair?.value) && pair.value.value === null);
    const next = isSeq(holder) ? holder.items[Number(part)] : isKey ? pair?.key : pair?.value;
    if (!isNode(next)) break;
    node = next;
  }
  return isNode(node) ? node : null;
}

function mistakesOf(issue: z.core.$ZodIssue): Mistake[] {
  const { path } = issue;
  if (issue.code === 'invalid_key') return [{ path, isOfKey: true, text: workflowSays.badName }];
  if (issue.code === 'invalid_type' && path.join() === 'steps') return [{ path, text: workflowSays.stepsNeeded }];
  if (issue.code === 'invalid_type' && path.length === 0) return [{ path, text: workflowSays.stepsNeeded }];
  if (issue.code !== 'unrecognized_keys') return [{ path, text: describeIssues({ issues: [issue] }) }];
  const known = Object.keys((path.length === 0 ? fileSchema : path[0] === 'inputs' ? inputSchema : stepSchema).shape);
  return issue.keys.map((key) => {
    const meant = known.find((name) => Object.hasOwn(FOREIGN, key) && FOREIGN[key] === name);
    return {
      ...{ path: [...path, key], isOfKey: true },
      text: sentences(workflowSays.unknownKey({ key }), suggestion(meant ?? key, known)),
    };
  });
}

function definitionOf({ description, inputs, steps }: z.infer<typeof fileSchema>): Definition {
  return {
    description,
    inputs: Object.entries(inputs ?? {}).map(([name, input]) => ({ name, ...input })),
    steps: Object.entries(steps).map(([id, step]) => ({
      ...step,
      id,
      type: TYPES.find((type) => step[type] !== undefined) ?? 'run',
      needs: [...new Set([step.needs ?? []].flat())],
    })),
  };
}

function checked(value: unknown, kinds: Kind[]): { definition: Definition | null; found: Mistake[] } {
  const refused = (found: Mistake[]) => ({ definition: null, found });
  const { data, error } = fileSchema.safeParse(value);
  if (error) return refused(error.issues.flatMap(mistakesOf));
  const definition = definitionOf(data);
  if (definition.steps.length === 0) return refused([{ path: ['steps'], text: workflowSays.stepsNeeded }]);
  if (definition.steps.length > MOST_STEPS || definition.inputs.length > MOST_INPUTS)
    return refused([{ path: [], text: workflowSays.tooMany({ steps: MOST_STEPS, inputs: MOST_INPUTS }) }]);
  const found = mistakesIn(definition, kinds);
  return found.length > 0 ? refused(found) : { definition, found };
}

/** The parser recurses, and a stack that overflows in it can end the process. Its lexer does not. */
function tooDeepAt(source: string): number {
  let [offset, brackets, marks] = [0, 0, 0];
  for (const token of new Lexer().lex(source)) {
    const type = CST.tokenType(token) ?? '';
    brackets = Math.max(0, brackets + Number(/^flow-.*-start$/.test(type)) - Number(/^flow-.*-end$/.test(type)));
    marks =
      type === 'newline' || type === 'comma'
        ? 0
        : marks + Number(['seq-item-ind', 'explicit-key-ind', 'map-value-ind'].includes(type));
    if (Math.max(brackets, marks) > MAX_DEPTH) return offset;
    if (!['doc-mode', 'scalar', 'flow-error-end'].includes(type)) offset += token.length;
  }
  return -1;
}

/** YAML takes these for a mapping and a tag. */
const UNQUOTED = /^[ \t]*[\w-]+:[ \t]+(?=\{\{|!)/m;

/** Without what copying from a web page or a chat brings along. Every line and column stays where it is. */
const asTyped = (text: string) =>
  text
    .replace(/\r\n?/g, '\n')
    .replace(/^```(ya?ml)? *$/gim, '')
    .replace(/^[- \u00a0]+|:[ \u00a0]+/gm, (gap) => gap.replaceAll('\u00a0', ' '));

/** These mean nothing when they are left empty. */
const withoutBlanks = (key: string, value: unknown) =>
  value === null && ['description', 'title', 'needs'].includes(key) ? undefined : value;

export function readDefinition(given: string, kinds: Kind[]): Reading {
  const source = asTyped(given);
  const deep = tooDeepAt(source);
  const document = parseDocument(deep < 0 ? source : '', { prettyErrors: false, merge: true, logLevel: 'error' });
  function at(offset: number, text: Message): Placed {
    const before = source.slice(0, offset).split('\n');
    return { line: before.length, column: (before.at(-1)?.length ?? 0) + 1, text };
  }
  function place(mistake: Mistake): Placed {
    const [start = 0, end = 0] = nodeAt(document, mistake)?.range ?? [];
    return at(start + Math.max(0, source.slice(start, end).indexOf(mistake.within ?? '')), mistake.text);
  }
  const refused = (mistakes: Placed[]) => ({ definition: null, mistakes: mistakes.slice(0, MOST_TOLD), place });
  if (deep >= 0) return refused([at(deep, workflowSays.tooDeep)]);

  function read(): Reading {
    // Later errors mostly follow from the first.
    const [fault] = [...document.errors, ...document.warnings];
    if (fault) return refused([at(fault.pos[0], workflowSays.notYaml({ cause: fault.message }))]);
    try {
      // By way of JSON, which refuses an alias that holds itself.
      const value = JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: MOST_ALIASES }), withoutBlanks));
      const { definition, found } = checked(value, kinds);
      const mistakes = found.map(place).sort((a, b) => a.line - b.line || a.column - b.column);
      return definition ? { definition, mistakes, place } : refused(mistakes);
    } catch (error) {
      const isEndless = /alias count|circular/.test(messageOf(error));
      const text = isEndless
        ? workflowSays.tooManyAliases({ most: MOST_ALIASES })
        : workflowSays.notYaml({ cause: messageOf(error) });
      return refused([at(Math.max(0, source.search(/(?<=[\s[,])\*\w/)), text)]);
    }
  }
  const [reading, unquoted] = [read(), UNQUOTED.exec(source)];
  const hint = unquoted && at(unquoted.index + unquoted[0].length, workflowSays.needsQuotes);
  return { ...reading, mistakes: reading.mistakes.map((one) => (one.line === hint?.line ? hint : one)) };
}
