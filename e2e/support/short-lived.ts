/**
 * Node's flags for a process that ends within minutes. Optimising its code and keeping its heap small would take about
 * a fifth of its processor time, and it ends before they pay.
 */
export const SHORT_LIVED = [
  '--no-opt',
  '--liftoff-only',
  '--no-flush-bytecode',
  '--single-threaded-gc',
  '--initial-old-space-size=200',
];
