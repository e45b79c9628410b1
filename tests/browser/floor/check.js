// node check.js FILE... prints each use of a feature that is newer than the floor, and fails if there is one.

import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { checkScript } from "./scripts.js";
import { checkStyles } from "./styles.js";
import { data, lacking } from "./support.js";

function checkTemplate(source, report) {
  source.split("\n").forEach((text, index) => {
    for (const [, name] of text.matchAll(/<([a-z]+)/g)) {
      report({ start: { line: index + 1 } }, `<${name}>`, lacking(data.html.elements[name]));
    }
  });
}

const CHECKS = { ".js": checkScript, ".css": checkStyles, ".html": checkTemplate };

for (const file of process.argv.slice(2)) {
  CHECKS[extname(file)](readFileSync(file, "utf8"), (place, feature, browsers) => {
    if (!browsers.length) return;
    console.log(`${file}:${place.start.line}: ${feature} is too new for ${browsers.join(", ")}`);
    process.exitCode = 1;
  });
}
