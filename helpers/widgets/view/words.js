// Say things in the reader's language. The English text is the key, and a name in braces a value.

const translations = {};

export const learn = (words) => Object.assign(translations, words);

export const say = (text, values = {}) =>
  (translations[text] ?? text).replace(/\{(\w+)\}/g, (place, name) => values[name] ?? place);
