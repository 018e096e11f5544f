const { title, lang, words, features } = await (await fetch('/app.json')).json();

/** Children are appended as nodes or text, never as markup. */
function el(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

async function call(method, path, body) {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(`/api/${path}`, { method, headers, body: JSON.stringify(body) }).catch(() => null);
  return { ok: response?.ok, body: await response?.json() };
}

function openForm({ slug, label, fields }, record, onSaved) {
  const failure = el('p', { className: 'error', role: 'alert' });
  const messages = fields.map(({ key }) => el('p', { className: 'error', id: `${key}-error`, role: 'alert' }));
  const rows = fields.map(({ key, label, type }, index) => {
    const kind = type === 'number' ? { inputMode: 'decimal' } : { type };
    const input = el('input', { id: key, name: key, value: record?.[key] ?? '', ...kind });
    input.setAttribute('aria-describedby', `${key}-error`);
    return el('div', {}, el('label', { htmlFor: key }, label), input, messages[index]);
  });
  const save = el('button', { className: 'primary' }, words.save);
  const cancel = el('button', { type: 'button', onclick: () => dialog.close() }, words.cancel);
  const form = el('form', { noValidate: true }, el('h2', {}, label), ...rows, failure, el('footer', {}, cancel, save));
  const dialog = el('dialog', { onclose: () => dialog.remove() }, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    save.disabled = true;
    const values = Object.fromEntries(new FormData(form));
    const { ok, body } = await (record ? call('PUT', `${slug}/${record.id}`, values) : call('POST', slug, values));
    save.disabled = false;
    for (const [index, { key }] of fields.entries()) messages[index].textContent = words[body?.errors?.[key]] ?? '';
    failure.textContent = ok || body?.errors ? '' : words.failed;
    if (!ok) return;
    dialog.close();
    onSaved();
  };
  document.body.append(dialog);
  dialog.showModal();
}

function showScreen() {
  const feature = features.find(({ slug }) => `#${slug}` === location.hash) ?? features[0];
  if (!feature) return;
  const { slug, label, fields } = feature;
  const search = el('input', { type: 'search', placeholder: words.search, ariaLabel: words.search, oninput: refresh });
  const rows = el('tbody', {});
  const notice = el('p', { className: 'notice', role: 'status' });
  let latest = 0;

  async function refresh() {
    const request = ++latest;
    const { ok, body } = await call('GET', `${slug}?q=${encodeURIComponent(search.value)}`);
    if (request !== latest) return;
    if (ok) rows.replaceChildren(...body.map(row));
    notice.textContent = !ok ? words.failed : body.length > 0 ? '' : search.value ? words.noMatch : words.empty;
  }

  function row(record) {
    const remove = () => confirm(words.confirmDelete) && call('DELETE', `${slug}/${record.id}`).then(refresh);
    const cells = fields.map(({ key, type }) => el('td', { className: type }, record[key]?.toLocaleString(lang) ?? ''));
    const edit = el('button', { onclick: () => openForm(feature, record, refresh) }, words.edit);
    return el(
      'tr',
      {},
      ...cells,
      el('td', { className: 'actions' }, edit, el('button', { onclick: remove }, words.delete)),
    );
  }

  const link = (other) =>
    el('a', { href: `#${other.slug}`, ariaCurrent: other === feature ? 'page' : null }, other.label);
  const add = el('button', { className: 'primary', onclick: () => openForm(feature, null, refresh) }, words.add);
  const head = el('tr', {}, ...fields.map((field) => el('th', { className: field.type }, field.label)), el('td', {}));
  const list = el('section', {}, el('table', {}, el('thead', {}, head), rows), notice);
  document.querySelector('nav').replaceChildren(...features.map(link));
  document.querySelector('main').replaceChildren(el('header', {}, el('h1', {}, label), search, add), list);
  refresh();
}

document.documentElement.lang = lang;
document.title = title;
document.querySelector('#title').textContent = title;
addEventListener('hashchange', showScreen);
showScreen();
