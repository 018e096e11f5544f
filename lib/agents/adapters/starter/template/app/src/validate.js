const MAX_LENGTH = 2000;

const accepts = {
  text: () => true,
  number: (text) => /^\d{1,15}(\.\d+)?$/.test(text),
  email: (text) => /^[^\s@]+@[^\s@]+\.[^\s@]+$/.test(text),
  date: (text) => new Date(text).toJSON()?.slice(0, 10) === text,
};

/** Returns the cleaned values, and for each bad field the name of its message. */
export function validate(fields, input) {
  const values = {};
  const errors = {};
  for (const { key, type, required } of fields) {
    const given = input?.[key] ?? '';
    const text = typeof given === 'object' ? null : String(given).trim();
    if (text === '' && required) errors[key] = 'required';
    else if (text?.length > MAX_LENGTH) errors[key] = 'tooLong';
    else if (text === null || (text !== '' && !accepts[type](text))) errors[key] = 'invalid';
    values[key] = type === 'number' && text ? Number(text) : text;
  }
  return { values, errors };
}
