// The one comparison of two sentences' words. `differenceOf` is the way in; the rest describes one text alone.
export { HEAVY_EDIT, isPartNumber, type Change } from "./change";
export { claimsIn, ownTermsOf, type Attribute, type Claim } from "./claims";
export { differenceOf, differingWords, type Difference } from "./difference";
export { english, type Language } from "./english";
export { isCommonWord } from "./lexicon";
export { inUnitsOf, maskDigits, numbersOf, quantitiesOf, type Quantity } from "./quantities";
export { replacementsOf, type Replacement } from "./replacements";
export { valueOf, valuesDisagree, versionOf, type Value } from "./values";
export {
  areFormsOfOneName,
  isName,
  leadingTermOf,
  likenessOf,
  likenessOfTexts,
  mentionsIn,
  namesMissingFrom,
  piecesOf,
  termsOf,
  tokensOf,
  vocabularyOf,
  without,
  wordsOf,
} from "./words";
