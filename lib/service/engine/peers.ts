import type { Database } from '../store/database.ts';
import { liveServers } from '../store/members.ts';

const PROBE_MS = 1500;

/** The other servers that this process can reach. Another program may have a server's address, so each is asked who it is. */
export class Peers {
  readonly #db: Database;
  readonly #site: string;
  #reached = new Set<string>();

  constructor(db: Database, site: string) {
    this.#db = db;
    this.#site = site;
  }

  async #answers({ id, url }: { id: string; url: string }): Promise<boolean> {
    if (this.#reached.has(id)) return true;
    const health = await fetch(`${url}/api/health`, { signal: AbortSignal.timeout(PROBE_MS), redirect: 'error' })
      .then((response) => response.json())
      .catch(() => null);
    return health?.instance === id;
  }

  async sites(): Promise<string[]> {
    const servers = (await liveServers(this.#db)).filter(({ site }) => site !== this.#site);
    const answers = await Promise.all(servers.map((server) => this.#answers(server)));
    const reached = servers.filter((_, index) => answers[index]);
    this.#reached = new Set(reached.map(({ id }) => id));
    return [...new Set(reached.map(({ site }) => site))];
  }

  async urlOf(site: string): Promise<string | null> {
    for (const server of await liveServers(this.#db, site)) if (await this.#answers(server)) return server.url;
    return null;
  }
}
