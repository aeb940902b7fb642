import catalogue from "../../words/tournament.js";
import { worded } from "../language.js";

/** The words of a tournament's three screens. */
export const words = worded(catalogue);

const { final, semiFinal, quarterFinal, earlier } = words.stages;

/** @param {number} size The players for whom the stage has room. */
export const stageName = (size) =>
  ({ 2: final, 4: semiFinal, 8: quarterFinal })[size] ?? earlier(size);
