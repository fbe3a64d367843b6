import fc from "fast-check";
import { expect, it } from "vitest";
import { parseAddress } from "./address";
import { redisError } from "./redis";

it("reads every part of an address", () => {
  expect(parseAddress("rediss://ann:a%2Fb@[::1]:7000/3", "it")).toEqual({
    host: "::1",
    port: 7000,
    db: 3,
    username: "ann",
    password: "a/b",
    secure: true,
    shown: "[::1]:7000",
  });
  expect(parseAddress("redis://box", "it")).toMatchObject({ port: 6379, db: 0, password: undefined });
});

it("reads any encoded password, and shows none", () => {
  const property = fc.property(fc.string({ minLength: 1, unit: "grapheme" }), (password) => {
    const address = parseAddress(`redis://:${encodeURIComponent(password)}@box`, "it");
    expect(address).toMatchObject({ password, shown: "box:6379" });
  });
  fc.assert(property, { seed: 1 });
});

it.each([
  "",
  "redis://",
  "box:6379",
  "http://:secret@box",
  "redis://:secret/x@box",
  "redis://secret:12#x@box",
  "redis://:secret%@box",
  "redis://box?password=secret",
])("refuses %j without repeating it", (text) => {
  expect(() => parseAddress(text, "it")).toThrow(/^it must have the form (?!.*secret)/);
});

it("keeps the password out of what Redis says", () => {
  const address = parseAddress("redis://:secret@box", "it");
  const told = (message: string) => redisError(address, new Error(message)).message;
  expect(told("ERR unknown command 'auth', with args beginning with: 'secr")).toMatch(/'auth'$/);
  expect(told("ERR bad secret")).toBe("cannot use Redis at box:6379: ERR bad ***");
});
