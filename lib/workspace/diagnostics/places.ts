/** A place in a project's code that a compiler or a linter complains of. */
export interface Place {
  file: string;
  line: number;
  message: string;
}

type Reader = (output: string) => Place[];

const matching =
  (pattern: RegExp): Reader =>
  (output) =>
    [...output.matchAll(pattern)].map(({ groups = {} }) => ({
      file: groups.file ?? '',
      line: Number(groups.line),
      message: [groups.rule, groups.message?.trim()].filter(Boolean).join(': '),
    }));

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
          place: { file, line: Number(line), message: [rule, message].filter(Boolean).join(': ') },
        }),
      ),
  );
  const errors = rows.filter(({ level }) => level === 'error');
  return (errors.length > 0 ? errors : rows).map(({ place }) => place);
};

export const placesIn: Reader = (output) => [tsc, biome, eslint].flatMap((read) => read(output));
