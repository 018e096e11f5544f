/** A parameter of the page's address, or an empty string. */
export const inAddress = (name: string) => new URLSearchParams(location.search).get(name) ?? '';
