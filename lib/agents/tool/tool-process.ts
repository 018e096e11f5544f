// Runs in the agent's sandbox, and only passes things on to the worker that holds its turn. It imports nothing of Zeus.
import { request } from 'node:http';
import { connect } from 'node:net';

const argv = process.argv.slice(2);
const folder = process.env.ZEUS_TOOL_SOCKETS;

function unreachable({ message }: Error): void {
  console.error(`Zeus did not answer. This program works only during the turn that it was given for. (${message})`);
  process.exit(2);
}

if (argv[0] === 'mcp') {
  const socket = connect(`${folder}/mcp`).on('error', unreachable);
  process.stdin.pipe(socket).pipe(process.stdout);
  socket.on('close', () => process.stdin.destroy());
} else {
  request({ socketPath: `${folder}/run`, method: 'POST' }, (response) => {
    process.exitCode = Number(response.headers['exit-code']);
    response.on('error', unreachable).pipe(process.stdout);
  })
    .on('error', unreachable)
    .end(JSON.stringify(argv));
}
