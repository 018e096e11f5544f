// The report as one HTML file that needs nothing else.
import markdownIt from 'markdown-it';

const markdown = markdownIt({ html: false });
// A wide table scrolls, which the keyboard must be able to do.
markdown.renderer.rules.table_open = () => '<table tabindex="0">';
const { escapeHtml } = markdown.utils;

/** The page runs nothing and fetches nothing, wherever it is opened. */
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const STYLE = `
:root { color-scheme: light dark; --line: #8884; --sunken: #8881; }
body { color: CanvasText; background: Canvas; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; word-break: keep-all; overflow-wrap: anywhere;
  font: 15px/1.6 system-ui, 'Apple SD Gothic Neo', 'Malgun Gothic', 'Noto Sans CJK KR', sans-serif; }
h2 { margin-top: 2.2rem; padding-bottom: .2rem; border-bottom: 1px solid var(--line); font-size: 1.25rem; }
h3 { font-size: 1rem; }
table { display: block; overflow-x: auto; border-collapse: collapse; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
th, td { padding: .35rem .7rem; border: 1px solid var(--line); text-align: left; vertical-align: top; }
th, pre, code { background: var(--sunken); }
code { padding: .1em .3em; border-radius: 4px; font-size: 13px; }
pre { padding: .8rem; border-radius: 6px; white-space: pre-wrap; line-height: 1.4; }
pre code { padding: 0; background: none; }
td img { max-height: 28rem; object-fit: contain; object-position: top left; }
img { max-width: min(100%, 40rem); border: 1px solid var(--line); border-radius: 6px; }`;

export const renderPage = (title: string, source: string, language = 'en') => `<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<style>${STYLE}</style>
<main>
${markdown.render(source)}</main>
</html>
`;
