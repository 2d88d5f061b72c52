export { isRepetition, planFor, type Change, type Plan } from "./allCopies";
export { MOST_TWINS_OFFERED, Offers, type LinkOffer, type Offer } from "./offers";
export { INCLUDE_NAME, REMEDIES, type Remedy } from "./remedy";
export { wordingOf } from "./spans";
export { applyEdits, isWithheld, REASONS, type Edit, type Outcome, type Reason } from "./types";
