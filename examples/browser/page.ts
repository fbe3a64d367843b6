// Shows the models' answers as the user types. Text only ever becomes a text node.
import { analyse, openModels } from "./analyse";

const input = document.querySelector("textarea") as HTMLTextAreaElement;

function element(tag: string, properties: object, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const fill = (id: string, children: (Node | string)[]) =>
  document.getElementById(id)?.replaceChildren(...children);

const bar = (name: string, value: number) =>
  element(
    "li",
    {},
    element("span", {}, name),
    element("progress", { value }),
    element("data", { value }, `${(100 * value).toFixed(1)}%`),
  );

function show(text: string): void {
  const { labels, entities, tokens, next, perplexity } = analyse(models, text);
  fill(
    "labels",
    labels.map(([label, probability]) => bar(label, probability)),
  );
  fill("entities", [
    ...entities.flatMap((entity, at) => [
      text.slice(entities[at - 1]?.end ?? 0, entity.start),
      element("mark", {}, entity.text, element("small", {}, entity.type)),
    ]),
    text.slice(entities.at(-1)?.end ?? 0),
  ]);
  // The tokens of one character all cover it, and only the first shows it.
  fill(
    "tokens",
    tokens.map(({ id, start, end }, at) =>
      element("data", { value: id, title: id }, text.slice(Math.max(start, tokens[at - 1]?.end ?? 0), end)),
    ),
  );
  fill(
    "next",
    next.map(({ token, probability }) => bar(token, probability)),
  );
  fill(
    "perplexity",
    perplexity === null ? [] : [element("data", { value: perplexity }, perplexity.toFixed(0))],
  );
}

const models = await openModels(location.origin);
input.addEventListener("input", () => show(input.value));
input.disabled = false;
input.focus();
show(input.value);
