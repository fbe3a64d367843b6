export const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** A value of a model's provenance, on one line. */
export function fieldText(value: unknown): string {
  if (!isObject(value)) return String(value);
  const inner = (item: unknown) => (isObject(item) ? `(${fieldText(item)})` : fieldText(item));
  if (Array.isArray(value)) return value.map(inner).join(", ");
  return Object.entries(value)
    .map(([name, item]) => `${name}: ${inner(item)}`)
    .join(", ");
}
