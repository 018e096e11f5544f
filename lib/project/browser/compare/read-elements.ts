import type { Box, Element as Seen } from './comparison.ts';

/**
 * Lists what can be seen in `root` within `area`, which is in the window's coordinates.
 * Playwright runs this in the page, so it can use nothing from outside itself.
 */
export function readElements(root: Element, area: Box): Seen[] {
  const MAX_ELEMENTS = 1500;
  const ROLES: Record<string, string> = {
    ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, 'heading'])),
    ...{ a: 'link', button: 'button', select: 'combobox', textarea: 'textbox', progress: 'progressbar' },
    ...{ img: 'img', svg: 'img', canvas: 'img', video: 'img', iframe: 'img' },
  };
  const INPUTS: Record<string, string> = {
    submit: 'button',
    button: 'button',
    reset: 'button',
    checkbox: 'checkbox',
    radio: 'radio',
    range: 'slider',
  };
  const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  const background: Seen = {
    kind: 'background',
    name: 'body',
    role: null,
    text: null,
    box: { ...area, x: 0, y: 0 },
    style: { background: '#ffffff' },
  };
  const seen = [background];

  /** Any CSS colour as hex, by painting it. */
  function hex(colour: string): string {
    if (!canvas) return colour;
    canvas.clearRect(0, 0, 1, 1);
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    const [r = 0, g = 0, b = 0, a = 0] = canvas.getImageData(0, 0, 1, 1).data;
    return a === 0
      ? 'none'
      : `#${[r, g, b, ...(a < 255 ? [a] : [])].map((part) => part.toString(16).padStart(2, '0')).join('')}`;
  }

  function selectorOf(element: Element, depth = 3): string {
    if (element.id) return `#${CSS.escape(element.id)}`;
    const { parentElement: parent, localName, classList } = element;
    const twins = [...(parent?.children ?? [])].filter((other) => other.localName === localName);
    const own = `${localName}${classList[0] ? `.${CSS.escape(classList[0])}` : ''}${twins.length > 1 ? `:nth-of-type(${twins.indexOf(element) + 1})` : ''}`;
    return parent && parent !== document.documentElement && depth > 0
      ? `${selectorOf(parent, depth - 1)} > ${own}`
      : own;
  }

  function within(a: Box, b: Box): Box {
    const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
    return {
      x,
      y,
      width: Math.min(a.x + a.width, b.x + b.width) - x,
      height: Math.min(a.y + a.height, b.y + b.height) - y,
    };
  }

  const tidy = (text: string) => text.replace(/\s+/g, ' ').trim().normalize('NFC').slice(0, 300);

  function add(element: Element, box: Box, clip: Box, rest: Omit<Seen, 'name' | 'box'>): void {
    const shown = within(box, clip);
    // Text for screen readers is kept in a box of one pixel.
    if (shown.width <= 0 || shown.height <= 0 || shown.width * shown.height <= 1 || seen.length >= MAX_ELEMENTS) return;
    seen.push({
      ...rest,
      name: selectorOf(element),
      box: { x: box.x - area.x, y: box.y - area.y, width: box.width, height: box.height },
    });
  }

  function addText(element: Element, nodes: Node[], role: string, clip: Box): void {
    const css = getComputedStyle(element);
    const [typed, range] = [tidy(nodes.map((node) => node.textContent).join('')), document.createRange()];
    const shown = nodes.filter((node) => node.textContent?.trim());
    const [first, last] = [shown[0], shown.at(-1)];
    if (!first || !last) return;
    range.setStartBefore(first);
    range.setEndAfter(last);
    const text =
      css.textTransform === 'uppercase'
        ? typed.toUpperCase()
        : css.textTransform === 'lowercase'
          ? typed.toLowerCase()
          : typed;
    const style = {
      color: hex(css.color),
      'font-size': css.fontSize,
      'font-weight': css.fontWeight,
      'font-family': css.fontFamily.split(',')[0]?.replaceAll('"', '') ?? '',
    };
    add(element, range.getBoundingClientRect(), clip, { kind: 'text', role, text, style });
  }

  /** Returns the colour that the element's children are painted on. */
  function addBox(element: Element, role: string | undefined, behind: string, clip: Box): string {
    const [css, box] = [getComputedStyle(element), element.getBoundingClientRect()];
    const fill = css.backgroundImage === 'none' ? hex(css.backgroundColor) : 'image';
    const own = fill === 'none' ? behind : fill;
    const sides = ['top', 'right', 'bottom', 'left'].map((side) => ({
      width: Number.parseFloat(css.getPropertyValue(`border-${side}-width`)),
      colour: hex(css.getPropertyValue(`border-${side}-color`)),
    }));
    const border = sides.find(({ width, colour }) => width > 0 && colour !== 'none');
    const covered = within(box, area);
    const isPage = element === document.documentElement || (element === document.body && behind === '#ffffff');
    if (isPage || (!role && !border && covered.width * covered.height >= 0.98 * area.width * area.height)) {
      background.style.background = own;
      return own;
    }
    const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
    const isReplaced = isField || role === 'img' || element instanceof HTMLSelectElement;
    if (
      !isReplaced &&
      !border &&
      css.boxShadow === 'none' &&
      (fill === 'none' || (fill === behind && fill !== 'image'))
    )
      return own;
    const radius =
      Number.parseFloat(css.borderTopLeftRadius) * (css.borderTopLeftRadius.endsWith('%') ? box.width / 100 : 1);
    const style = {
      background: own,
      'border-color': border?.colour ?? 'none',
      'border-width': `${border?.width ?? 0}px`,
      'border-radius': `${Math.min(radius, box.width / 2, box.height / 2)}px`,
      shadow: css.boxShadow === 'none' ? 'none' : 'yes',
    };
    const label = tidy(
      element.getAttribute('alt') ?? (role === 'button' || role === 'link' ? element.textContent : '') ?? '',
    );
    const isSecret = element.getAttribute('type') === 'password';
    const text =
      isField && role !== 'checkbox' && role !== 'radio'
        ? tidy((isSecret ? '' : element.value) || element.placeholder)
        : null;
    add(element, box, clip, { kind: 'box', role: role ?? 'box', text, style, ...(label && { label }) });
    return own;
  }

  function visit(element: Element, outer: { role: string; behind: string; clip: Box }): void {
    const css = getComputedStyle(element);
    const isBoxless = css.display === 'contents';
    if (!isBoxless && !element.checkVisibility({ opacityProperty: true })) return;
    const native = element instanceof HTMLInputElement ? (INPUTS[element.type] ?? 'textbox') : ROLES[element.localName];
    const given = element.getAttribute('role') ?? '';
    const role = Object.values(ROLES).includes(given) ? given : native;
    const isShown = css.visibility === 'visible';
    const behind = isShown && !isBoxless ? addBox(element, role, outer.behind, outer.clip) : outer.behind;
    if (native && !['heading', 'link', 'button'].includes(native)) return;

    const clips =
      css.overflow !== 'visible' && !isBoxless && element !== document.documentElement && element !== document.body;
    const inner = {
      role: role ?? outer.role,
      behind,
      clip: clips ? within(element.getBoundingClientRect(), outer.clip) : outer.clip,
    };
    const assigned = element instanceof HTMLSlotElement ? element.assignedNodes({ flatten: true }) : null;
    let run: Node[] = [];
    for (const node of [...(assigned ?? (element.shadowRoot ?? element).childNodes), null]) {
      if (node instanceof Text || (node instanceof HTMLBRElement && run.length > 0))
        run.push(node instanceof Text ? node : new Text(' '));
      else if (node === null || node instanceof Element) {
        if (isShown) addText(element, run, inner.role, inner.clip);
        run = [];
        // What is fixed escapes its ancestors' overflow.
        const escapes = node !== null && getComputedStyle(node).position === 'fixed';
        if (node) visit(node, escapes ? { ...inner, clip: area } : inner);
      }
    }
  }

  visit(root, { role: 'text', behind: '#ffffff', clip: area });
  return seen;
}
