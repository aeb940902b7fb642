import { arrive } from "../room/arrive.js";
import { enterRoom } from "../room/enter.js";

arrive(enterRoom);
