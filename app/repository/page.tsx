export { HomePage as default } from '../../components/repository/home.tsx';
