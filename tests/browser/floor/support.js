// What MDN's compatibility data says about the oldest browsers that the site serves.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const FLOOR = { safari: 15, safari_ios: 15, chrome: 100, firefox: 99 };

const version = (text) => parseFloat(String(text).replace("≤", ""));

function has(feature, browser, prefix) {
  return [feature.__compat.support[browser]].flat().some(
    (support) =>
      version(support.version_added) <= FLOOR[browser] &&
      !(version(support.version_removed) <= FLOOR[browser]) &&
      !support.flags &&
      !support.partial_implementation &&
      !support.alternative_name &&
      support.prefix === prefix,
  );
}

// The browsers at the floor that lack a feature. What MDN does not list is lacked by none.
export function lacking(feature, prefix) {
  return feature?.__compat ? Object.keys(FLOOR).filter((browser) => !has(feature, browser, prefix)) : [];
}

// For a name that may mean any of several features: it passes if one of them does.
export function lackingAll(features) {
  const verdicts = features.filter((feature) => feature?.__compat).map((feature) => lacking(feature));
  return verdicts.sort((one, other) => one.length - other.length)[0] ?? [];
}

// Every feature under these parts of the data, by its own name.
export function byName(depth, ...trees) {
  const found = new Map();
  const visit = (tree, left) => {
    for (const [name, feature] of Object.entries(tree)) {
      if (name === "__compat") continue;
      found.set(name, [...(found.get(name) ?? []), feature]);
      if (left > 1) visit(feature, left - 1);
    }
  };
  for (const tree of trees) visit(tree, depth);
  return (name) => found.get(name) ?? [];
}
