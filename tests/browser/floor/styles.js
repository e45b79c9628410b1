import { parse, walk } from "css-tree";
import { byName, data, lacking, lackingAll } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;
const functions = byName(3, types, properties["grid-template-columns"], properties["custom-property"]);
// A browser without these has no use for them: iPhones have no pointer, and only WebKit and Blink flash on a tap.
const HARMLESS = new Set(["cursor", "-webkit-tap-highlight-color", "ui-rounded"]);

// MDN lists some units in families, which it spells out in the description.
function unit(name) {
  const named = (feature) => feature.__compat?.description?.includes(`<code>${name}</code>`);
  return types.length[name] ?? Object.values(types.length).find(named);
}

export function checkStyles(source, report) {
  const onParseError = (error) => report({ start: error }, error.message, ["any browser"]);
  walk(parse(source, { positions: true, parseCustomProperty: true, onParseError }), function (node) {
    const check = (name, browsers) => HARMLESS.has(name) || report(node.loc, name, browsers);
    const property = this.declaration?.property;
    if (HARMLESS.has(property)) return;
    switch (node.type) {
      case "Declaration": {
        const [, prefix, bare] = node.property.match(/^(-webkit-|-moz-)?(.*)/);
        return check(node.property, lacking(properties[bare], prefix));
      }
      case "Identifier":
        return check(node.name, lacking(properties[property]?.[node.name]));
      case "Operator":
        return property === "content" && check("alternative text", lacking(properties.content.alt_text));
      case "Function":
        return check(`${node.name}()`, lackingAll(functions(node.name)));
      case "Dimension":
        return check(node.unit, lacking(unit(node.unit)));
      case "PseudoClassSelector":
      case "PseudoElementSelector":
        // A prefixed selector is addressed to one engine.
        return node.name.startsWith("-") || check(`:${node.name}`, lacking(selectors[node.name]));
      case "Rule":
        return this.rule && check("nesting", lacking(selectors.nesting));
      case "Atrule":
        return check(`@${node.name}`, lacking(atRules[node.name]));
      case "Feature":
        return check(node.name, lacking(atRules.media[node.name.replace(/^m(in|ax)-/, "")]));
      case "FeatureRange":
        return check("range syntax", lacking(atRules.media.range_syntax));
    }
  });
}
