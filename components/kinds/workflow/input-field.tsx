import { withoutCodes } from '../../../lib/core/messages/terminal-codes.ts';
import type { Listed } from '../../../lib/kinds/workflow/listing.ts';
import { fieldClass } from '../../ui/button.tsx';
import { Check } from '../../ui/check.tsx';
import { Field } from '../../ui/field.tsx';

interface Props {
  input: Listed['inputs'][number];
  value: string;
  onChange(value: string): void;
}

export function InputField({ input, value, onChange }: Props) {
  const { name, type, options, description = '' } = input;
  const hint = <span className="text-quiet text-xs">{withoutCodes(description)}</span>;
  if (type === 'boolean')
    return (
      <Check checked={value === 'true'} onChange={({ target }) => onChange(String(target.checked))}>
        <span>
          <span className="font-medium">{name}</span> {hint}
        </span>
      </Check>
    );
  const props = {
    ...{ value, required: input.default === undefined, className: fieldClass },
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  return (
    <Field label={name}>
      {options ? (
        <select {...props}>
          {input.default === undefined && <option value="" />}
          {options.map(String).map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
      ) : type === 'number' ? (
        <input type="number" step="any" {...props} />
      ) : (
        <textarea rows={Math.min(8, value.trimEnd().split('\n').length)} {...props} />
      )}
      {hint}
    </Field>
  );
}
