import type { Config } from 'tailwindcss';

const COLOURS = ['page', 'card', 'sunken', 'line', 'ink', 'quiet', 'accent', 'on-accent', 'good', 'warn', 'bad'];

export default {
  content: { relative: true, files: ['./app/dashboard/*.{html,tsx}', './components/**/*.tsx'] },
  theme: {
    extend: {
      // Their light and dark values are in app/dashboard/globals.css.
      colors: Object.fromEntries(COLOURS.map((name) => [name, `var(--${name})`])),
      fontFamily: {
        sans: 'Inter, Pretendard, system-ui, "Apple SD Gothic Neo", "Malgun Gothic", "Noto Sans KR", "Noto Sans CJK KR", sans-serif',
      },
    },
  },
} satisfies Config;
