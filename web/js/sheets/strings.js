import catalogue from "../../words/sheets.js";
import { worded } from "../strings.js";

/** The words that only sheets show. */
export const sheetText = worded(catalogue);
