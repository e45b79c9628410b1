// Without types, a member is judged by its name: it fails if every interface that has it is too new.

import { parse } from "acorn";
import { full } from "acorn-walk";
import { byName, data, lacking, lackingAll } from "./support.js";

const { api, javascript } = data;
const members = byName(2, api, javascript.builtins);
const global = (name) => [api, api.Window, javascript.builtins].find((tree) => Object.hasOwn(tree, name))?.[name];
// Each has a stand-in: Copy where there is no share sheet, and a key code where Safari's isComposing is wrong.
// Where there is no wake lock, the screen sleeps as it always has.
const OPTIONAL = new Set(["share", "isComposing", "wakeLock"]);

export function checkScript(source, report) {
  let program;
  try {
    // Safari 15.0 has all the syntax of 2021 but lookbehind, and only part of 2022's.
    program = parse(source, { ecmaVersion: 2021, sourceType: "module", locations: true });
  } catch (error) {
    return report({ start: error.loc }, error.message, ["safari"]);
  }
  const own = new Set();
  full(program, (node) => {
    if (node.type === "VariableDeclarator" || node.type === "FunctionDeclaration") own.add(node.id.name);
    for (const part of [...(node.params ?? []), ...(node.specifiers ?? [])]) own.add((part.local ?? part).name);
    if (node.type === "ObjectExpression") for (const { key } of node.properties) own.add(key?.name);
  });
  const member = (node, name, owner) => {
    const exact = !own.has(owner) && (global(owner)?.[`${name}_static`] ?? global(owner)?.[name]);
    if (OPTIONAL.has(name) || (own.has(name) && !exact)) return;
    report(node.loc, name, exact ? lacking(exact) : lackingAll(members(name)));
  };
  full(program, (node) => {
    if (node.type === "Identifier" && !own.has(node.name)) report(node.loc, node.name, lacking(global(node.name)));
    if (node.type === "MemberExpression" && !node.computed) member(node, node.property.name, node.object.name);
    if (node.type === "ObjectPattern") for (const { key } of node.properties) member(node, key?.name);
    if (node.type === "NewExpression" && node.callee.name === "FormData" && node.arguments.length > 1) {
      report(node.loc, "FormData's submitter", lacking(api.FormData.FormData.submitter));
    }
    if (/\(\?<[=!]/.test(node.regex?.pattern)) {
      report(node.loc, "lookbehind", lacking(javascript.regular_expressions.lookbehind_assertion));
    }
    // Selectors in strings.
    for (const [, name] of String(node.value?.cooked ?? node.value).matchAll(/:([a-z-]+)/g)) {
      report(node.loc, `:${name}`, lacking(data.css.selectors[name]));
    }
  });
}
