import { aborted } from 'node:util';

/**
 * Work that several callers want at once is done by the first of them. If that one fails or is stopped, the next does it.
 * It holds within one process, so that one which is frozen keeps no other waiting.
 */
export class SharedWork<T> {
  readonly #underWay = new Map<string, Promise<T>>();

  async join(key: string, signal: AbortSignal, work: () => Promise<T>, onWait: () => void) {
    for (let other = this.#underWay.get(key); other; other = this.#underWay.get(key)) {
      onWait();
      const [end] = await Promise.race([Promise.allSettled([other]), aborted(signal, other).then(() => [])]);
      signal.throwIfAborted();
      if (end?.status === 'fulfilled') return { value: end.value, isOwn: false };
    }
    const own = work().finally(() => this.#underWay.delete(key));
    this.#underWay.set(key, own);
    return { value: await own, isOwn: true };
  }
}
