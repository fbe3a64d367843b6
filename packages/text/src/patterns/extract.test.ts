import { OptionError } from "@woodchuck/core";
import fc from "fast-check";
import { expect, test } from "vitest";

import { extract, type ExtractionKind } from "./extract";

/** What should be found stands between ⟦ and ⟧. */
const cases: Record<ExtractionKind, string[]> = {
  price: [
    "from ⟦$1,299.99⟧, ⟦£.50⟧ or ⟦US$ 5⟧ to ⟦€3 million⟧ and ⟦$4.5bn⟧.",
    "⟦1.299,00 €⟧, ⟦10 000 €⟧, ⟦12 EUR⟧, ⟦CHF 1'200.50⟧, ⟦₹1,00,000⟧, ⟦Rs. 40⟧",
    "⟦€ 10 000⟧ or ⟦$1 000.50⟧",
    "⟦-$5⟧, ⟦20 dollars⟧, ⟦2 million euros⟧, 5 European cities, 3 centuries",
    "价格是⟦300元⟧, in 2020 ⟦$5⟧ ⟦$6⟧ ⟦$7⟧-8, ⟦$2⟧ more",
  ],
  size: [
    "⟦500GB⟧, ⟦1.5 TiB⟧, ⟦16 gigabytes⟧, a ⟦13-inch⟧ screen, ⟦2,5 kg⟧, ⟦40 m²⟧, ⟦10 000 km⟧",
    "⟦1/2 kg⟧, ⟦3/4 inch⟧, ⟦2 1/2 lbs⟧",
    "5 men, 3 in all, 80 km/h, 4 minutes, B12 g, 5G, ⟦12 fl oz⟧, ⟦3 miles⟧",
  ],
  number: [
    "⟦-3.5⟧, ⟦.5⟧, ⟦1,024.5⟧, ⟦6.02e23⟧, ⟦٣٫١٤⟧, ⟦1990⟧-⟦1995⟧, ⟦50⟧%, ⟦3,5⟧ and ⟦7⟧.",
    "⟦1⟧,⟦2⟧,⟦3⟧ but not B12, é1, 3fa85f, v2.1, 1.2.3 or 10.0.0.1",
    "⟦3/4⟧ done on ⟦1⟧/⟦2⟧/⟦27⟧",
    "有⟦3⟧个, see p.⟦12⟧",
  ],
  url: [
    "see ⟦https://example.org/a_(b)?q=1&r=é#top⟧. (⟦http://localhost:8080/x⟧), ⟦www.example.de⟧!",
    '<a href="⟦https://ana:pw@example.org/⟧">, [x](⟦ftp://[::1]/f⟧), ⟦https://пример.рф/путь⟧',
    "⟦docs.example.com/a⟧, ⟦example.co.uk⟧, not ana@mail.example.com, index.html, a.community or http://",
    "请看⟦https://example.org⟧谢谢，⟦https://例子.中国/页⟧。",
  ],
  email: [
    "mail '⟦ana.o'neil+shop@mail.example.org⟧'. <⟦józef@przykład.example⟧> to=⟦b@example.org⟧",
    "请联系⟦ana@example.org⟧谢谢 ⟦用户@例子.中国⟧",
    "not @ana, root@localhost, react@18.2.0 or 3 @ 5",
  ],
};

test.each(
  Object.entries(cases).flatMap(([kind, all]) =>
    all.map((marked) => [kind as ExtractionKind, marked] as const),
  ),
)("%s: %s", (kind, marked) => {
  let text = marked.replace(/[⟦⟧]/g, "");
  for (const { start, end } of extract(text, [kind]).reverse())
    text = `${text.slice(0, start)}⟦${text.slice(start, end)}⟧${text.slice(end)}`;
  expect(text).toBe(marked);
});

test("a stretch of text has one kind, and its parts", () => {
  expect(extract("🚲 $3 million, 2 kg, 7, http://a.example/9?to=b@c.org 12@example.com")).toMatchObject([
    { kind: "price", start: 3, end: 13, amount: "3 million", unit: "$" },
    { kind: "size", amount: "2", unit: "kg" },
    { kind: "number", amount: "7" },
    { kind: "url", text: "http://a.example/9?to=b@c.org" },
    { kind: "email", text: "12@example.com" },
  ]);
  expect(() => extract("", ["date" as ExtractionKind])).toThrow(OptionError);
});

test("matches are in order, apart, and at their offsets", () => {
  const unit = fc.constantFrom(
    ..."1 000 , . - $ € kg m USD a @ .com www. http:// ( ) / 🚲 𝟑 円 =".split(" "),
    " ",
  );
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30, size: "max" }), (text) => {
      let taken = 0;
      for (const match of extract(text)) {
        expect(match.start).toBeGreaterThanOrEqual(taken);
        expect(match.end).toBeGreaterThan(match.start);
        expect(match.text).toBe(text.slice(match.start, (taken = match.end)));
      }
    }),
    { numRuns: 2000 },
  );
});

// Quadratic work would outlast the test's time limit many times over.
test.each([
  "a",
  "1",
  "é",
  ".",
  "$",
  "@",
  " ",
  "1,",
  "1.",
  "a.",
  "a@",
  "a-",
  "a.com",
  "www.",
  "http://",
  "http://a/(",
  "1 000",
])("a megabyte of %j is got through", (unit) => {
  expect(extract(`${unit.repeat(2 ** 20 / unit.length)} ; x@example.org`).at(-1)?.text).toBe("x@example.org");
});
