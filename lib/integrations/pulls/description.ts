// What a pull request says: what changed, why, how it was proved and what was not.

import { homedir } from 'node:os';
import { say, wordsOf } from '../../core/messages/index.ts';
import { bullets, document, oneLine } from '../../core/messages/markdown.ts';
import type { Message } from '../../core/messages/message.ts';
import { hasLanded } from '../../core/rules/outcome.ts';
import { plannedTasks } from '../../core/rules/run.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { kindOf, withRules } from '../../kinds/index.ts';
import { inert } from '../../project/forges/text.ts';
import { assess, renderForReview } from '../../shared/reports/pull-request.ts';
import type { Proposed } from '../../shared/reports/report.ts';
import { writerOf } from '../../shared/reports/writer.ts';
import { styled } from '../../system/git/commit-style.ts';
import { projectOf } from '../../system/git/project.ts';
import { dataFolder } from '../../system/machine/installation.ts';
import { workFolder } from '../../system/machine/work-folder.ts';
import { fillTemplate } from './template.ts';

/** GitHub takes 65,536 characters of a description and 256 of a title. */
const [MAX_PROOF, MAX_PART, MAX_TITLE] = [35_000, 8000, 200];

const [BEGIN, END] = ['<!-- zeus:proof -->', '<!-- /zeus:proof -->'];

/** For all that is posted about a run: it does nothing on the forge, and names no folder of this machine. */
export function forPosting(run: Run, text: string, most = MAX_PART): string {
  const places: [string, string][] = [
    [projectOf(run).repo, '.'],
    [dataFolder(), '~/.zeus'],
    [workFolder(dataFolder()), '~/zeus-work'],
    [homedir(), '~'],
  ];
  const bare = places.reduce((rest, [path, short]) => (path.length > 1 ? rest.replaceAll(path, short) : rest), text);
  return inert(bare.length > most ? `${bare.slice(0, most)}…` : bare);
}

/** In the language of the run's pull request. */
export const inItsWords = ({ settings }: Run, message: Message) => wordsOf(message, settings.language ?? 'en');

export const assessed = (runs: Run[]) =>
  assess(runs.filter(({ tasks }) => tasks.some(hasLanded)).map(withRules), (run) => kindOf(run).views.evidence(run));

export const proposalOf = (run: Run): Proposed =>
  kindOf(run).views.proposal?.(run) ?? { title: run.description, why: run.description };

type Runs = [Run, ...Run[]];

/** The part that Zeus keeps current. `runs` are those whose work the pull request has, and `pictures` is Markdown. */
function proofOf(runs: Runs, pictures = ''): string {
  const [first] = runs;
  const proof = forPosting(first, renderForReview(assessed(runs), writerOf(first.settings)), MAX_PROOF);
  return document(BEGIN, proof, pictures, END).trim();
}

/** What people have written around that part stays. If they have removed it, it stays away. */
export async function withProof(body: string, runs: Runs, picturesFor: (old: string) => Promise<string>) {
  const [from, to] = [body.indexOf(BEGIN), body.lastIndexOf(END)];
  if (from < 0 || to < from) return body;
  return body.slice(0, from) + proofOf(runs, await picturesFor(body.slice(from, to))) + body.slice(to + END.length);
}

export function describePull(runs: Runs, template: string): { title: string; body: string } {
  const [first] = runs;
  const { text, message } = writerOf(first.settings);
  const { title, why, what, closes } = proposalOf(first);
  const landed = plannedTasks(first).flatMap((task) => (hasLanded(task) ? message(task.title) : []));
  const body = fillTemplate(template, {
    what: { heading: text(say.pull.what), text: forPosting(first, what || bullets(landed)) },
    why: { heading: text(say.pull.why), text: text(why) === title ? '' : forPosting(first, text(why)) },
    // Forges know only the English word.
    closes: { heading: '', text: closes ? `Closes #${closes}` : '' },
    proof: { heading: text(say.pull.proof), text: proofOf(runs) },
  });
  return { title: inert(styled(oneLine(title).slice(0, MAX_TITLE), first.commitStyle)), body };
}
