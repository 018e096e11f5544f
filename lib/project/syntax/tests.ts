// The tests in a file, and whether each demands anything.

import { groupBy } from '../../core/rules/group-by.ts';
import type { Edit, Grammar, TreeNode } from './grammar.ts';
import { childrenOf, nodeKind, nodesIn, startOf, textOfField } from './grammar.ts';
import type { ParsedFile } from './parse.ts';
import { tokensOf } from './parse.ts';

export interface WrittenTest {
  /** Empty where it is computed. */
  name: string;
  tokens: string;
  /** Its first and last line, which count from 1. */
  lines: [number, number];
  hasAssertion: boolean;
}

const CALL = /^(call|call_expression|method_invocation|macro_invocation)$/;
const ASSERTS =
  /assert|expect|should|verify|check|must|raises|warns|throws|rejects|snapshot|^require\.|^REQUIRE|\bfail$|^\w\.(Error|Fatal|Fail|is$|not|ok|true|false|same|match|like|has|\w*equal|strict)/i;
/** In Rust this takes a value out of a result, and compares nothing. */
const UNWRAPS = /\.expect$/;
/** Cargo runs the examples in a crate's documentation. */
const DOCUMENTED_ASSERTION = /^\s*\/\/[/!].*\bassert\w*!.*/gm;

function calleeOf(node: TreeNode): string {
  const given = node.field('arguments') ?? childrenOf(node).at(-1) ?? node;
  return node
    .text()
    .slice(0, startOf(given) - startOf(node))
    .replace(/\s/g, '');
}

/** With such a word in its name, an assertion only looks at its arguments. */
const COMPARES =
  /_(true|false|equals?|eq|ne|same|null|none|is|in|not|that|less|greater|regex|matches|contains|assertions)(_|$)/;

/** A project's own assertion, as `assertRenders('# a', '<h1>')`, runs the code itself. So does `command.assert()`. */
function runsItsSubject(callee: string, hasArguments: boolean): boolean {
  const [, receiver = '', name = ''] = /^(?:(.*)(?:\.|::))?(\w+)!?$/s.exec(callee) ?? [];
  const words = name.replace(/[A-Z]/g, '_$&').toLowerCase();
  if (/^(assert|expect)_/.test(words)) return !COMPARES.test(words);
  const isResult = receiver.endsWith(')') && !/^require\(/.test(receiver);
  return /^(assert|expect)$/.test(name) && (isResult || (receiver !== '' && !hasArguments));
}

/** An assertion on constants alone, as `assert(true)`, demands nothing. In Go the `if` around it does. */
function hasSubject(grammar: Grammar, node: TreeNode): boolean {
  const isName = (one: TreeNode) => /identifier$/.test(nodeKind(one));
  const lists =
    nodeKind(node) === 'assert_statement' ? [node] : nodesIn(node, (one) => /argument|token_tree/.test(nodeKind(one)));
  if (grammar.name === 'go' || lists.some((list) => nodesIn(list, isName).length > 0)) return true;
  const callee = calleeOf(node);
  return CALL.test(nodeKind(node)) && (/fail$/i.test(callee) || runsItsSubject(callee, !node.text().endsWith('()')));
}

/** `helpers` are the file's own functions, as they are called. What is in one decides, and not its name. */
function asserts(grammar: Grammar, within: TreeNode, helpers: Map<string, TreeNode[]>): boolean {
  function isAssertion(node: TreeNode): boolean {
    if (/^(throw|raise)_statement$/.test(nodeKind(node))) return true;
    if (nodeKind(node) === 'assert_statement') return hasSubject(grammar, node);
    if (nodeKind(node) === 'member_expression') return textOfField(node, 'property') === 'should';
    if (!CALL.test(nodeKind(node))) return false;
    const callee = calleeOf(node);
    const name = [callee, callee.replace(/^(self|this)\./, '')].find((one) => helpers.has(one));
    if (name) {
      // Emptied, so that a helper which calls itself ends the search.
      const others = new Map(helpers).set(name, []);
      return helpers.get(name)?.some((helper) => asserts(grammar, helper, others)) ?? false;
    }
    const bare = callee.replace(/\([\s\S]*\)/, '');
    return ASSERTS.test(bare) && !(grammar.name === 'rust' && UNWRAPS.test(bare)) && hasSubject(grammar, node);
  }
  return nodesIn(within, isAssertion).length > 0;
}

export const hasAssertion = ({ grammar, root }: ParsedFile) => asserts(grammar, root, new Map());

const calledAs = (fn: TreeNode) =>
  `${/^\(\W*(mut )?self\b/.test(textOfField(fn, 'parameters')) ? 'self.' : ''}${textOfField(fn, 'name')}`;

export const linesOfNode = (node: TreeNode): [number, number] => [
  node.range().start.line + 1,
  node.range().end.line + 1,
];

/** The edits that keep a runner from some of a file's tests. Every line stays where it is. */
export const skipping = ({ grammar, root }: ParsedFile, isSkipped: (name: string) => boolean): Edit[] =>
  nodesIn(root, (node) => grammar.testNameOf(node) !== null).flatMap(
    (node) => (isSkipped(grammar.testNameOf(node) ?? '') && grammar.skip?.(node)) || [],
  );

const PLAIN_REQUIRE = /^(const|let|var) \w+ = require\([^()]*\);?$/;

/** Whether all that is new at the top of a file is an import or holds tests. Anything else may reach other files' tests. */
export function addsOnlyTests(before: ParsedFile, { grammar, root }: ParsedFile): boolean {
  const known = new Set(['', ...childrenOf(before.root).map((node) => tokensOf(grammar, node))]);
  const isImport = (node: TreeNode) => grammar.bindingsOf(node) !== null || PLAIN_REQUIRE.test(node.text());
  const isTest = (node: TreeNode) => grammar.testNameOf(node) !== null;
  return childrenOf(root).every(
    (node) => known.has(tokensOf(grammar, node)) || isImport(node) || isTest(node) || nodesIn(node, isTest).length > 0,
  );
}

export function testsIn({ grammar, root }: ParsedFile): WrittenTest[] {
  const isTest = (node: TreeNode) => grammar.testNameOf(node) !== null;
  const isHelper = (node: TreeNode) =>
    grammar.functions.has(nodeKind(node)) && !isTest(node) && node.field('name') !== null;
  const helpers = groupBy(nodesIn(root, isHelper, isTest), calledAs);
  const written = nodesIn(root, isTest).map(
    (node): WrittenTest => ({
      lines: linesOfNode(node),
      name: grammar.testNameOf(node) ?? '',
      tokens: tokensOf(grammar, node),
      hasAssertion: asserts(grammar, node, helpers) || /\/\/ (Unordered o|O)utput:|@Test\(expected/.test(node.text()),
    }),
  );
  const examples = grammar.name === 'rust' ? (root.text().match(DOCUMENTED_ASSERTION) ?? []) : [];
  return [
    ...written,
    ...examples.map((line): WrittenTest => ({ name: '', lines: [0, 0], tokens: line.trim(), hasAssertion: true })),
  ];
}
