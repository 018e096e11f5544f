/** A number, or a longer token with a digit in it, such as a UUID. */
const ID = /(?<=[/=])(?:\d+|(?=[\w-]*\d)[\w-]{8,})(?=[/&?#]|$)/g;

/** The address within the app. Its fragment may be a route. */
export function pathOf(url: string): string {
  const { pathname, search, hash } = new URL(url);
  return pathname + search + hash;
}

/** One text for all addresses of one page, such as `/items/3` and `/items/4?tab=notes`. */
export const shapeOf = (path: string) => path.replace(/\?[^#]*/g, '').replace(ID, ':id');

/** The page of one record, which a scenario may have deleted, and which an empty app does not have. */
export const namesRecord = (path: string) => path.replace(ID, '') !== path;
