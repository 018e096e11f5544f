import type { Pool } from 'pg';

/** Less than this is taken for the time that the question took. */
const NOTICEABLE_MS = 500;

/** The database's time, by which all machines judge leases and waits, whatever their own clocks say. */
export class Clock {
  #offset = 0;

  now = () => Date.now() + this.#offset;

  async set(pool: Pool): Promise<void> {
    const asked = Date.now();
    const { rows } = await pool.query<{ now: Date }>('SELECT clock_timestamp() AS now');
    const offset = Number(rows[0]?.now) - Date.now();
    if (Date.now() - asked < NOTICEABLE_MS) this.#offset = Math.abs(offset) > NOTICEABLE_MS ? offset : 0;
  }
}
