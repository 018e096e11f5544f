export { Inbox as default } from '../../components/decisions/inbox.tsx';
