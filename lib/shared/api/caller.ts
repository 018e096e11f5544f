/** Who makes a request of the API. */
export interface Caller {
  /** That of their token. */
  name: string;
  /** Another server has passed the request on. */
  isRelayed: boolean;
}

/** The name of a data folder's own token. */
export const OWNER = 'owner';
