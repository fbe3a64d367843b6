import type { Command } from "commander";
import { withExample } from "../flags";
import { defineVectorQuery } from "./vector-query";

export default function define(command: Command): void {
  defineVectorQuery(command, "<a> <b> <c>", (vectors, [a, b, c], top) => vectors.analogy(a, b, c, top));
  withExample(command, "woodchuck analogy vectors.wck man king woman");
}
