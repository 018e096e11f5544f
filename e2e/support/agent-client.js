// The program behind the `command` agent in tests: it hands its turn to the test, and ends as the test says.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { identity } from './identity.js';

const turn = { prompt: await text(process.stdin), cwd: process.cwd(), env: process.env, pid: identity(fs, 'self') };
const socket = connect(process.argv[2]);
socket.write(`${JSON.stringify(turn)}\n`);
const { stdout = '', stderr = '', code = 0, children = 0 } = JSON.parse(await text(socket));
for (let child = 0; child < children; child += 1)
  spawn('sleep', ['3600'], { detached: true, stdio: 'inherit' }).unref();
process.stdout.write(stdout);
process.stderr.write(stderr);
process.exitCode = code;
