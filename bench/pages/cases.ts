// Written by a model, together with the checks that they test. Each twin is as like its flawed app as a sound one can be.
import type { PageFlaw } from '../../lib/project/browser/pages/flaws.ts';
import type { Parts } from './app.ts';

const WIDE_TABLE = `<table style="min-width: 700px"><tr><th>Month</th><th>Total</th></tr><tr><td>May</td><td>9</td></tr></table>`;
const LONG_WORD = `<p>${'receipt'.repeat(12)}</p>`;
const FAR_BELOW = '<div style="height: 5000px"></div>';
const asking = (path: string) => `await fetch('${path}');`;

export const CASES: [name: string, kind: PageFlaw['kind'], flawed: Parts, sound: Parts][] = [
  [
    'missing-element',
    'error',
    { script: "document.querySelector('#total').append('0');" },
    { script: "document.querySelector('#total')?.append('0');" },
  ],
  [
    'rejected-promise',
    'error',
    { script: "Promise.reject(new Error('no rates'));" },
    { script: "Promise.reject(new Error('no rates')).catch(console.warn);" },
  ],
  [
    'bad-settings',
    'error',
    { head: "<script>JSON.parse(localStorage.settings ?? '')</script>" },
    { head: "<script>JSON.parse(localStorage.settings ?? '{}')</script>" },
  ],
  [
    'failing-api',
    'request',
    { script: asking('summary'), routes: { summary: 500 } },
    { script: asking('summary'), routes: { summary: 200 } },
  ],
  ['missing-api', 'request', { script: asking('me') }, { script: asking('me'), routes: { me: 401 } }],
  [
    'missing-script',
    'request',
    { head: '<script src="chart.js"></script>' },
    { head: '<link rel="icon" href="favicon.ico">' },
  ],
  [
    'missing-background',
    'request',
    { css: 'h1 { background: url(paper.png) }' },
    { css: 'h1 { background: url(logo.svg) no-repeat right }' },
  ],
  [
    'dead-link',
    'link',
    { body: '<a href="about">About</a>' },
    { body: '<a href="about">About</a>', routes: { about: 302 } },
  ],
  [
    'crashing-link',
    'link',
    { body: '<a href="export">Export</a>', routes: { export: 500 } },
    { body: '<a href="export">Export</a>', routes: { export: 403 } },
  ],
  [
    'link-to-nothing',
    'link',
    { body: '<a href="undefined">Receipt</a>' },
    { body: '<a href="mailto:help@example.com">Help</a> <a href="#items">List</a>' },
  ],
  ['missing-image', 'image', { body: '<img alt="Logo" src="logo.png">' }, { body: '<img alt="Logo" src="logo.svg">' }],
  ['not-an-image', 'image', { body: '<img alt="Chart" src="items">' }, { body: '<img alt="Preview" hidden>' }],
  [
    'lazy-image',
    'image',
    { body: `${FAR_BELOW}<img alt="Map" loading="lazy" src="map.png">` },
    { body: `${FAR_BELOW}<img alt="Map" loading="lazy" src="logo.svg">` },
  ],
  ['wrong-field', 'text', { amount: 'item.price' }, { body: '<p>A budget is undefined until you set it.</p>' }],
  ['bad-sum', 'text', { amount: "item.amount * item.rate + '원'" }, { amount: "item.amount + '원 at NaNa Bakery'" }],
  ['whole-object', 'text', { amount: 'item' }, { body: '<p>Report it if you see <code>[object Object]</code>.</p>' }],
  ['bad-date', 'text', { amount: 'new Date(item.day)' }, { body: '<p hidden>Invalid Date</p>' }],
  [
    'filled-field',
    'text',
    { script: 'document.forms[0].what.value = localStorage.last;' },
    { script: "document.forms[0].what.value = localStorage.last ?? '';" },
  ],
  [
    'wide-table',
    'width',
    { body: WIDE_TABLE },
    { body: `<div style="overflow-x: auto" tabindex="0">${WIDE_TABLE}</div>` },
  ],
  ['fixed-width', 'width', { css: 'main { width: 600px }' }, { css: 'main { width: min(600px, 80%) }' }],
  ['long-word', 'width', { body: LONG_WORD }, { body: LONG_WORD, css: 'p { overflow-wrap: anywhere }' }],
  ['no-styles', 'plain', { css: null }, { css: null, body: '<p style="color: #234; padding: 1rem">This month</p>' }],
  [
    'unused-styles',
    'plain',
    { css: null, head: '<style>.card { padding: 1rem }</style>' },
    { css: null, head: '<style>main { padding: 1rem }</style>' },
  ],
  ['faint-text', 'axe', { css: 'label { color: #bbb }' }, { css: 'label { color: #555 }' }],
  [
    'nameless-button',
    'axe',
    { body: '<button type="button"></button>' },
    { body: '<button type="button" aria-label="Sort"></button>' },
  ],
  [
    'unlabelled-choice',
    'axe',
    { body: '<select><option>May</option></select>' },
    { body: '<label>Month <select><option>May</option></select></label>' },
  ],
];
