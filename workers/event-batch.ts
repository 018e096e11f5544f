import type { RunEvent } from '../lib/core/rules/events.ts';
import { coalesce } from '../lib/system/machine/coalesce.ts';
import { masked, maskedTexts, openEnd } from '../lib/system/machine/secrets.ts';

const FLUSH_AFTER_MS = 40;
/** The embedded database keeps the memory that its largest statement has taken. */
const MOST_AT_ONCE = 50;
const MAX_EVENT_TEXT = 8000;
/** Per job. Past either, an agent's output is dropped, and one line says so. */
const MAX_OUTPUT_LENGTH = 5_000_000;
const MAX_OUTPUT_EVENTS = 50_000;

type Output = Extract<RunEvent, { type: 'agent' }>;

const cut = (text: string) =>
  text.length > MAX_EVENT_TEXT
    ? `${text.slice(0, MAX_EVENT_TEXT)}… (${text.length - MAX_EVENT_TEXT} more characters)\n`
    : text;

function shortened(event: Output['event']): Output['event'] {
  if (event.type === 'tool') return { ...event, input: cut(event.input) };
  return event.type === 'tool_result' ? { ...event, output: cut(event.output) } : { ...event, text: cut(event.text) };
}

/** Collects a job's events and writes them in batches, in order. A batch that fails is written with the next. */
export class EventBatch {
  readonly flush: () => Promise<void>;
  #waiting: RunEvent[] = [];
  #timer: NodeJS.Timeout | null = null;
  #length = 0;
  #count = 0;
  #full = false;
  /** The end of an agent's text, while the next piece could make it a secret. */
  #held: (Output & { event: { type: 'text' } }) | null = null;

  constructor(write: (events: RunEvent[]) => Promise<void>) {
    this.flush = coalesce(async () => {
      while (this.#waiting.length > 0) {
        const events = this.#waiting.splice(0, MOST_AT_ONCE);
        await write(events).catch((error) => {
          this.#waiting = [...events, ...this.#waiting];
          throw error;
        });
      }
    });
  }

  add(event: RunEvent): void {
    if (event.type === 'agent' && this.#full) return;
    if (event.type !== 'agent' || event.event.type !== 'text') {
      this.#release();
      return this.#queue(maskedTexts(event));
    }
    const text = masked((this.#held?.event.text ?? '') + event.event.text);
    const safe = text.length - openEnd(text);
    const part = (start: number, end?: number) => ({
      ...event,
      event: { type: 'text' as const, text: text.slice(start, end) },
    });
    this.#held = safe < text.length ? part(safe) : null;
    if (safe > 0) this.#queue(part(0, safe));
  }

  finish(): Promise<void> {
    this.#release();
    return this.flush();
  }

  #release(): void {
    if (this.#held) this.#queue(this.#held);
    this.#held = null;
  }

  #queue(event: RunEvent): void {
    if (event.type !== 'agent') this.#waiting.push(event);
    else if (!this.#full) this.#addOutput({ ...event, event: shortened(event.event) });
    this.#timer ??= setTimeout(() => {
      this.#timer = null;
      this.flush().catch(() => {});
    }, FLUSH_AFTER_MS);
  }

  #addOutput(output: Output): void {
    const { event } = output;
    const last = this.#waiting.at(-1);
    const lastText = last?.type === 'agent' && last.role === output.role && last.event.type === 'text' && last.event;
    if (event.type === 'text' && lastText && lastText.text.length < MAX_EVENT_TEXT) lastText.text += event.text;
    else {
      this.#waiting.push(output);
      this.#count += 1;
    }
    this.#length += (
      event.type === 'tool' ? event.input : event.type === 'tool_result' ? event.output : event.text
    ).length;
    this.#full = this.#length > MAX_OUTPUT_LENGTH || this.#count > MAX_OUTPUT_EVENTS;
    if (this.#full)
      this.#waiting.push({ ...output, event: { type: 'log', text: 'The rest of this output is not kept.' } });
  }
}
