export { fragileWinner } from "./winner-warnings";
