/**
 * What tells a process from every other, in a sandbox or out: its number within, its namespace, and the tick at which
 * it started. The first two alone don't, since Linux gives a namespace's number to the next one that is made.
 */
export function identity(fs, name) {
  if (process.platform !== 'linux') return String(process.pid);
  const within = /^NSpid:.*\t(\d+)$/m.exec(fs.readFileSync(`/proc/${name}/status`, 'utf8'))[1];
  const started = fs.readFileSync(`/proc/${name}/stat`, 'utf8').split(') ').at(-1).split(' ')[19];
  return [within, fs.readlinkSync(`/proc/${name}/ns/pid`), started].join(' ');
}
