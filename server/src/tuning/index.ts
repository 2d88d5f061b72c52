// What the command and the server use of fine-tuning. None of it loads TensorFlow.js.
export { lackingIn } from "../train/fineTuning/advice";
export { BACKEND_CHOICES, type BackendChoice, LAYER_CHOICES, type LayerChoice } from "../train/choices";
export { adopt, revert } from "./adoption";
export { pairsToLabel } from "./labelQueue";
export type { Mark } from "./marks";
export { reportPage } from "./reportPage";
export { describeChange, describeMarks, describeRun, describeVerdict, HOW_TESTED, qualityRows } from "./summary";
export { describeTimeLeft } from "./trainerProcess";
export { distinctPairs, tune, type TuningResult } from "./tune";
