// Plays one JavaScript file, with a copy of it for each match. app/folder/program.py has the protocol.
const fs = require("node:fs");
const { createRequire, syncBuiltinESMExports } = require("node:module");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const vm = require("node:vm");

const FILE = fs.realpathSync(process.argv[2]);
const END_OF_STUDENTS_PART = "The rest talks to the site";
// A new context has the language's own globals, but none of Node's.
const NODES_GLOBALS = `console process Buffer URL URLSearchParams TextEncoder TextDecoder performance crypto atob btoa
  structuredClone queueMicrotask setTimeout setInterval setImmediate clearTimeout clearInterval`.split(/\s+/);
const { readSync, writeSync } = fs;
const exit = process.reallyExit.bind(process);
const studentsRequire = createRequire(FILE);
const reported = new Set();

// Node's own streams would queue what a loop prints, until that took all the memory.
function write(descriptor, text) {
  for (let rest = Buffer.from(text); rest.length; ) rest = rest.subarray(writeSync(descriptor, rest));
}

function say(word, place = "", text = "") {
  write(1, `rps\t${word}\t${place}\t${text.slice(0, 500).replace(/\s+/g, " ")}\n`);
}

function leave(word, place, text) {
  say(word, place, text);
  exit(0);
}

function nextRequest() {
  const buffer = Buffer.alloc(4096);
  let line = "";
  while (!line.endsWith("\n")) line += buffer.toString("ascii", 0, readSync(0, buffer) || exit(0));
  return line.trim().split(" ");
}

function placeOf(error) {
  for (const step of String(error?.stack).split("\n")) {
    const start = step.indexOf(path.dirname(FILE) + path.sep);
    const [, file, line] = /^(.*?):(\d+)(:\d+\)?)?$/.exec(step.slice(start)) ?? [];
    if (start < 0 || !line || file === __filename || file.includes("node_modules")) continue;
    return file === FILE ? `line ${line}` : `line ${line} of ${path.basename(file)}`;
  }
  return "";
}

function forfeit(place, reason, details = reason) {
  if (!reported.has(place)) write(2, `${details}\n`), say("forfeit", place, reason);
  reported.add(place);
  return "?";
}

function fail(error, otherwise) {
  if (/allocation failed/i.test(error?.message)) leave("memory", placeOf(error));
  return otherwise(placeOf(error), String(error), error?.stack ?? String(error));
}

function studentsPart() {
  const source = fs.readFileSync(FILE, "utf8").replace(/^\ufeff/, ""); // as Node reads a module
  const end = source.lastIndexOf(END_OF_STUDENTS_PART);
  return end < 0 ? source : source.slice(0, source.lastIndexOf("\n", end) + 1);
}

async function runOwnCopy(source) {
  // The student's other files are copied too, and a context keeps even undeclared variables apart.
  for (const name in require.cache) if (!name.includes("node_modules")) delete require.cache[name];
  const context = vm.createContext(Object.fromEntries(NODES_GLOBALS.map((name) => [name, globalThis[name]])));
  vm.runInContext("global = globalThis", context);
  const module = { exports: {} };
  const given = { module, exports: module.exports, require: studentsRequire, __filename: FILE, __dirname: path.dirname(FILE) };
  let script;
  try {
    vm.compileFunction(source, Object.keys(given), { filename: FILE }); // so that no error is in the line that we add
    const ending = "\n;return typeof choose === 'function' ? choose : module.exports.choose;";
    script = vm.compileFunction(source + ending, Object.keys(given), { filename: FILE, parsingContext: context });
  } catch (error) {
    if (/import|export|await/.test(error.message)) return runAsModule(source, context);
    throw error;
  }
  return script.apply(module.exports, Object.values(given));
}

async function runAsModule(source, context) {
  const load = (name) => import(name.startsWith(".") ? new URL(name, pathToFileURL(FILE)) : name);
  const copy = new vm.SourceTextModule(`${source}\n;export const rpsChoose = typeof choose === 'function' && choose;`, {
    context,
    identifier: FILE,
    importModuleDynamically: load,
    initializeImportMeta: (meta) => (meta.url = pathToFileURL(FILE).href),
  });
  await copy.link(async (name) => {
    const library = await load(name);
    return new vm.SyntheticModule(Object.keys(library), function () {
      for (const key in library) this.setExport(key, library[key]);
    }, { context });
  });
  await copy.evaluate();
  return copy.namespace.rpsChoose;
}

function throwIn({ choose, mine, theirs }) {
  try {
    const choice = String(choose(mine, theirs)).trim();
    if (/^(r|p|s|rock|paper|scissors)$/i.test(choice)) return choice[0];
    return forfeit("", `it returned "${choice}", which is not R, P or S`);
  } catch (error) {
    return fail(error, forfeit);
  }
}

function setTheScene() {
  const refuseInput = () => { throw new Error("it asks for input, and nobody can type during a match"); };
  for (const name of ["readFileSync", "readSync"]) {
    const read = fs[name];
    fs[name] = (from, ...rest) => (from === 0 || from === "/dev/stdin" ? refuseInput() : read(from, ...rest));
  }
  syncBuiltinESMExports();
  const log = new (require("node:stream").Writable)({ write: (text, _, done) => (write(2, text), done()) });
  log.write = (text) => (write(2, text), true);
  Object.defineProperties(process, { stdin: { get: refuseInput }, stdout: { value: log }, stderr: { value: log } });
  process.exit = () => leave("ending", placeOf(new Error()));
  process.argv = [process.argv[0], FILE];
}

async function play() {
  const source = studentsPart();
  for (let matches = []; ; ) {
    const [word, first, second] = nextRequest();
    if (word === "start") {
      matches = [];
      while (matches.length < first) matches.push({ choose: await runOwnCopy(source), mine: "", theirs: "" });
      if (typeof matches[0].choose !== "function") leave("out", "", "it has no choose(mine, theirs)");
      say("done");
    } else {
      if (first) matches.forEach((match, i) => { match.mine += first[i]; match.theirs += second[i]; });
      say("done", "", matches.map(throwIn).join(""));
    }
  }
}

setTheScene();
play().catch((error) => fail(error, (place, reason, details) => (write(2, `${details}\n`), leave("out", place, reason))));
