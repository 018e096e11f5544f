import type { ComponentProps } from 'react';
import { Attachments, type useAttachments } from './attachments.tsx';

type Props = Omit<ComponentProps<'textarea'>, 'className'> & { files: ReturnType<typeof useAttachments> };

/** The words of a request, with the files that are pasted or dropped into them. */
export const RequestBox = ({ files, ...props }: Props) => (
  <>
    <textarea
      {...props}
      {...files.handlers}
      className="w-full rounded-lg border bg-card p-3 text-base shadow-xs placeholder:text-quiet"
    />
    <Attachments {...files} />
  </>
);
