// biome-ignore-all lint/performance/noImgElement: artifacts need the session's cookie, and must not be resampled.

import { useState } from 'react';
import { useTranslations } from 'use-intl';
import type { DesignJson } from '../../../lib/kinds/design/json.ts';
import { artifactUrl } from '../../data/api.ts';

interface Props {
  run: string;
  artifacts: NonNullable<DesignJson['iterations'][number]['artifacts']>;
}

export function SideBySide({ run, artifacts, isSmall }: Props & { isSmall?: boolean }) {
  const t = useTranslations('design.picture');
  return (
    <div className={`grid gap-2 ${isSmall ? 'grid-cols-3' : 'grid-cols-1 sm:grid-cols-3'}`}>
      {(['baseline', 'page', 'diff'] as const).map((name) => (
        <figure key={name}>
          <a
            href={artifactUrl(run, artifacts[name])}
            target="_blank"
            className={`block rounded-md border bg-white ${isSmall ? 'aspect-[8/5] overflow-hidden' : 'max-h-[70vh] overflow-y-auto'}`}
            rel="noopener"
          >
            <img src={artifactUrl(run, artifacts[name])} alt={t(name)} className="mx-auto" />
          </a>
          <figcaption className="mt-1 text-quiet text-xs">{t(name)}</figcaption>
        </figure>
      ))}
    </div>
  );
}

/** The baseline over the page, at one scale and from the top left: cut at the slider, or seen through. */
export function Stacked({ run, artifacts, mode }: Props & { mode: 'slider' | 'overlay' }) {
  const t = useTranslations('design');
  const [share, setShare] = useState(50);
  const [widths, setWidths] = useState({ page: 0, baseline: 0 });
  const widest = Math.max(widths.page, widths.baseline) || undefined;
  const picture = (name: 'page' | 'baseline') => (
    <img
      src={artifactUrl(run, artifacts[name])}
      alt={t(`picture.${name}`)}
      onLoad={({ currentTarget: { naturalWidth } }) => setWidths((known) => ({ ...known, [name]: naturalWidth }))}
      style={{ width: widest && `${(100 * widths[name]) / widest}%` }}
    />
  );
  const cover = mode === 'slider' ? { clipPath: `inset(0 ${100 - share}% 0 0)` } : { opacity: share / 100 };
  return (
    <div className="mx-auto grid w-full grid-cols-1 gap-1" style={{ maxWidth: widest && Math.max(widest, 280) }}>
      <div className="flex justify-between text-quiet text-xs">
        <span>{t(mode === 'slider' ? 'picture.baseline' : 'picture.page')}</span>
        <span>{t(mode === 'slider' ? 'picture.page' : 'picture.baseline')}</span>
      </div>
      <input
        type="range"
        aria-label={t(`view.${mode}`)}
        value={share}
        onChange={(event) => setShare(Number(event.target.value))}
        className="accent-accent"
      />
      <div
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        tabIndex={0}
        className="max-h-[70vh] overflow-y-auto rounded-md border bg-white"
      >
        <div className="relative grid grid-cols-1 *:col-start-1 *:row-start-1">
          <div>{picture('page')}</div>
          <div data-cover className="bg-white" style={cover}>
            {picture('baseline')}
          </div>
          {mode === 'slider' && <span className="absolute inset-y-0 w-px bg-accent" style={{ left: `${share}%` }} />}
        </div>
      </div>
    </div>
  );
}
