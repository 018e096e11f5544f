import { matching, NO_VALUES, type Reader } from './reading.ts';

/** With and without `--pretty`. Indented lines carry on the message. */
const tsc = matching(
  /^(?<file>\S[^\n]{0,500}?)(?:\(|:)(?<line>\d+)(?:,\d+\):|:\d+ -) error (?<rule>TS\d+): (?<message>.*(?:\n {2,}\S.*){0,5})/gm,
);

const biome = matching(/^(?<file>\S[^\n]{0,500}?):(?<line>\d+):\d+ (?<rule>[\w/]+) .*━+\n\s*[×✖] (?<message>.*)/gm);

/** Its default format: a file's name, then a row for each problem. Warnings count only when nothing else failed. */
const eslint: Reader = (output) => {
  const rows = [...output.matchAll(/^(\S.*)\n((?: +\d+:\d+ +(?:error|warning) .*\n?)+)/gm)].flatMap(
    ([, file = '', block = '']) =>
      [...block.matchAll(/^ +(\d+):\d+ +(error|warning) +(.*?)(?: {2,}(\S+))?$/gm)].map(
        ([, line, level, message, rule]) => ({
          level,
          place: {
            test: null,
            file,
            line: Number(line),
            message: [rule, message].filter(Boolean).join(': '),
            ...NO_VALUES,
          },
        }),
      ),
  );
  const errors = rows.filter(({ level }) => level === 'error');
  return (errors.length > 0 ? errors : rows).map(({ place }) => place);
};

/** The pattern's group is the file. */
const unformatted =
  (formatter: string, pattern: RegExp): Reader =>
  (output) =>
    [...output.matchAll(pattern)].map(([, file = '']) => ({
      ...{ test: null, file, line: null, ...NO_VALUES },
      message: `${file} is not formatted as ${formatter} would.`,
    }));

const prettier = unformatted('Prettier', /^\[warn\] (\S+\.\w+)$/gm);
const biomeFormat = unformatted('Biome', /^(\S[^\n]{0,500}?) format ━/gm);

export const NODE_PLACE_READERS = [tsc, biome, biomeFormat, eslint, prettier];
