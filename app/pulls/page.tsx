export { PullsPage as default } from '../../components/pulls/pulls-page.tsx';
