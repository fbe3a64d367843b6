import ts from "typescript";
import { filesNamedIn } from "./fixtures";

const parse = (code) => ts.createSourceFile("snippet.ts", code, ts.ScriptTarget.Latest, true);

/** Whether an expression is a whole value, and not a sketch such as `{ word, count }` or `[1, ...]`. */
function isPlain(node) {
  if (ts.isArrayLiteralExpression(node)) return node.elements.every(isPlain);
  if (ts.isObjectLiteralExpression(node))
    return node.properties.every((property) => property.initializer && isPlain(property.initializer));
  if (ts.isBinaryExpression(node)) return isPlain(node.left) && isPlain(node.right);
  if (ts.isPrefixUnaryExpression(node)) return isPlain(node.operand);
  return ts.isLiteralExpression(node) || ["true", "false", "null", "Infinity"].includes(node.getText());
}

/** The value that a comment states, on the statement's last line or the next. */
function valueAfter(statement, code) {
  const comment = code.slice(statement.end).match(/^ *\n?\/\/ (.+)/)?.[1];
  if (!comment) return undefined;
  const { statements, parseDiagnostics } = parse(`(${comment})`);
  return parseDiagnostics.length === 0 && isPlain(statements[0].expression.expression) ? comment : undefined;
}

/** A `ts` block as JavaScript, in which `f(x); // 3` has become an assertion. */
export function checkedModule(code) {
  const statements = parse(code).statements.map((statement) => {
    const value = ts.isExpressionStatement(statement) && valueAfter(statement, code);
    return value ? `assertStated(${statement.expression.getText()}, ${value});` : statement.getText();
  });
  const source = ['import { deepStrictEqual as assertStated } from "node:assert";', ...statements].join("\n");
  const compilerOptions = { target: "es2022", module: "es2022", verbatimModuleSyntax: true };
  return ts.transpileModule(source, { compilerOptions }).outputText;
}

const needsNoFile = (command) => filesNamedIn(command).length === 0;

/** An `sh` block. A comment is taken for output if it is a number, or follows `echo … |`. */
export function shellSession(code) {
  const commented = [...code.matchAll(/^(.+?) +# (.+)$/gm)];
  const outputs = commented
    .filter(([, command, comment]) => /^[\d.]+$/.test(comment) || command.startsWith("echo "))
    .filter(([, command]) => needsNoFile(command))
    .map(([, , comment]) => comment);
  return { script: code, outputs };
}

/** A `console` block: commands after `$`, each followed by what it prints. */
export function consoleSession(code) {
  const steps = code
    .split(/^\$ /m)
    .slice(1)
    .map((step) => step.trimEnd().split("\n"));
  return {
    script: steps.map(([command]) => command).join("\n"),
    outputs: steps
      .filter(([command, ...lines]) => lines.length > 0 && needsNoFile(command))
      .map(([, ...lines]) => lines.join("\n")),
  };
}
