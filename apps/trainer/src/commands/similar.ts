import type { Command } from "commander";
import { withExample } from "../flags";
import { defineVectorQuery } from "./vector-query";

export default function define(command: Command): void {
  defineVectorQuery(command, "<word>", (vectors, [word], top) => vectors.neighbours(word, top));
  withExample(command, "woodchuck similar vectors.wck river");
}
