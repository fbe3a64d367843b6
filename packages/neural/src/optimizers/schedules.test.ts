import { expect, test } from "vitest";
import { rateShare } from "./schedules";

test.each([
  ["linear", [1, 0.75, 0.5, 0.0625]],
  ["cosine", [1, 0.8536, 0.5, 0.0096]],
  ["constant", [1, 1, 1, 1]],
  ["step", [1, 1, 0.5, 0.0625]],
  ["plateau", [0.25, 0.25, 0.25, 0.25]],
])("the %s schedule", (schedule, expected) => {
  [0, 2, 4, 7.5].forEach((epochsDone, at) =>
    expect(rateShare({ schedule, epochs: 8, decay: 2, decayAfter: 4 }, epochsDone, 2)).toBeCloseTo(
      expected[at],
      4,
    ),
  );
});
