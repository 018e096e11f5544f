import { bullets, code, plain } from '../../messages/markdown.ts';
import type { Writer } from '../../reports/writer.ts';
import type { Run } from '../../rules/state/run.ts';
import type { Round } from './schema.ts';
import { DOCUMENTS, hasApprovedDrafts, milestoneOf, phaseLabel } from './state.ts';
import { describeEdge } from './wording.ts';

function roundSection({ tasks }: Run, { phase, items, leftOut }: Round, { say, section, table }: Writer): string {
  const byKey = new Map(tasks.map((task) => [task.key, task]));
  const rows = items
    .toSorted((a, b) => a.layer - b.layer)
    .map(({ key, title, layer, specialty, tier, edges, verify }) => [
      String(layer),
      plain(key),
      plain(title),
      specialty,
      say(byKey.get(key)?.tier ?? tier),
      plain(edges.map(describeEdge).map(say).join('; ')),
      verify ? code(verify) : '',
      say(byKey.get(key)?.status ?? 'not begun'),
    ]);
  return section(
    plain(phaseLabel(phase)),
    table(['Layer', 'Task', 'Item', 'Specialty', 'Tier', 'Order', 'Verified by', 'Status'], rows),
    leftOut.length > 0 && say(`You left out: ${plain(leftOut.join('; '))}.`),
  );
}

/** The parts of the report that only a milestone run has. */
export function milestoneSections(run: Run, writer: Writer): string[] {
  const milestone = milestoneOf(run);
  const { say, message, section } = writer;
  const { file, rounds, next, missing, drafted, warnings, conflicts } = milestone;
  const where = run.applied?.ok ? 'in the folder' : `on ${code(run.branch)}; your copy is ticked when you apply it`;
  const ticked =
    conflicts.length > 0
      ? `Not all that landed is ticked in ${code(file)}.`
      : `What landed is ticked in ${code(file)} ${where}.`;
  const facts = [
    rounds.some(({ note }) => note) ? ticked : `Nothing was ticked in ${code(file)}.`,
    ...(hasApprovedDrafts(milestone) ? [`Drafted by the planner: ${drafted.map(code).join(', ')}.`] : []),
    ...missing.map((name) => `${code(name)} is missing. It would say ${DOCUMENTS[name]}.`),
  ];
  const nothingNext = rounds.length > 0 && conflicts.length === 0 ? 'All milestones are complete.' : 'None is known.';
  return [
    section('Next open phase', message(next ? phaseLabel(next) : nothingNext)),
    ...rounds.map((round) => roundSection(run, round, writer)),
    section('The plan', bullets([...facts.map(say), ...warnings.map(({ text }) => message(text))])),
  ];
}
