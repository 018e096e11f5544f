// A part of a branch's name, from the words of a title.

const MAX_SLUG = 40;
const FILLER = /^(a|an|the|please|to|of|in|on|for|is|it|that|this|and|좀|제발)$/;

export function slugOf(title: string, issue?: number): string {
  const words =
    title
      .toLowerCase()
      .replace(/['’]/g, '')
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const kept = [...(issue ? [String(issue)] : []), ...words.filter((word) => !FILLER.test(word))];
  const fitting = kept.filter((_, index) => index === 0 || kept.slice(0, index + 1).join('-').length <= MAX_SLUG);
  return [...fitting.join('-')].slice(0, MAX_SLUG).join('');
}
