// Carries out one step on a page. Elements are found as a user finds them, by their words.

import { errors, type Locator, type Page } from '@playwright/test';
import { say } from '../../../core/messages/index.ts';
import type { Message } from '../../../core/messages/message.ts';
import type { PageStep } from '../../../core/rules/page-steps.ts';
import { isExpectation } from '../../../core/rules/page-steps.ts';
import type { watchPage } from './watch-page.ts';

const CLICKABLE = ['button', 'link', 'tab', 'menuitem', 'option', 'checkbox', 'radio', 'switch'] as const;
const VISIBLE = { visible: true };

/** The best kind of match first. An exact one always beats one that only has the words in it. */
function candidatesFor(page: Page, { action, target }: PageStep): Locator[] {
  if (/^css=/i.test(target)) return [page.locator(target.slice('css='.length))];
  const isField = ['fill', 'select', 'check', 'uncheck'].includes(action);
  const fields = page.locator('input, textarea, select, [contenteditable], [role=checkbox], [role=switch]');
  return [true, false].flatMap((exact) =>
    isField
      ? [
          page.getByLabel(target, { exact }).and(fields),
          page.getByPlaceholder(target, { exact }),
          fields.and(page.locator(`[name=${JSON.stringify(target)}]`)),
        ]
      : [
          ...CLICKABLE.map((role) => page.getByRole(role, { name: target, exact })),
          ...(exact ? [] : [page.getByText(target)]),
        ],
  );
}

async function find(page: Page, step: PageStep, timeout: number): Promise<Locator> {
  const candidates = candidatesFor(page, step).map((one) => one.filter(VISIBLE));
  const any = candidates.reduce((all, one) => all.or(one)).first();
  await any.waitFor({ timeout });
  for (const one of candidates) if ((await one.count()) > 0) return one.first();
  return any;
}

/** The words on a button of a form are its value, which is no text of the page. */
const shown = (page: Page, target: string) =>
  (/^css=/i.test(target)
    ? page.locator(target.slice('css='.length))
    : page.getByText(target).or(page.getByRole('button', { name: target }))
  )
    .filter(VISIBLE)
    .first();

const dialogsOf = new WeakMap<Page, string[]>();

/** The browser's own dialogs are confirmed, and their words count as seen until the next action. */
export function confirmDialogs(page: Page): void {
  page.on('dialog', (dialog) => {
    dialogsOf.set(page, [...(dialogsOf.get(page) ?? []), dialog.message().toLowerCase()]);
    dialog.accept().catch(() => {});
  });
}

interface Options {
  url: string;
  timeout: number;
  /** Gets the element that is about to be used, or that has been seen. */
  onFound?(element: Locator): Promise<void>;
}

async function act(page: Page, step: PageStep, { url, timeout, onFound }: Options): Promise<void> {
  const { action, target, value } = step;
  if (!isExpectation(step)) dialogsOf.delete(page);
  if (action === 'see' && dialogsOf.get(page)?.some((words) => words.includes(target.toLowerCase()))) return;
  if (action === 'open') return void (await page.goto(url + target, { waitUntil: 'domcontentloaded' }));
  if (action === 'press') return page.keyboard.press(target.replace(/\b[a-z](?=\w)/g, (first) => first.toUpperCase()));
  if (action === 'not_see') return shown(page, target).waitFor({ state: 'detached', timeout });
  if (action === 'see') await shown(page, target).waitFor({ timeout });
  const element = action === 'see' ? shown(page, target) : await find(page, step, timeout);
  await onFound?.(element);
  if (action === 'click') await element.click();
  if (action === 'hover') await element.hover({ timeout });
  if (action === 'fill') await element.fill(value, { timeout });
  if (action === 'select') await element.selectOption(value, { timeout });
  if (action === 'check' || action === 'uncheck') await element.setChecked(action === 'check', { timeout });
}

/** Returns why it failed, if it did. */
export const doStep = (page: Page, step: PageStep, options: Options): Promise<Message | null> =>
  act(page, step, options).then(
    () => null,
    (error: Error) => {
      if (!(error instanceof errors.TimeoutError) || !error.message.startsWith('locator.waitFor'))
        return (error.message.replaceAll(options.url, '').split('\n')[0] ?? '').replace(/^\w+\.\w+: /, '');
      return step.action === 'see'
        ? say.pages.notShown
        : step.action === 'not_see'
          ? say.pages.stillShown
          : say.pages.notFound;
    },
  );

export const aboutStep = (index: number, { text }: PageStep, cause: Message) =>
  say.pages.stepFails({ number: index + 1, step: text, cause });

/** Returns why the user is not signed in, if so. */
export async function signInOn(
  page: Page,
  steps: PageStep[],
  watch: ReturnType<typeof watchPage>,
  options: Options,
): Promise<Message | null> {
  for (const [index, step] of steps.entries()) {
    const cause = await doStep(page, step, options);
    if (cause) return say.pages.signInFails({ cause: aboutStep(index, step, cause) });
    if (step.action !== 'fill') await watch.quiet();
  }
  return null;
}
