// Plays one JavaScript file, with a copy of it for each match. app/folder/program.py has the protocol.
const fs = require("node:fs");
const { createRequire, syncBuiltinESMExports } = require("node:module");
const path = require("node:path");
const { Writable } = require("node:stream");
const { pathToFileURL } = require("node:url");
const vm = require("node:vm");

const FILE = fs.realpathSync(process.argv[2]);
const END_OF_STUDENTS_PART = "The rest talks to the site";
// A new context has the language's own globals, but none of Node's.
const NODES_GLOBALS = `console process Buffer URL URLSearchParams TextEncoder TextDecoder performance crypto
  atob btoa structuredClone queueMicrotask setTimeout setInterval setImmediate clearTimeout clearInterval`;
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

function report(word, place, reason, details = reason) {
  if (reported.has(word + place)) return;
  reported.add(word + place);
  write(2, `${details}\n`);
  say(word, place, reason);
}

function reportError(word, error) {
  if (/allocation failed/i.test(error?.message)) leave("memory", placeOf(error));
  report(word, placeOf(error), String(error), error?.stack);
}

function studentsPart() {
  const source = fs.readFileSync(FILE, "utf8").replace(/^\ufeff/, ""); // as Node reads a module
  const end = source.lastIndexOf(END_OF_STUDENTS_PART);
  return end < 0 ? source : source.slice(0, end).replace(/.*$/, "");
}

// A context keeps even undeclared variables apart.
function newContext() {
  const globals = NODES_GLOBALS.split(/\s+/).map((name) => [name, globalThis[name]]);
  const context = vm.createContext(Object.fromEntries(globals));
  vm.runInContext("global = globalThis", context);
  return context;
}

async function runOwnCopy(source) {
  // The student's other files are copied too.
  for (const name in require.cache) if (!name.includes("node_modules")) delete require.cache[name];
  const module = { exports: {} };
  const names = ["module", "exports", "require", "__filename", "__dirname"];
  try {
    vm.compileFunction(source, names, { filename: FILE }); // first alone, so that no error is in our own line
  } catch (error) {
    if (/import|export|await/.test(error.message)) return runAsModule(source);
    throw error;
  }
  const ending = "\n;return typeof choose === 'function' ? choose : module.exports.choose;";
  const copy = vm.compileFunction(source + ending, names, { filename: FILE, parsingContext: newContext() });
  return copy.call(module.exports, module, module.exports, studentsRequire, FILE, path.dirname(FILE));
}

async function runAsModule(source) {
  const context = newContext();
  const load = (name) => import(name.startsWith(".") ? new URL(name, pathToFileURL(FILE)) : name);
  const ending = "\n;export const rpsChoose = typeof choose === 'function' && choose;";
  const copy = new vm.SourceTextModule(source + ending, {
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
    report("forfeit", "", `it returned "${choice}", which is not R, P or S`);
  } catch (error) {
    reportError("forfeit", error);
  }
  return "?";
}

function setTheScene() {
  const refuseInput = () => { throw new Error("it asks for input, and nobody can type during a match"); };
  for (const name of ["readFileSync", "readSync"]) {
    const read = fs[name];
    fs[name] = (from, ...rest) => (from === 0 || from === "/dev/stdin" ? refuseInput() : read(from, ...rest));
  }
  syncBuiltinESMExports();
  const log = { value: Object.assign(new Writable(), { write: (text) => (write(2, text), true) }) };
  Object.defineProperties(process, { stdin: { get: refuseInput }, stdout: log, stderr: log });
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
play().catch((error) => reportError("out", error));
