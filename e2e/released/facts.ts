// Turns values and JSON Schemas into lines of text, each of which a program may rely on.
import { isDeepStrictEqual } from 'node:util';

const typeOf = (value) => (Array.isArray(value) ? 'array' : typeof value);

/** The fields of a value that was seen. A null says nothing of its type, but the field is there. */
export function fieldsOf(value, path) {
  if (value === null) return [path];
  const inner = Array.isArray(value)
    ? value.flatMap((item) => fieldsOf(item, `${path}[]`))
    : Object.entries(typeof value === 'object' ? value : {}).flatMap(([key, field]) =>
        fieldsOf(field, `${path}.${key}`),
      );
  return [path, `${path} is ${typeOf(value)}`, ...inner];
}

const alternativesOf = (schema) => (schema.anyOf ?? schema.oneOf)?.flatMap(alternativesOf) ?? [schema];
const valuesOf = (schema) => schema.enum ?? ('const' in schema ? [schema.const] : []);

function partsOf(schema, path) {
  const { properties = {}, required = [], items, additionalProperties: others } = schema;
  return [
    ...Object.entries(properties).map(([key, part]) => [part, `${path}.${key}`, required.includes(key)]),
    ...(items ? [[items, `${path}[]`]] : []),
    ...(others?.constructor === Object ? [[others, `${path}.*`]] : []),
  ];
}

/** What one of several shapes needs binds only a program that chooses that shape, by its `kind`. */
function within(shape, path, fact) {
  const [kind, ...others] = valuesOf(shape.properties?.kind ?? {});
  return kind && others.length === 0 && fact.endsWith(' is needed')
    ? `${fact} where ${path}.kind takes ${JSON.stringify(kind)}`
    : fact;
}

/** What a schema takes. It may come to take more, but a field that a program could leave out stays so. */
export const taken = (schema, path, isRequired?) => [
  ...(isRequired === false ? [`${path} may be left out`] : []),
  ...(isRequired ? [`${path} is needed`] : []),
  ...alternativesOf(schema).flatMap((one) => [
    ...[one.type ?? 'anything'].flat().map((type) => `${path} takes ${type}`),
    ...valuesOf(one).map((value) => `${path} takes ${JSON.stringify(value)}`),
    ...partsOf(one, path).flatMap((part) =>
      taken(...part).map((fact) => (one === schema ? fact : within(one, path, fact))),
    ),
  ]),
];

/** What a schema gives. A field's type may not widen. Each of the `named` schemas is spelled out only by itself. */
export function given(schema, path, named = {}, isRequired = false) {
  const always = isRequired ? [`${path} is always there`] : [];
  const name = Object.keys(named).find((key) => key !== path && isDeepStrictEqual(named[key], schema));
  if (name) return [...always, `${path} is a ${name}`];
  const alternatives = alternativesOf(schema);
  const types = new Set(alternatives.flatMap(({ type = 'anything' }) => type));
  return [
    ...always,
    `${path} is ${[...types].sort().join(' or ')}`,
    ...alternatives.flatMap((one) => [
      ...valuesOf(one).map((value) => `${path} can be ${JSON.stringify(value)}`),
      ...partsOf(one, path).flatMap(([part, at, isNeeded]) => given(part, at, named, isNeeded)),
    ]),
  ];
}

const NEEDED = / is needed( where .+)?$/;
const subjectOf = (fact) => fact.replace(NEEDED, '');
const ownerOf = (subject) => subject.replace(/\.[^.]+$/, '');

/** The released facts that no longer hold, and what is newly needed in something that was released. */
export function breaksOf(released, current) {
  const [before, now] = [new Set(released), new Set(current)];
  const wasReleased = (subject) => released.some((fact) => fact.startsWith(`${subject} `));
  const isNewNeed = (fact) => {
    const [need, shape] = fact.split(' where ');
    return !before.has(fact) && !before.has(need) && (!shape || before.has(shape));
  };
  return [
    ...released.filter((fact) => !NEEDED.test(fact) && !now.has(fact)).map((fact) => `no longer: ${fact}`),
    ...current
      .filter((fact) => NEEDED.test(fact) && isNewNeed(fact) && wasReleased(ownerOf(subjectOf(fact))))
      .map((fact) => `new: ${fact}`),
  ];
}

/** The words that these pages show as code. Those of commands, flags and routes name no field, and are left out. */
export function namesShownIn(pages) {
  const code = pages.flatMap((page) => page.match(/```[\s\S]*?```|`[^`\n]+`/g) ?? []).join(' ');
  return new Set(code.replace(/zeus [\w-]+|--[\w-]+|\/api\/\S*/g, '').match(/\w+/g));
}

/** Whether the docs show every field and variable that a fact names. What a request needs binds it whatever they show. */
export function isShown(fact, names) {
  const named = fact.match(/(?<=\.)(?!body\b|argument\d)\w+|(?<= gets )\w+/g) ?? [];
  return NEEDED.test(fact) || fact.includes(' leaves ') || named.every((name) => names.has(name));
}
