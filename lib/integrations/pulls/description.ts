// What a pull request says: what changed, why, how it was proved and what was not.

import { homedir } from 'node:os';
import { say, word } from '../../core/messages/index.ts';
import { bullets, document, oneLine } from '../../core/messages/markdown.ts';
import { hasLanded } from '../../core/rules/outcome.ts';
import { resultOf } from '../../core/rules/result.ts';
import { plannedTasks } from '../../core/rules/run.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { kindOf, withRules } from '../../kinds/index.ts';
import { inert } from '../../project/forges/text.ts';
import { type Proposed, renderSummary } from '../../shared/reports/report.ts';
import { writerOf } from '../../shared/reports/writer.ts';
import { styled } from '../../system/git/commit-style.ts';
import { projectOf } from '../../system/git/project.ts';
import { dataFolder } from '../../system/machine/installation.ts';
import { fillTemplate } from './template.ts';

/** GitHub takes 65,536 characters of a description and 256 of a title. */
const [MAX_PROOF, MAX_PART, MAX_TITLE] = [35_000, 8000, 200];

const [BEGIN, END] = ['<!-- zeus:proof -->', '<!-- /zeus:proof -->'];

/** For all that is posted about a run: it does nothing on the forge, and names no folder of this machine. */
export function forPosting(run: Run, text: string, most = MAX_PART): string {
  const places: [string, string][] = [
    [projectOf(run).repo, '.'],
    [dataFolder(), '~/.zeus'],
    [homedir(), '~'],
  ];
  const bare = places.reduce((rest, [path, short]) => (path.length > 1 ? rest.replaceAll(path, short) : rest), text);
  return inert(bare.length > most ? `${bare.slice(0, most)}…` : bare);
}

export const proposalOf = (run: Run): Proposed =>
  kindOf(run).views.proposal?.(run) ?? { title: run.description, why: run.description };

/** The part that Zeus keeps current. `runs` are those whose work the pull request has. */
function proofOf(runs: Run[]): string {
  const blocks = runs.map((run, index) => {
    const summary = renderSummary(withRules(run), kindOf(run).views).replace(/^##(?=#? )/gm, '####');
    const shown = forPosting(run, summary, MAX_PROOF / runs.length);
    if (index === 0) return shown;
    const heading = say.pull.followUp({
      title: proposalOf(run).title,
      result: word(resultOf(withRules({ ...run, notPushed: undefined }))),
    });
    const label = forPosting(run, oneLine(writerOf(run.settings).text(heading)))
      .replaceAll('&', '&amp;')
      .replaceAll('<', '&lt;');
    return `<details><summary>${label}</summary>\n\n${shown}\n\n</details>`;
  });
  return document(BEGIN, ...blocks, END).trim();
}

/** What people have written around that part stays. If they have removed it, it stays away. */
export function withProof(body: string, runs: Run[]): string {
  const [from, to] = [body.indexOf(BEGIN), body.lastIndexOf(END)];
  return from < 0 || to < from ? body : body.slice(0, from) + proofOf(runs) + body.slice(to + END.length);
}

export function describePull(runs: [Run, ...Run[]], template: string): { title: string; body: string } {
  const [first] = runs;
  const { text, message } = writerOf(first.settings);
  const { title, why, what, closes } = proposalOf(first);
  const landed = plannedTasks(first).flatMap((task) => (hasLanded(task) ? message(task.title) : []));
  const body = fillTemplate(template, {
    what: { heading: text(say.pull.what), text: forPosting(first, what || bullets(landed)) },
    why: { heading: text(say.pull.why), text: forPosting(first, text(why)) },
    // Forges know only the English word.
    closes: { heading: '', text: closes ? `Closes #${closes}` : '' },
    proof: { heading: text(say.pull.proof), text: proofOf(runs) },
  });
  return { title: inert(styled(oneLine(title).slice(0, MAX_TITLE), first.commitStyle)), body };
}
