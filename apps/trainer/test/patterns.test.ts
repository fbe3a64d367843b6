import { expect, test } from "vitest";
import { scratchFolder } from "#testing";
import { failure, woodchuck } from "./woodchuck";

const { path, write } = scratchFolder();
const run = (input: string, ...args: string[]) => woodchuck(args, { input });

test("extract gives lines and offsets", () => {
  expect(run("\n🚲 $5 for 2 kg", "extract", "--kind", "price,url").stdout).toBe("2\t3\t5\tprice\t$5\n");
  expect(run("Zoë", "extract", "--pattern", "z(\\w+)", "-i", "--json").json()).toMatchObject({
    line: 1,
    end: 3,
    captures: ["oë"],
  });
  expect(failure(["extract", "--kind", "date"])).toMatch(
    /^2 woodchuck: the kinds are price, .* not "date"\n$/,
  );
});

test("extract scores a pattern on matches or on labels", () => {
  const gold = '{"text": "the other", "matches": ["the"]}\n';
  expect(run(gold, "extract", "--pattern", "the", "--score", "--json").json()).toMatchObject({
    precision: 0.5,
    recall: 1,
  });
  expect(failure(["extract", "--score"], { input: `${gold}\n{}` })).toMatch(/^1 .*line 3: an example needs/);
  const table = write("mail.csv", "text,label\nwin $5,spam\nwin now,spam\nhello there,ham\n");
  expect(run("", "extract", table, "--positive", "spam").stdout).toContain("precision 100.0%, recall 50.0%");
  expect(failure(["extract", table, "--positive", "junk", "-q"])).toMatch(/^1 .*no label "junk"/);
});

test("substitute runs a cascade", () => {
  const rules = write("rules.txt", "\ufeffs/b/c/\r\n\r\n2 s/a/b/\r\n");
  expect(run("a\tb\n\n", "substitute", "--rules", rules, "-e", "s/c$/d/").stdout).toBe("c\td\n\n");
  expect(failure(["substitute", "--rules", write("bad.txt", "\n\ns/(/x/")])).toMatch(
    /^1 .*bad.txt, line 3: /,
  );
  expect(failure(["substitute"])).toMatch(/^2 .*--rules/);
});

test("eliza answers until goodbye, and takes its printed script back", () => {
  const script = write("script.txt", run("", "eliza", "--print-script").stdout.replace("You want", "So,"));
  expect(run("I want my tea\nbye\nmore\n", "eliza", "--script", script).stdout).toBe(
    "So, your tea. What would that change?\nGoodbye. Thank you for talking it over.\n",
  );
});

test("sentences joins wrapped lines, and keeps rows apart", () => {
  expect(run("Ask Dr.\r\nOkoro now. She\r\nknows.", "sentences").stdout).toBe(
    "Ask Dr. Okoro now.\nShe knows.\n",
  );
  expect(run("\n Hi.", "sentences", "--json").json()).toEqual({ text: "Hi.", start: 2, end: 5 });
  expect(run("", "sentences", write("rows.csv", "text\nno stop\nOne. Two.\n")).stdout).toBe(
    "no stop\nOne.\nTwo.\n",
  );
  expect(run("See Abb. Two.", "sentences", "--abbreviations", write("list.txt", "Abb.\n")).stdout).toBe(
    "See Abb. Two.\n",
  );
});

test("a learned splitter works with every command", () => {
  const model = path("sentences.wck");
  const corpus = "The court read Exh. Seven to the jury. The jury left the court. ".repeat(9);
  expect(run(corpus, "train", "sentences", "-", "-o", model, "--no-english").status).toBe(0);
  expect(run("", "inspect", model, "--json").json()).toMatchObject({
    kind: "sentences",
    abbreviations: ["exh"],
  });
  expect(run("See Exh. Two. Go.", "predict", model).stdout).toBe("See Exh. Two.\tGo.\n");
  expect(run("See Exh. Two. Go.", "sentences", "--model", model).stdout).toBe("See Exh. Two.\nGo.\n");
  const gold = write(
    "gold.conllu",
    "# newpar\n# text = See Exh. Two.\n\n# text = Go.\n\n# newpar\n# text = Hi\n",
  );
  expect(run("", "eval", model, gold, "--json").json()).toMatchObject({ f1: 1, paragraphs: 2 });
});

test("count summarises or lists", () => {
  expect(run("A b a.", "count", "--lowercase", "--json").json()).toMatchObject({
    tokens: 4,
    types: 3,
    hapaxes: 2,
  });
  expect(run("b a a.", "count", "--list", "--no-punctuation").stdout).toBe("a\t2\nb\t1\n");
  expect(run("a", "count").stdout).toContain("too few tokens to fit");
});
