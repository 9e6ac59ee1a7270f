export { leadOnGaps } from "./winner-warnings";
