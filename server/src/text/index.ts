// The one comparison of two sentences' words. `differenceOf` is the way in; the rest describes one text alone.
export { HEAVY_EDIT, type Change } from "./change";
export { differenceOf, differingWords, type Difference } from "./difference";
export { english, type Language } from "./english";
export { maskDigits, numbersOf, quantitiesOf, type Quantity } from "./quantities";
export { replacementsOf, type Replacement } from "./replacements";
export {
  isName,
  leadingTermOf,
  likenessOf,
  likenessOfTexts,
  namesMissingFrom,
  piecesOf,
  termsOf,
  tokensOf,
  vocabularyOf,
  without,
  wordsOf,
} from "./words";
