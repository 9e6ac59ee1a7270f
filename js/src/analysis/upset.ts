export { fragileWinner as upset } from "./fragile-winner";
