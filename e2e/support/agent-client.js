// The program behind the `command` agent in tests: it hands its turn to the test, and ends as the test says.
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';

const turn = { prompt: await text(process.stdin), cwd: process.cwd(), env: process.env, pid: process.pid };
const socket = connect(process.argv[2]);
socket.write(`${JSON.stringify(turn)}\n`);
const { stdout = '', stderr = '', code = 0 } = JSON.parse(await text(socket));
process.stdout.write(stdout);
process.stderr.write(stderr);
process.exitCode = code;
