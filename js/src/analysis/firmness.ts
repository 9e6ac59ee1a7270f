export { doubts, valueSpan } from "./confidence";
