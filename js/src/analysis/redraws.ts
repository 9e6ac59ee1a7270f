export { runsOf } from "./noise";
