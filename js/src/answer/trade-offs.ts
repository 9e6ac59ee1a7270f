export { difference, ratio } from "./cards";
