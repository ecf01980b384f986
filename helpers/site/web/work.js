// The reader's work as notebooks: download it, and load it again on any device.
/* global EDITIONS, LESSONS */

import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { add } from "../../widgets/view/dom.js";
import { NO_RESULT, settle, signature } from "./notebook.js";
import { notify } from "./notices.js";
import { SCENE } from "./outputs.js";
import { HOME, ROOT, entries, isCurrent, load, save } from "./store.js";
import { LANGUAGE, WORDS, say } from "./words.js";

const MOST = 50; // MB in one notebook
const HANGUL = /[가-힣]/;
const joined = (text = "") => [text].flat().join("");
const isCode = (cell) => cell.cell_type === "code";
const isSpace = (cell) => /^\*[^*\n]+\*$/.test(joined(cell?.source)); // as "*Your answer.*" is

// A translation also has `english`: each cell's English source, and its choices by their words.
async function original(name, home = HOME) {
  const address = new URL(`notebooks/${encodeURIComponent(name)}.ipynb`, home);
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}.ipynb: ${response.status}`);
  return response.json();
}

const keyOf = ({ tasks }, id) =>
  Object.keys(tasks).find((key) => tasks[key].id === id) ?? `cell:${id}`;

// An output goes along only under the code that gave it.
function fill(cell, entry, english) {
  const { text, source, at, outputs, stale } = entry;
  const plain = ({ data, ...rest }) => ({
    ...rest,
    ...(data && { data: { ...data, [SCENE]: undefined } }),
  });
  if (source !== undefined && !(english && source === english)) {
    cell.source = source;
    cell.metadata = { ...cell.metadata, margins: { text, at, of: signature(source) } };
  }
  const holds = outputs && isCurrent(entry) && (!stale || Object.keys(entry.verdicts ?? {}).length);
  if (outputs || stale) cell.outputs = holds ? outputs.map(plain) : [];
  return cell;
}

async function filledIn(lesson) {
  const { english, ...notebook } = await original(lesson.name);
  const work = new Map(entries(lesson.name).sort(([a], [b]) => a.localeCompare(b, "en")));
  const take = (key) => [work.get(key) ?? {}, work.delete(key)][0];
  const asNew = (key) => {
    const [id, entry] = [key.replace(/^(added|cell):/, ""), take(key)];
    return fill({ id, cell_type: "code", execution_count: null, metadata: {}, outputs: [] }, entry);
  };
  const typed = () => [...work.keys()].filter((key) => work.get(key).source?.trim());
  const after = (id) =>
    typed()
      .filter((key) => work.get(key).after === id)
      .map(asNew);
  notebook.cells = notebook.cells.flatMap((cell) => [
    fill(cell, take(keyOf(lesson, cell.id)), english?.[cell.id]?.source),
    ...after(cell.id),
    ...after(`${cell.id}-own`),
  ]);
  notebook.cells.push(...typed().map(asNew)); // work on cells that the lesson no longer has
  return `${JSON.stringify(notebook, null, 1)}\n`;
}

async function offer(name, make) {
  try {
    const href = URL.createObjectURL(
      new Blob([await make()], { type: "application/octet-stream" }),
    );
    const link = add(document.body, "a", { href, download: name });
    link.click();
    link.remove();
    notify("download", "");
  } catch (error) {
    notify("download", say(WORDS.notFetched, { why: error.message }));
  }
}

export const downloadOne = (name) =>
  offer(`${name}.ipynb`, () => filledIn(LESSONS.find((lesson) => lesson.name === name)));

export const downloadAll = () =>
  offer("my-lessons.zip", async () => {
    const file = async (it) => [`my-lessons/${it.name}.ipynb`, strToU8(await filledIn(it))];
    const marker = ["my-lessons/.margins-language", strToU8(`${LANGUAGE}\n`)];
    return zipSync(Object.fromEntries([marker, ...(await Promise.all(LESSONS.map(file)))]));
  });

// A cell of a loaded notebook as an entry. Its outputs come as plain text: a file may be anyone's.
function entryOf({ metadata, outputs = [], ...cell }, isQuestion) {
  const source = joined(cell.source);
  const ours = metadata?.margins?.of === signature(source) ? metadata.margins : {};
  const value = source.match(/answer\(\s*["']\w+["'],\s*(.*)\)\s*$/m)?.[1].replaceAll('"', "'");
  const text = `${ours.text ?? (isQuestion ? (value ?? "") : source)}`;
  const said = outputs.map((it) => joined(it.text ?? it.data?.["text/plain"] ?? it.evalue));
  const marks = [...said.join("\n").matchAll(/^([✓✗]) (\w+): /gm)];
  const verdicts = Object.fromEntries(
    marks.map(([, mark, name]) => [name, mark === "✓" ? "right" : "wrong"]),
  );
  const shown = said.map((text) => ({ output_type: "stream", name: "stdout", text }));
  const language = HANGUL.test(said) ? "ko" : "en";
  const result = marks.length && { checked: text, outputs: shown, verdicts, language };
  return { ...NO_RESULT, stale: undefined, ...result, text, source, at: Number(ours.at) || 0 };
}

// The newer work wins, and work of unknown age fills only what is empty. The other is kept too.
async function merge(name, { cells }, tally) {
  const ids = new Set(cells.map(({ id }) => id));
  const lesson =
    LESSONS.find((it) => name.split("/").at(-1).startsWith(it.name)) ??
    LESSONS.find((it) => Object.values(it.tasks).some(({ id }) => ids.has(id)));
  if (!lesson) return;
  const isKorean = cells.some((it) => isCode(it) && HANGUL.test(joined(it.source)));
  const home = isKorean && EDITIONS.ko ? new URL(EDITIONS.ko, ROOT) : HOME;
  const { english = {}, ...notebook } = await original(lesson.name, home).catch(() =>
    original(lesson.name),
  );
  const ours = new Map(notebook.cells.map((cell) => [cell.id, cell]));
  const wordings = ({ id, source }) => [source, english[id]?.source].map((it) => joined(it).trim());
  let after = "";
  tally.lessons++;
  const isWritten = (cell) => isSpace(ours.get(cell.id)) && !isSpace(cell);
  for (const cell of cells.filter((cell) => isCode(cell) || isWritten(cell))) {
    // Some editors drop the cells' ids. Then a cell is known by its code, or by its task's name.
    const source = joined(cell.source).trim();
    const twin = [...ours.values()].find((it) => source && wordings(it).includes(source));
    const task = lesson.tasks[source.match(/\b(?:check|answer)\(\s*["'](\w+)/)?.[1]];
    const known = ours.has(cell.id) ? cell.id : (twin?.id ?? (ids.has(task?.id) ? null : task?.id));
    const [isOurs, id] = [Boolean(known), `${known ?? cell.id ?? signature(source)}`];
    if (isOurs && isCode(cell)) after = id;
    if (!source || twin?.id === id) continue;
    const key = isOurs ? keyOf(lesson, id) : id.startsWith("own_") ? id : `added:${id}`;
    const choices = new Map(Object.entries(english[id]?.choices ?? {}));
    const inEnglish = (_, quote, words) => quote + (choices.get(words.trim()) ?? words) + quote;
    cell.source = joined(cell.source).replace(/(["'])(.+?)\1/g, inEnglish);
    const [theirs, mine] = [
      entryOf(cell, lesson.tasks[key]?.kind === "question"),
      load(lesson.name, key),
    ];
    if (mine.text === theirs.text && (mine.outputs || !theirs.outputs)) continue;
    const wins =
      mine.text === undefined || mine.text === theirs.text || theirs.at > (mine.at ?? Infinity);
    const loser = wins ? mine.text : theirs.text;
    const other = mine.text !== theirs.text && loser !== undefined && { other: loser };
    save(lesson.name, key, {
      ...(wins && theirs),
      ...other,
      ...(key.startsWith("added:") && { after }),
    });
    tally[wins ? "taken" : "kept"]++;
  }
}

export async function loadWork(files) {
  const tally = { taken: 0, kept: 0, lessons: 0 };
  for (const file of files) {
    const before = tally.lessons;
    try {
      const bytes = new Uint8Array(await file.slice(0, 10 * MOST * 1e6).arrayBuffer());
      const filter = ({ name, originalSize }) =>
        /(^|\/)[^./][^/]*\.ipynb$/.test(name) &&
        !/(^|\/)(\.|kept\/)/.test(name) &&
        originalSize < MOST * 1e6;
      const found = bytes[0] === 0x50 ? unzipSync(bytes, { filter }) : { [file.name]: bytes };
      for (const name in found) await merge(name, JSON.parse(strFromU8(found[name])), tally);
    } catch {
      tally.lessons = before;
    }
    if (tally.lessons === before) notify(file.name, say(WORDS.notLoaded, { file: file.name }));
  }
  settle();
  notify("load", tally.lessons && say(WORDS.loaded, tally));
}
