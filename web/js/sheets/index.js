export { options } from "./fields.js";
export { copyMessage, invite } from "./invite.js";
export { languages, rename } from "./personal.js";
export { receipt } from "./receipt.js";
export { computer, friend, group, join, settle } from "./start.js";
