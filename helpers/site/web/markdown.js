// Markdown that Python makes while the reader works. The lessons' own is typeset beforehand.

import { Marked } from "marked";

export async function toHtml(text) {
  const katex = text.includes("$") && (await import("katex")).default;
  const maths = {
    name: "maths",
    level: "inline",
    start: (source) => source.indexOf("$"),
    tokenizer(source) {
      const [raw, tex, particle] = source.match(/^\$([^\s$][^$]*?)\$(?!\d)([가-힣]+[.,?]?)?/) ?? [];
      return raw && { type: "maths", raw, tex: particle ? `${tex}\\text{${particle}}` : tex };
    },
    renderer: ({ tex }) => katex.renderToString(tex, { throwOnError: false, strict: false }),
  };
  return new Marked({ extensions: [maths] }).parse(text);
}
