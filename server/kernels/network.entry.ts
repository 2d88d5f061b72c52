export { dense } from "./dense";
export { lstmCell, tanhInPlace } from "./lstm";
export { addScaled, compareRows, maxOfRows, mixRows, pairwiseDots } from "./rows";
