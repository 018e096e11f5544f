import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { inject, vi } from 'vitest';
import { ownDisk } from '../own-disk.ts';
import { BIN, cleanEnv } from '../sandbox.ts';
import { Zeus } from '../zeus.ts';
import { cableTo } from './cable.ts';
import { lastingPort } from './ports.ts';

/** Every machine has a disk of its own at this path, which the others can't see. */
const DISK = join(inject('root'), 'disk');

let projects = 0;
export const newFolder = () => join(DISK, `project-${++projects}`);

/** One `zeus serve` or `zeus worker`, in a mount namespace of its own and with its own cables. Without Postgres it is alone. */
export class Machine extends Zeus {
  home = join(DISK, 'zeus');
  /** What it has logged, over all its lives. */
  log = [];
  #disk;

  static async create({ name, serves = false, flags = [], env = {}, hasImage = false }, postgres?) {
    const machine = Object.assign(new Machine(), { name, serves, flags });
    mkdirSync(DISK, { recursive: true });
    machine.#disk = await ownDisk(DISK, hasImage);
    Object.assign(machine, { root: machine.#disk.root, launcher: machine.#disk.launcher });
    mkdirSync(join(machine.root, DISK, 'home'));
    machine.port = await lastingPort();
    machine.cables = {
      ...(postgres && { database: await cableTo(postgres.port) }),
      fleet: await cableTo(machine.port),
    };
    machine.env = cleanEnv({
      HOME: join(DISK, 'home'),
      ZEUS_HOME: machine.home,
      ZEUS_DATABASE_URL: postgres?.url(machine.cables.database.port),
      ZEUS_LOG_LEVEL: 'info',
      ZEUS_TEST_ROOT: machine.root,
      TEST_MACHINE: name,
      ZEUS_AGENT_KEYS: 'ZEUS_TEST_ROOT TEST_MACHINE',
      ...env,
    });
    return machine;
  }

  /** Rejects if the process ends before it is ready. */
  async boot() {
    const address = ['--port', String(this.port), '--url', `http://127.0.0.1:${this.cables.fleet.port}`];
    const command = this.serves ? ['serve', '--json', ...address] : ['worker'];
    const child = this.cli([...command, '--name', this.name, ...this.flags]);
    this.server = child;
    const lines = createInterface(child.stderr).on('line', (line) => this.log.push(line));
    if (this.serves) return this.attach(child);
    await new Promise((resolve, reject) => {
      lines.on('line', (line) => line.includes('is ready') && resolve());
      child.then(({ stderr }) => reject(new Error(`The worker exited: ${stderr}`)));
    });
  }

  freeze = () => process.kill(this.server.pid, 'SIGSTOP');
  wake = () => process.kill(this.server.pid, 'SIGCONT');

  /** Runs a program on it. */
  exec(program, ...args) {
    const [launcher, ...flags] = this.launcher;
    const options = { encoding: 'utf8', stdio: 'pipe', env: { PATH: BIN, HOME: inject('root') } };
    return execFileSync(launcher, [...flags, program, ...args], options).trim();
  }

  git = (dir, ...args) =>
    this.exec('git', '-C', dir, '-c', 'user.name=Test', '-c', 'user.email=test@localhost', ...args);
  read = (...path) => readFileSync(join(this.root, ...path), 'utf8');
  has = (...path) => existsSync(join(this.root, ...path));
  list = (...path) => (this.has(...path) ? readdirSync(join(this.root, ...path)) : []);

  /** Returns what makes room again. */
  fillDisk() {
    const filler = join(this.root, DISK, 'filler');
    for (let free = 1; free > 0; ) {
      const { bavail, bsize } = statfsSync(this.root + DISK);
      free = bavail * bsize;
      try {
        execFileSync('fallocate', ['-l', String(free), `${filler}-${free}`], { stdio: 'ignore' });
      } catch {
        // Something else has written meanwhile.
      }
    }
    return () => {
      for (const name of this.list(DISK)) if (name.startsWith('filler')) rmSync(join(this.root, DISK, name));
    };
  }

  /** What runs on it or in a sandbox on it, Zeus included. */
  #running() {
    const isHere = (pid) => readFileSync(`/proc/${pid}/environ`, 'utf8').includes(`ZEUS_TEST_ROOT=${this.root}\0`);
    return readdirSync('/proc').flatMap((pid) => {
      try {
        return /^\d+$/.test(pid) && isHere(pid)
          ? { pid: Number(pid), command: readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ') }
          : [];
      } catch {
        return [];
      }
    });
  }

  processes = () => this.#running().map(({ command }) => command);

  /** Stops Zeus and all that it has started, as a closed lid does. Returns what wakes them. */
  sleep() {
    this.freeze();
    const pids = this.#running().map(({ pid }) => String(pid));
    // Some may have ended meanwhile.
    const signal = (name) => spawnSync('kill', [`-${name}`, ...pids]);
    signal('STOP');
    return () => signal('CONT');
  }

  /** Everything on it ends at once, and its disk keeps only what was flushed. */
  async cutPower() {
    this.sleep();
    spawnSync('kill', ['-KILL', ...this.#running().map(({ pid }) => String(pid))]);
    await this.server;
    await vi.waitUntil(() => this.#running().length === 0, { timeout: 60_000 });
    await this.#disk.cutPower();
  }

  start(request) {
    return super.start({ dir: newFolder(), ...request });
  }

  async remove() {
    await this.stop();
    for (const cable of Object.values(this.cables)) cable.close();
    await this.#disk.close();
  }
}
