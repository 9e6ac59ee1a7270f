export { unreportedLimits, whyNoRanking } from "./verdict";
