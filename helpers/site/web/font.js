// The font that a Korean page has for a device with no Hangul. No other device loads it.

import { FONT, textWidth } from "../../widgets/view/picture.js";

const face = [...document.fonts].find(({ family }) => family.includes("Hangul"));

// A picture measures its words, and so has to wait for it.
export async function fontLoaded() {
  textWidth("가", 1);
  if (face?.status === "loading") await face.loaded.catch(() => {});
}

// For a saved figure, which can use only a font that it holds, and waits only for its first.
export async function fontRule() {
  if (face?.status !== "loaded") return "";
  const { href, sheet } = document.querySelector('link[href*="/korean-"]');
  const [file] = sheet.cssRules[0].cssText.match(/hangul-\w+\.woff/);
  const response = await fetch(new URL(file, href), { cache: "force-cache" });
  const bytes = new Uint8Array(await response.arrayBuffer());
  const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return `@font-face { font-family: Hangul; src: url(data:font/woff;base64,${btoa(text)}) }
    text { font-family: Hangul, ${FONT} }`;
}
