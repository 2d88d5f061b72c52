export { MOST_TWINS_OFFERED, Offers, type LinkOffer, type Offer } from "./offers";
export { applyEdits, isWithheld, REASONS, type Edit, type Outcome, type Reason } from "./types";
