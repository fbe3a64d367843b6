import type { Token } from "../tokenizers/tokenize";
import { execAll } from "./pattern";
import { IN_WORD, lazyRegex, UNSPACED } from "./pieces";

const AT = "(?:[@＠]|%40)";

// The search is for the @, which is rare, and the name is read backwards from it. The name is
// bounded, so the search takes linear time.
const address = /* @__PURE__ */ lazyRegex(() => {
  const name = `${IN_WORD}(?:${IN_WORD}|[.%+'’·=-]){0,255}|${UNSPACED}{1,64}`;
  const label = `${IN_WORD}(?:-{0,3}${IN_WORD}){0,62}`;
  const domain = `${label}(?:\\.${label}){0,8}|${UNSPACED}{1,63}(?:\\.(?:${label}|${UNSPACED}{1,63})){1,8}`;
  return `${AT}(?<=(${name})${AT})(?:${domain})`;
});

/** Everything shaped like name@host, even `root@localhost`, and with the @ full-width or escaped as in a URL. */
export function findAddresses(text: string): Token[] {
  if (!text.includes("@") && !text.includes("＠") && !text.includes("%40")) return [];
  let end = 0;
  return execAll(address(), text).map((match) => {
    const start = Math.max(end, match.index - match[1].length);
    end = match.index + match[0].length;
    return { text: text.slice(start, end), start, end };
  });
}

/** Addresses with a top-level domain. In `to=ana@example.org`, the address starts after the sign. */
export function findEmails(text: string): Token[] {
  return findAddresses(text)
    .map(({ text: found, start, end }) => {
      const key = found.lastIndexOf("=") + 1;
      return { text: found.slice(key), start: start + key, end };
    })
    .filter((email) => /^[^@]+@.*\.(?:[\p{L}\p{M}]{2,}|xn--[\w-]+)$/u.test(email.text));
}
