// Python, on a thread of its own. It takes one job at a time.
/* global RUNTIME */

const FIRST = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "library.zip"];
const SECOND = ["wheels.zip", "course.zip"]; // these arrive while Python starts
const LANGUAGE = self.name;
if (LANGUAGE !== "en") SECOND.push(`${LANGUAGE}.zip`);
const download = fetch;
let [loaded, total] = [0, 0];

function expect(names) {
  [loaded, total] = [0, names.reduce((sum, name) => sum + RUNTIME.files[name].size, 0)];
  postMessage({ loaded, total });
}

// A file's name is its version, so any copy in the cache will do, unless it is damaged.
async function unpacked(name, cache = "force-cache") {
  const response = await download(new URL(RUNTIME.files[name].url, import.meta.url), { cache });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  let size = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      size += chunk.length;
      postMessage({ loaded: (loaded += chunk.length), total });
      next.enqueue(chunk);
    },
  });
  try {
    const plain = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return await new Response(plain).arrayBuffer();
  } catch (error) {
    loaded -= size;
    if (cache === "reload") throw error;
    return unpacked(name, "reload");
  }
}

const asModule = (code) =>
  import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));

async function start() {
  expect([...FIRST, ...SECOND]);
  const [loader, glue, wasm, library] = await Promise.all(FIRST.map((name) => unpacked(name)));
  const archives = Promise.all(SECOND.map((name) => unpacked(name)));
  // Pyodide fetches these two for itself, and would depend on the server's types and compression.
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(/\.wasm$/.test(url) ? wasm : library, { headers });
  const loading = (await asModule(loader)).loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    createPyodideModule: (await asModule(glue)).default,
    lockFileContents: RUNTIME.lock,
    stdin: () => null,
  });
  const [python, contents] = await Promise.all([loading, archives]);
  self.fetch = download;

  const home = python.runPython("import site; site.getsitepackages()[0]");
  const extract = python.runPython(`import io, lzma, zipfile
def extract(archive):
    content = archive.to_bytes()
    content = content if content.startswith(b"PK") else lzma.decompress(content)
    zipfile.ZipFile(io.BytesIO(content)).extractall("${home}")
extract`);
  contents.forEach((archive) => extract(archive));
  const folder = `${home}/lessons/${LANGUAGE}`;
  python.FS.chdir(folder);
  const { begin, handle, later } = python.pyimport("helpers.site.kernel.jobs");
  begin(LANGUAGE, python.FS.readFile(`${home}/later.json`, { encoding: "utf8" }));
  SECOND.forEach((name) => later.arrived(name));

  const given = new Map(); // the reader's own files, and the version of each that Python has
  async function place(files) {
    for (const [name, stamp] of given) {
      if (files[name]?.stamp === stamp) continue;
      python.FS.unlink(`${folder}/${name}`);
      given.delete(name);
    }
    for (const [name, { stamp, content }] of Object.entries(files)) {
      if (given.has(name)) continue;
      python.FS.writeFile(`${folder}/${name}`, new Uint8Array(await content.arrayBuffer()));
      given.set(name, stamp);
    }
  }

  return async function answer({ files, ...job }) {
    if (files) await place(files);
    const reply = JSON.parse(handle(JSON.stringify(job), (printed) => postMessage({ printed })));
    for (const name of reply.wanted) {
      expect([name]);
      try {
        extract(await unpacked(name));
        later.arrived(name);
      } catch (error) {
        reply.unfetched = error.message;
      }
      postMessage({ loaded: 0, total: 0 });
    }
    return reply;
  };
}

// Pyodide only logs some of its failures, and would then keep everyone waiting.
const fail = (error) => postMessage({ broken: `${error?.message ?? error}` });
onunhandledrejection = (event) => {
  event.preventDefault();
  fail(event.reason);
};
console.warn = (...words) => /instantiation failed/.test(words[0]) && fail(words[0]);

start().then((answer) => {
  onmessage = ({ data }) => answer(data).then((reply) => postMessage({ reply }), fail);
  postMessage({ ready: true, loaded: 0, total: 0 });
}, fail);
