import type { Model } from "../models";
import { option } from "../options";

/** The user's notes on the training data. Every trainer takes them and saves them in the model's datasheet. */
export const datasheetOptions = {
  dataMotivation: option.text("why the data was collected"),
  dataSituation: option.text("when and in what setting the text was written"),
  dataLanguage: option.text("its language and variety"),
  dataDemographics: option.text("who wrote it"),
  dataCollection: option.text("how it was collected"),
  dataLabelling: option.text("how it was labelled"),
  dataDistribution: option.text("who may use it, and on what terms"),
};

/** Splits a trainer's options into the datasheet's notes and the rest. A model among them is given by its kind, and a long list by its length. */
export function splitNotes(all: object): {
  notes: Record<string, unknown>;
  options: Record<string, unknown>;
} {
  const entries = Object.entries(all)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]): [string, unknown] => [name, summaryOf(value)]);
  const isNote = ([name]: [string, unknown]) => Object.hasOwn(datasheetOptions, name);
  return {
    notes: Object.fromEntries(entries.filter(isNote)),
    options: Object.fromEntries(entries.filter((entry) => !isNote(entry))),
  };
}

const LONGEST_LIST = 100;

function summaryOf(value: unknown): unknown {
  if (Array.isArray(value) && value.length > LONGEST_LIST) return `${value.length} entries`;
  return (value as Partial<Model>).provenance?.kind ?? value;
}
