// A question's box or its choices, and how what is typed there becomes Python.

export function makeBox(form, onEdit) {
  const field = form.elements.value;
  form.oninput = onEdit;
  return {
    get: () => field.value,
    set(text) {
      form.reset(); // or a choice could never be taken back
      field.value = text;
    },
  };
}

// `count` numbers are wanted, and they are a `share` if 65% should be 0.65.
export function asPython(text, { choices, count, share }) {
  if (choices) return text;
  let typed = text.replaceAll("²", "**2").normalize("NFKC").trim();
  typed = typed
    .replace(/[‐-―−]/g, "-")
    .replaceAll("×", "*")
    .replaceAll("^", "**");
  const inside = typed.replace(/^[[(]([^[\]()]*)[\])]$/, "$1").trim();
  if (count === 1 && /^-?[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?%?$/.test(inside))
    typed = inside.replace(/[, ]/g, "");
  else if (count === 1 && /^-?\d+,\d+ ?%?$/.test(inside)) typed = inside.replace(",", ".");
  else if (/[,;]|[\d.%]\s+-?[\d.]/.test(inside) && !/[[(]/.test(inside)) {
    // Where other marks part the numbers, a comma between two digits is a decimal one.
    const parts = inside.split(/\s*;\s*|,\s+|(?<=[\d.%])\s+(?=-?[\d.])/);
    const numbers = parts.length === count ? parts.map((part) => part.replace(",", ".")) : parts;
    typed = `(${numbers.join(", ")})`;
  }
  typed = typed.replace(/(\d)\s*%(?!\s*[\d(])/g, share ? "$1 / 100" : "$1");
  return typed.replace(/(^|[^\w.])0+(?=\d)/g, "$1") || "...";
}
