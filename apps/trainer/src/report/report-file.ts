import { realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { encodeUtf8, FileError, WoodchuckError } from "@woodchuck/core";
import { writeOutput } from "@woodchuck/core/node";
import type { Command } from "commander";
import { checkOutputOf, type FileKind, foreignFile } from "../output-files";
import { type Page, pageSource, SIGNATURE } from "./page/page";

// Commands load this file at once, and the files that draw only when there is a report to write.

export interface ReportFlag {
  report?: string;
}

export const addReportFlag = (command: Command) =>
  command.option("--report <html>", "also write a page of charts and examples, which quotes the data");

const REPORT_FILE: FileKind = {
  ...foreignFile("a Woodchuck report", (start) => start.startsWith(SIGNATURE)),
  faultOfName: (path) =>
    /\.html?$/i.test(path) ? undefined : "a report is a web page; end its name in .html",
};

const placeOf = (path: string) => join(realpathSync(dirname(path)), basename(path));

/** Call it before long work. `modelPath` is a model that has yet to be written. */
export async function checkReportPath(
  path: string,
  inputs: readonly string[],
  modelPath?: string,
): Promise<void> {
  await checkOutputOf(REPORT_FILE, path, inputs);
  if (modelPath !== undefined && placeOf(modelPath) === placeOf(path))
    throw new FileError(`cannot write ${path}: it is the model's file too`);
}

/** Call it last, once all other results are saved and printed. */
export async function writeReport(path: string, draw: () => Page | Promise<Page>): Promise<void> {
  try {
    await writeOutput(path, encodeUtf8(pageSource(await draw())));
  } catch (error) {
    if (!(error instanceof WoodchuckError)) throw error;
    throw new FileError(`all is done but the report: ${error.message}`, { cause: error });
  }
}
