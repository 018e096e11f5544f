// Rust.

import type { Binding, Edit, Grammar, TreeNode } from '../grammar.ts';
import { atStartOf, childOf, childrenOf, isComment, kinds, lookUp, nodeKind, textOfField } from '../grammar.ts';

const EMPTY: [RegExp, string][] = [
  [/^(\(\))?$/, '()'],
  [
    /^(bool|[iuf]\d+|[iu]size|char|String|&('\w+ )?(str|\[.*\])|(Vec|VecDeque|Option|(Hash|BTree)(Map|Set))<.*>)$/s,
    'Default::default()',
  ],
];
export const IS_TEST = /#\[(?:\w+::)?(?:test|rstest|test_case)\b/;
export const FOR_TESTS = new RegExp(`(?:${IS_TEST.source}|${/#\[cfg\((?:all\()?test\b/.source})`);

function emptyValueOf(type: string): string | undefined {
  const result = /^(?:\w+::)*Result(?:<([^,]*?)(?:,.*)?>)?$/s.exec(type);
  const inner = lookUp(EMPTY, result ? (result[1] ?? '') : type);
  return inner && result ? `Ok(${inner})` : inner;
}

/** Where a type has no empty value that Zeus knows of, the function panics. */
function empty(fn: TreeNode, body: TreeNode): Edit {
  const isConstant = /\bconst\b/.test(childOf(fn, 'function_modifiers')?.text() ?? '');
  const value = !isConstant && emptyValueOf(textOfField(fn, 'return_type'));
  return atStartOf(body, `if true { ${value ? `return ${value}` : 'unimplemented!()'}; }`);
}

function pathsIn(tree: TreeNode, prefix: string): string[] {
  if (nodeKind(tree) === 'use_list') return childrenOf(tree).flatMap((one) => pathsIn(one, prefix));
  const list = tree.field('list');
  if (list) return pathsIn(list, `${prefix}${textOfField(tree, 'path')}::`);
  return [`${prefix}${tree.text()}`.replace(/::self\b/, '')];
}

/** A node's attributes are the nodes before it. */
function attributesOf(node: TreeNode): string {
  const before = node.prev();
  const isAttached = before && (nodeKind(before) === 'attribute_item' || isComment(before));
  return isAttached ? `${attributesOf(before)}${isComment(before) ? '' : `${before.text()} `}` : '';
}

function bindingsOf(node: TreeNode): Binding[] | null {
  const tree = nodeKind(node) === 'use_declaration' && node.field('argument');
  if (!tree) return null;
  const start = `${attributesOf(node)}${childOf(node, 'visibility_modifier')?.text() ?? ''} use`;
  return pathsIn(tree, '').map((path) => ({
    name: /(\w{2,}|[^_*])$/.exec(path)?.[0] ?? path,
    statement: `${start} ${path};`.trim(),
  }));
}

export const rust: Grammar = {
  name: 'rust',
  files: /\.rs$/,
  isTyped: true,
  functions: kinds('function_item'),
  lists: kinds('source_file declaration_list field_declaration_list enum_variant_list'),
  commaLists: kinds('field_declaration_list enum_variant_list'),
  wrappers: kinds('impl_item mod_item trait_item struct_item enum_item'),
  noStatement: '',
  nameOf: (node) =>
    nodeKind(node) === 'impl_item'
      ? [textOfField(node, 'type').replace(/<.*/s, ''), textOfField(node, 'trait')].filter(Boolean).join(' as ')
      : undefined,
  bindingsOf,
  empty,
  isExported: (_name, head) => /^\s*pub /m.test(head),
  testNameOf: (node) =>
    nodeKind(node) === 'function_item' && IS_TEST.test(attributesOf(node)) ? textOfField(node, 'name') : null,
  isForTests: (head) => FOR_TESTS.test(head),
  // A crate may make errors of the warnings about what is now unused.
  appease: (changed) =>
    `#![allow(unused, unreachable_code, deprecated)] ${changed.replace(/^#!\[(deny|forbid)\(/gm, '#![warn(')}`,
};
