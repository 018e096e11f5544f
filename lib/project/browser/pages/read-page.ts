// Each of these is sent to the page as text, so it can use nothing outside itself.

/** Text that only a program's mistake would show, apart from code samples and sentences about it. */
export function strayText(): string[] {
  const STRAY = /(?<!\b(?:is|are|was|be|an|the|as) )\b(?:undefined|NaN)\b|\[object \w+\]|Invalid Date|(?:^|: )null$/;
  const texts = [...document.querySelectorAll('input')].flatMap((input) =>
    input.checkVisibility() ? input.value : [],
  );
  const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const parent = node.parentElement;
    if (parent?.checkVisibility() && !parent.closest('code, pre, kbd, samp')) texts.push(node.textContent ?? '');
  }
  return [document.title, ...texts].map((text) => text.trim()).filter((text) => STRAY.test(text));
}

/** Lazy images are loaded first. One from another site may fail only because this machine is offline. */
export async function brokenImages(patienceMs: number): Promise<string[]> {
  const images = [...document.images].filter((image) => image.checkVisibility() && image.getAttribute('src'));
  const isBroken = async (image: HTMLImageElement) => {
    image.loading = 'eager';
    const late = new Promise<boolean>((resolve) => setTimeout(resolve, patienceMs, false));
    const failed = image.decode().then(
      () => false,
      () => image.naturalWidth === 0,
    );
    return (await Promise.race([failed, late])) && [location.hostname, ''].includes(new URL(image.src).hostname);
  };
  const broken = await Promise.all(images.map(isBroken));
  return images.filter((_, index) => broken[index]).map(({ currentSrc, src }) => currentSrc || src);
}

/** The app's own, except those that would change something if they were followed. */
export function safeLinks(): string[] {
  const ACTS = /log.?(out|off)|sign.?out|delete|remove|destroy|cancel|clear|reset|로그아웃|삭제|취소|비우기/i;
  return [...document.querySelectorAll('a')]
    .filter((link) => link.origin === location.origin && link.protocol === location.protocol && link.checkVisibility())
    .filter((link) => !ACTS.test(`${link.href} ${link.textContent}`) && !link.getAttribute('href')?.startsWith('#'))
    .map(({ origin, pathname, search }) => origin + pathname + search);
}

/** The element that makes the page scroll sideways, if one does. A table in a box that scrolls does not. */
export function tooWide(): string | null {
  const { clientWidth, scrollWidth } = document.documentElement;
  const clips = (element: Element) => /hidden|clip/.test(getComputedStyle(element).overflowX);
  if (scrollWidth <= clientWidth + 1 || [document.documentElement, document.body].some(clips)) return null;
  const widest = [...document.body.querySelectorAll('*')].find(
    (element) => element.getBoundingClientRect().right + scrollX > clientWidth + 1,
  );
  const { localName, classList } = widest ?? document.body;
  return `${[localName, ...classList].slice(0, 3).join('.')}: ${scrollWidth} px > ${clientWidth} px`;
}

/** Whether the page looks the same without its own styles. It is left without them. */
export function isPlain(): boolean {
  const LOOKS = ['color', 'background', 'font-family', 'font-size', 'border', 'padding', 'max-width', 'gap'];
  const shown = [document.documentElement, document.body, ...document.body.querySelectorAll('*')]
    .slice(0, 500)
    .filter((element) => element.checkVisibility());
  // What is drawn, or styled within a component, is out of reach.
  if (shown.some((element) => element.shadowRoot || element.localName === 'canvas')) return false;
  const look = () => shown.map((one) => LOOKS.map((name) => getComputedStyle(one).getPropertyValue(name))).join();
  const own = look();
  for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) sheet.disabled = true;
  for (const element of shown) element.removeAttribute('style');
  return look() === own;
}
