import type { Message } from '../../../../lib/core/messages/message.ts';
import type { Project } from '../../../../lib/system/git/project.ts';
import { quoted } from '../../../../lib/system/processes/quoted.ts';
import type { Edit } from './edits.ts';

export interface Site extends Project {
  dir: string;
  /** The words that start Zeus from that file. */
  zeusFor(path: string): string[];
  /** What CI installs. */
  from?: string;
}

export interface Integration {
  edits(site: Site): Edit[] | Promise<Edit[]>;
  /** Its new files are for the team, so git is not told to overlook them. */
  isShared?: boolean;
  /** What the user has yet to do. */
  next: Message;
}

export const hookWords = ({ zeusFor, subfolder }: Site, path: string, event: string) => [
  ...zeusFor(path),
  ...['hook', event, ...(subfolder ? ['--dir', subfolder] : [])],
];

export const hookCommand = (site: Site, path: string, event: string) =>
  hookWords(site, path, event).map(quoted).join(' ');
