// An expense list with a form, in which each case of the benchmark puts its flaw, or a sound look-alike.

export interface Parts {
  head?: string;
  body?: string;
  /** Added to the stylesheet. With null, the page links none. */
  css?: string | null;
  script?: string;
  /** An expression for a row's amount, given `item`. */
  amount?: string;
  /** The status of further paths. */
  routes?: Record<string, number>;
}

const STYLE = `body { font: 16px/1.5 system-ui; color: #1c2230; background: #f6f7fb; margin: 0 }
main { max-width: 40rem; margin: auto; padding: 1rem } li { padding: .5rem; border-bottom: 1px solid #ccd }
label { display: block; margin: .5rem 0 } button { padding: .5rem 1rem }`;

const DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24"><circle cx="12" cy="12" r="10"/></svg>';

const pageOf = ({
  head = '',
  body = '',
  css,
  script = '',
  amount = 'Number(item.amount).toFixed(2)',
}: Parts) => `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Expenses</title>
${css === null ? '' : '<link rel="stylesheet" href="style.css">'}${head}
<main><h1>Expenses</h1>
<form><label>What <input name="what"></label><label>Amount <input name="amount"></label><button>Add</button></form>
<ul id="items"></ul>${body}</main>
<script type="module">
async function show() {
  const items = await (await fetch('items')).json();
  const row = (item) => Object.assign(document.createElement('li'), { textContent: item.what + ': ' + ${amount} });
  document.querySelector('#items').replaceChildren(...items.map(row));
}
document.forms[0].onsubmit = (event) => {
  event.preventDefault();
  fetch('items', { method: 'POST', body: JSON.stringify(Object.fromEntries(new FormData(event.target))) }).then(show);
};
await show();
${script}
</script>`;

/** Answers a request for a path within the app. */
export function appOf(parts: Parts) {
  const items: unknown[] = [];
  const typed = (type: string, body: string) => new Response(body, { headers: { 'content-type': type } });
  return async (path: string, request: Request): Promise<Response> => {
    const status = parts.routes?.[path];
    if (status) return new Response('{}', { status, headers: { location: './' } });
    if (path === 'items' && request.method === 'POST') items.push(await request.json());
    if (path === 'items') return Response.json(items);
    if (path === 'style.css') return typed('text/css', STYLE + (parts.css ?? ''));
    if (path === 'logo.svg') return typed('image/svg+xml', DOT);
    return path === '' ? typed('text/html', pageOf(parts)) : new Response('Not found', { status: 404 });
  };
}
