import { DataError } from "../../errors";
import { isUsualName } from "./column-names";
import { membersOf, objectSource } from "./json-source";

type Members = Map<string, string>;

/** Whether the keys of a data frame name its rows: they are numbers, or the other keys look more like columns. */
function namesRows(keys: readonly string[], others: readonly string[]): boolean {
  const evidence = (names: readonly string[]) =>
    Number(names.some(isUsualName)) - Number(names.every((name) => /^\d+$/.test(name)));
  return (evidence(others) - evidence(keys) || keys.length - others.length) > 0;
}

function record(index: string | undefined, fields: [string, string][]): string {
  const hasIndex = index === undefined || fields.some(([key]) => key === "index");
  return objectSource(hasIndex ? fields : [["index", index], ...fields]);
}

const indexSource = (key: string) => (/^(0|[1-9]\d*)$/.test(key) ? key : JSON.stringify(key));

/**
 * The rows of a JSON object that holds a whole table, each as the source of an object. These are the
 * `columns`, `index` and `split` layouts of pandas, and a list for each column. Any other object is one row.
 */
export function frameRecords(name: string, source: string): string[] {
  const outer = membersOf(source);
  const values = [...outer.values()];
  const allStartWith = (bracket: string) =>
    values.length > 0 && values.every((value) => value[0] === bracket);
  if (!allStartWith("[") && !allStartWith("{")) return [source.trim().replace(/\n\s*/g, " ")];
  const inner = new Map<string, Members>([...outer].map(([key, value]) => [key, membersOf(value)]));

  const [columns, data, index] = ["columns", "data", "index"].map((key) => inner.get(key));
  if (columns && data) {
    const names = [...columns.values()].map((column) => String(JSON.parse(column)));
    return [...data].map(([row, cells]) => {
      const fields = [...membersOf(cells).values()];
      if (fields.length !== names.length)
        throw new DataError(
          `${name}, record ${Number(row) + 1}: ${fields.length} values for ${names.length} columns`,
        );
      return record(
        index?.get(row),
        fields.map((field, column) => [names[column], field]),
      );
    });
  }

  const hasKeys = allStartWith("{");
  const innerKeys = [...new Set([...inner.values()].flatMap((members) => [...members.keys()]))];
  if (hasKeys && namesRows([...outer.keys()], innerKeys))
    return [...inner].map(([row, fields]) => record(indexSource(row), [...fields]));
  if ([...inner.values()].some((cells) => cells.size !== innerKeys.length))
    throw new DataError(`${name} holds columns of different lengths`);
  return innerKeys.map((row) =>
    record(
      hasKeys ? indexSource(row) : undefined,
      [...inner].map(([column, cells]) => [column, cells.get(row) ?? "null"]),
    ),
  );
}
