export { LessonsPage as default } from '../../components/lessons/lessons-page.tsx';
