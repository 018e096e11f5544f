import { artifactUrl } from '../data/api.ts';

/** Links to the files that came with a run's request. `names` are those of their artifacts. */
export const Attached = ({ run, names }: { run: string; names: string[] }) =>
  names.map((name) => (
    <a key={name} href={artifactUrl(run, name)} target="_blank" rel="noreferrer" className="text-accent underline">
      {name.replace(/^attached-\d+-/, '')}
    </a>
  ));
