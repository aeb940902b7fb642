import { keptToken } from "../device/storage.js";
import { showMissing } from "../room/missing.js";

const code = /\/r\/(\w+)\/?$/.exec(location.pathname)?.[1] ?? "";
showMissing(code, !!keptToken(code));
