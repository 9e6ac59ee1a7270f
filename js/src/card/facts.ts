export { factsOf } from "../label/facts";
