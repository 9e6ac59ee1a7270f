export { keyOf } from "../core/memo";
