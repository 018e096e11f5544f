import { english, say, word } from '../../messages/index.ts';
import { bullets, code, plain } from '../../messages/markdown.ts';
import { joined, paragraphs } from '../../messages/message.ts';
import type { Proposed } from '../../reports/report.ts';
import type { Writer } from '../../reports/writer.ts';
import { workingChecks } from '../../rules/checks.ts';
import type { Run } from '../../rules/state/run.ts';
import type { Task } from '../../rules/state/task.ts';
import { milestoneSays } from './messages/index.ts';
import type { Round } from './schema.ts';
import { DOCUMENTS, hasApprovedDrafts, milestoneOf, phaseLabel } from './state.ts';
import { describeEdge } from './wording.ts';

const statusOf = (task?: Task) => (task ? word(task.status) : milestoneSays.notBegun);

function roundSection(
  { tasks }: Run,
  { phase, items, leftOut }: Round,
  { text, message, section, table }: Writer,
): string {
  const byKey = new Map(tasks.map((task) => [task.key, task]));
  const rows = items
    .toSorted((a, b) => a.layer - b.layer)
    .map(({ key, title, layer, specialty, tier, edges, verify }) => [
      String(layer),
      plain(key),
      plain(title),
      specialty,
      text(word(byKey.get(key)?.tier ?? tier)),
      message(joined(edges.map(describeEdge), '; ')),
      verify ? code(verify) : '',
      text(statusOf(byKey.get(key))),
    ]);
  return section(
    message(phaseLabel(phase)),
    table(
      [
        milestoneSays.layer,
        say.report.task,
        milestoneSays.item,
        milestoneSays.specialty,
        milestoneSays.tier,
        milestoneSays.order,
        milestoneSays.verifiedBy,
        say.report.status,
      ],
      rows,
    ),
    leftOut.length > 0 && text(milestoneSays.youLeftOut({ titles: plain(leftOut.join('; ')) })),
  );
}

/** The parts of the report that only a milestone run has. */
export function milestoneSections(run: Run, writer: Writer): string[] {
  const milestone = milestoneOf(run);
  const { text, message, section } = writer;
  const { file, rounds, next, missing, drafted, warnings, conflicts } = milestone;
  const allTicked = run.applied?.ok
    ? milestoneSays.tickedInFolder({ file: code(file) })
    : milestoneSays.tickedOnBranch({ file: code(file), branch: code(run.branch) });
  const ticked = conflicts.length > 0 ? milestoneSays.notAllTicked({ file: code(file) }) : allTicked;
  const facts = [
    rounds.some(({ note }) => note) ? ticked : milestoneSays.nothingTicked({ file: code(file) }),
    ...(hasApprovedDrafts(milestone) ? [milestoneSays.drafted({ files: drafted.map(code).join(', ') })] : []),
    ...missing.map((name) => milestoneSays.documentMissing({ name: code(name), purpose: DOCUMENTS[name] })),
  ];
  // An agent may have found checks since.
  const standing = warnings.filter(({ kind }) => kind !== 'no_checks' || workingChecks(run).length === 0);
  const nothingNext = rounds.length > 0 && conflicts.length === 0 ? milestoneSays.allComplete : milestoneSays.noneKnown;
  return [
    section(milestoneSays.nextPhase, message(next ? phaseLabel(next) : nothingNext)),
    ...rounds.map((round) => roundSection(run, round, writer)),
    section(milestoneSays.plan, bullets([...facts.map(text), ...standing.map((warning) => message(warning.text))])),
  ];
}

/** A phase of one item is named for that item. */
export function milestoneProposal(run: Run): Proposed {
  const { rounds, file, request } = milestoneOf(run);
  const [only, ...others] = rounds.flatMap(({ items }) => items);
  const phases = rounds.map(({ phase }) => phase.title || english(phaseLabel(phase))).join('; ');
  const source = milestoneSays.fromPlan({
    file: code(file),
    phases: joined(
      rounds.map(({ phase }) => phaseLabel(phase)),
      ', ',
    ),
  });
  return { title: only && others.length === 0 ? only.title : phases, why: paragraphs(request, source) };
}
