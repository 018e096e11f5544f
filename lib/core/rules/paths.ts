/** Where Zeus's files are in a project. */
export const DOCS = 'docs/zeus';
export const SPECS = 'e2e/zeus';

export const STATE_FILE = 'zeus-state.json';
export const LOG_FILE = 'zeus-log.md';
export const WORKFLOW_STATE_FILE = 'workflow-state.md';
export const LOOP_STATE_FILE = 'loop-state.md';
export const REPORT_FILE = 'zeus-report.md';

/** Kept current in the project folder, and never committed. */
export const PROJECT_VIEWS = [STATE_FILE, LOG_FILE, REPORT_FILE, WORKFLOW_STATE_FILE, LOOP_STATE_FILE];

/** Names within `DOCS`, as the state file lists them. */
export const ARTIFACTS = {
  interview: 'claude-interview.md',
  plan: 'claude-plan.md',
  sections: 'sections/',
  qaScenarios: 'claude-qa-scenarios.md',
  report: REPORT_FILE,
};

export const INTERVIEW = `${DOCS}/${ARTIFACTS.interview}`;
export const BRIEF = `${DOCS}/claude-brief.md`;
export const PLAN = `${DOCS}/${ARTIFACTS.plan}`;
export const SECTIONS = `${DOCS}/sections`;
export const SCENARIOS = `${DOCS}/${ARTIFACTS.qaScenarios}`;
export const ARCHIVE = `${DOCS}/archive`;

export const isIn = (folder: string, path: string) => path.startsWith(`${folder}/`);

/** In the worktree, because some agents may write nowhere else. It is never committed. */
export const VERDICT_FILE = '.zeus/verdict.json';
/** Beside it: a commit message, where a hook has refused Zeus's. */
export const MESSAGE_FILE = '.zeus/message.txt';
/** Beside it: what a failed test left, for whoever repairs it. */
export const EVIDENCE = '.zeus/evidence';

/** Beside it: the files that came with the request. */
export const ATTACHED = '.zeus/attached';
export const attachmentArtifact = (name: string) => `attached-${name}`;

/** At the project's root. */
export const CONFIG_FILE = 'zeus.config.json';

/** Where an agent proposes checks. */
export const PROPOSAL_FILE = `${DOCS}/checks.json`;

/** The one part of `.zeus` that is the user's, and belongs in git. */
export const WORKFLOWS = '.zeus/workflows';
