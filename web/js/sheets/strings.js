import catalogue from "../../words/sheets.js";
import { worded } from "../language.js";

/** The words that only sheets show. */
export const sheetText = worded(catalogue);
