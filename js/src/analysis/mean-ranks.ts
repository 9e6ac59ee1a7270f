export { type MeanRanks, meanRanks } from "./significance";
