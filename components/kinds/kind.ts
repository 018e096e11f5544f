// All that the rest of the dashboard knows of a kind of run.

import type { ComponentType } from 'react';
import type { InWords } from '../../lib/core/messages/index.ts';
import type { Language } from '../../lib/core/messages/message.ts';
import type { Choices } from '../../lib/core/rules/state/decision.ts';
import type { DecisionJson, DecisionKind, KindEvents, RunJson } from '../../lib/kinds/types.ts';
import type { TaskView } from '../board/task-title.tsx';
import type { Asking } from '../decisions/decision-dialog.tsx';

type OfRun = ComponentType<{ run: RunJson }>;

/** What a decision's dialog gives to the part that shows what the decision is about. */
export interface Subject {
  decision: DecisionJson;
  choices: Choices | undefined;
  onChoices(choices: Choices): void;
  /** No option can be chosen meanwhile. */
  onEditing(isEditing: boolean): void;
}

/** `Words` is the kind's English catalogue, so a label that Korean lacks does not compile. */
export interface Screens<Name extends string = string, Words = object> {
  name: Name;
  /** The page on which such a run is started, and its place among the tabs there. */
  href: string;
  position: number;
  words: Record<Language, Words>;
  /** What that page shows below the tabs. The recent runs follow, unless it needs the whole page. */
  Start: ComponentType;
  startFillsPage?: boolean;
  /** Its form on a repository's home. */
  Form?: ComponentType<{ repo: string }>;
  events: { [T in keyof KindEvents]?: ComponentType<{ event: InWords<KindEvents[T]> }> };
  /** For its questions: a whole dialog, or else what stands in place of the evidence. */
  dialogs?: Partial<Record<DecisionKind, ComponentType<Asking>>>;
  subjects?: Partial<Record<DecisionKind, ComponentType<Subject>>>;
  /** Their question and their options are shown in the server's words. */
  verbatim?: DecisionKind[];
  /** Its evidence is Markdown. */
  documents?: DecisionKind[];
  /** The run has one task at a time and no plan, so phases, columns and a graph would say nothing. */
  isStepwise?: boolean;
  /** Whether a run of it has no plan to show. */
  isPlain?(run: RunJson): boolean;
  /** Whether its outcome says it all, so that phases and tasks are not shown. */
  isBrief?(run: RunJson): boolean;
  /** In its outcome, in place of the list of what is left. */
  Findings?: OfRun;
  /** On a run's page: above its tasks, below them, and in its outcome. */
  Above?: ComponentType<TaskView>;
  Below?: OfRun;
  InOutcome?: OfRun;
  /** What is left to do, although it does not bear on the result. */
  left?(run: RunJson): string[];
  /** A link to what it can do next for the project of any run whose app is in its folder. */
  Offer?: OfRun;
}
