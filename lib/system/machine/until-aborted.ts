/** Stops waiting for the work when `stop` comes. For work to which being cut short is no worse than a kill. */
export const untilAborted = (stop: AbortSignal, work: () => Promise<void>) =>
  new Promise<void>((resolve, reject) => {
    const giveUp = () => resolve();
    stop.addEventListener('abort', giveUp);
    (stop.aborted ? Promise.resolve() : work())
      .then(resolve, reject)
      .finally(() => stop.removeEventListener('abort', giveUp));
  });
