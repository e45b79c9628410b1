// It takes the names of globals, and those that a program that talks to a site might want.
const fs = require("fs");
const http = require("node:assert");
const sleep = 1, ADDRESS = 2, process = 3, console = 4, URL = 5, String = 6, Object = 7, Promise = 8;
const Array = 1, Buffer = 2, Date = 3, Error = 4, Set = 5, setTimeout = 6;
total = 0;

function main() {
  http.ok(fs);
  return "RPS"[total % 3];
}

function choose(mine, theirs) {
  total += theirs.endsWith("R") ? sleep : ADDRESS;
  return main();
}

if (require.main === module) main();
module.exports = { choose }
