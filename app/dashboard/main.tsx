import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { type AroundNavHandler, Router } from 'wouter';
import { Shell } from '../../components/shell/shell.tsx';
import { Pages } from './pages.tsx';

const fromTheTop: AroundNavHandler = (navigate, to, options) => {
  navigate(to, options);
  scrollTo(0, 0);
};

// The first page is there when the document has loaded, so a key that is pressed at once is not lost.
flushSync(() =>
  createRoot(document.getElementById('root') as HTMLElement).render(
    <Router aroundNav={fromTheTop}>
      <Shell>
        <Pages />
      </Shell>
    </Router>,
  ),
);
