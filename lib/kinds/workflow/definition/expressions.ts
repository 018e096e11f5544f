// Conditions and templates. They have the syntax of GitHub Actions, whose library parses and evaluates them.

import { data, Evaluator, type Expr, Lexer, Parser } from '@actions/expressions';
import {
  Binary,
  ContextAccess,
  FunctionCall,
  Grouping,
  IndexAccess,
  Literal,
  Logical,
  Unary,
} from '@actions/expressions/ast';
import { truthy } from '@actions/expressions/result';
import { Fault } from '../../../core/messages/problem.ts';
import { workflowSays } from '../messages/index.ts';

export const ROOTS = ['inputs', 'steps', 'item', 'until', 'run'];
/** They say how the steps that it needs have ended. */
const STANDINGS = ['success', 'failure', 'always'] as const;
const FUNCTIONS = [
  ...STANDINGS.map((name) => ({ name, minArgs: 0, maxArgs: 0 })),
  { name: 'length', minArgs: 1, maxArgs: 1 },
];

export const TEMPLATE = /\$?\{\{((?:'[^']{0,200}'|[^'}]|\}(?!\})){0,500})\}\}/g;

/** Users put a condition in braces too. */
export const bare = (source: string) => /^\s*\$?\{\{([\s\S]*)\}\}\s*$/.exec(source)?.[1] ?? source;

/** Throws the library's complaint. */
export function parse(source: string): Expr {
  const expression = new Parser(new Lexer(source).lex().tokens, ROOTS, FUNCTIONS).parse();
  if (!expression) throw new Fault(workflowSays.emptyExpression);
  return expression;
}

function partsOf(node: Expr): Expr[] {
  if (node instanceof Binary) return [node.left, node.right];
  if (node instanceof Logical || node instanceof FunctionCall) return node.args;
  if (node instanceof IndexAccess) return [node.expr, node.index];
  return node instanceof Unary ? [node.expr] : node instanceof Grouping ? [node.group] : [];
}

function pathOf(node: Expr): string[] | null {
  if (node instanceof ContextAccess) return [node.name.lexeme.toLowerCase()];
  if (!(node instanceof IndexAccess && node.index instanceof Literal)) return null;
  const before = pathOf(node.expr);
  return before && [...before, node.index.literal.coerceString()];
}

/** What it reads, each as far as it is spelt out, such as `['steps', 'look', 'output']`. */
export function referencesIn(node: Expr): string[][] {
  const path = pathOf(node);
  return path ? [path] : partsOf(node).flatMap(referencesIn);
}

export const weighsNeeds = (node: Expr): boolean =>
  (node instanceof FunctionCall && STANDINGS.some((name) => name === node.functionName.lexeme.toLowerCase())) ||
  partsOf(node).some(weighsNeeds);

export interface Scope {
  /** Plain JSON under each of `ROOTS`. It needs only the steps that are named. */
  values(steps: string[]): object;
  standing: Record<(typeof STANDINGS)[number], boolean>;
}

function lengthOf(value: data.ExpressionData): number {
  if (value instanceof data.Array) return value.values().length;
  return value instanceof data.Dictionary ? value.pairs().length : value.coerceString().length;
}

function evaluated(source: string, { values, standing }: Scope): data.ExpressionData {
  const expression = parse(source);
  const steps = referencesIn(expression).flatMap(([root, id]) => (root === 'steps' && id) || []);
  const functions = FUNCTIONS.map((info) => {
    const known = STANDINGS.find((name) => name === info.name);
    const call = (value: data.ExpressionData) =>
      known ? new data.BooleanData(standing[known]) : new data.NumberData(lengthOf(value));
    return [info.name, { ...info, call }] as const;
  });
  return new Evaluator(
    expression,
    JSON.parse(JSON.stringify(values(steps)), data.reviver),
    new Map(functions),
  ).evaluate();
}

export const holds = (source: string, scope: Scope) => truthy(evaluated(bare(source), scope));

export const evaluate = (source: string, scope: Scope): unknown =>
  JSON.parse(JSON.stringify(evaluated(bare(source), scope), data.replacer));

export const asText = (value: unknown) =>
  typeof value === 'string' ? value : value == null ? '' : JSON.stringify(value);

/** In one pass, so that braces in a value stay text. */
export const fill = (template: string, scope: Scope) =>
  template.replace(TEMPLATE, (_all, source: string) => asText(evaluate(source, scope)));
