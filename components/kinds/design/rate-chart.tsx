import { useTranslations } from 'use-intl';
import type { DesignJson } from '../../../lib/kinds/design/json.ts';
import { REFERENCE_RATES } from '../../../lib/kinds/design/state.ts';
import { RATES } from './rate-bars.tsx';

const [WIDTH, HEIGHT, LEFT, PAD] = [420, 170, 32, 10];
const LOOKS = {
  pixelRate: { className: 'stroke-accent' },
  contentRate: { className: 'stroke-good', strokeDasharray: '6 3' },
  domRate: { className: 'stroke-warn', strokeDasharray: '2 3' },
};

/** The table of iterations beside it has the same figures as text. */
export function RateChart({ iterations }: Pick<DesignJson, 'iterations'>) {
  const t = useTranslations('design');
  const x = (number: number) => LEFT + PAD + (number * (WIDTH - LEFT - 2 * PAD)) / Math.max(1, iterations.length - 1);
  const y = (rate: number) => PAD + ((100 - rate) * (HEIGHT - 3 * PAD)) / 100;
  const lines = RATES.map((name) => ({
    name,
    points: iterations.flatMap(({ number, rates }) =>
      typeof rates?.[name] === 'number' ? [[x(number), y(rates[name])]] : [],
    ),
  })).filter(({ points }) => points.length > 0);
  return (
    <figure>
      <svg
        role="img"
        aria-label={t('chart')}
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        className="w-full fill-quiet text-[10px]"
      >
        {[0, ...Object.values(REFERENCE_RATES), 100].map((rate) => (
          <g key={rate}>
            <line x1={LEFT} x2={WIDTH} y1={y(rate)} y2={y(rate)} className="stroke-line" />
            <text x={LEFT - 5} y={y(rate) + 3} textAnchor="end">{`${rate}%`}</text>
          </g>
        ))}
        {iterations
          .filter(({ number }) => number % Math.ceil(iterations.length / 15) === 0)
          .map(({ number }) => (
            <text key={number} x={x(number)} y={HEIGHT - 4} textAnchor="middle">
              {number}
            </text>
          ))}
        {lines.map(({ name, points }) => (
          <g key={name} className={LOOKS[name].className} strokeWidth={1.75}>
            <polyline points={points.join(' ')} fill="none" {...LOOKS[name]} />
            {points.map(([cx, cy]) => (
              <circle key={cx} cx={cx} cy={cy} r={2.5} className="fill-card" />
            ))}
          </g>
        ))}
      </svg>
      <figcaption className="flex flex-wrap justify-center gap-4 text-quiet text-xs">
        {lines.map(({ name }) => (
          <span key={name} className="flex items-center gap-1.5">
            <svg aria-hidden="true" width={20} height={4}>
              <line x2={20} y1={2} y2={2} strokeWidth={2} {...LOOKS[name]} />
            </svg>
            {t(`rate.${name}`)}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
