// Text in other languages matches by its characters, to which "not" is a word like any other.
import { changeOf, LIGHT_EDIT, type Change } from "../change";
import type { Sides } from "../reading";

const WORDS = `nicht kein keine keinen keiner nie niemals ohne pas jamais aucun aucune nunca sin ningún ninguna não nenhum
  senza niet geen nooit inte ikke aldrig ei nem değil tidak jangan không не нет нельзя ні без δεν μην لا לא 안`;
/** The Chinese ones also start words that negate nothing, such as those for "different" and "very". */
const PARTS = "不(?![同过過仅僅断斷论論管])|[没沒勿]|[无無](?![论論])|未(?![来來])|禁[止用]|ない|ません|않|없|못|ไม่";
/** "Disable", against "enable". */
const DISABLING = "deaktiv|d[eé]sactiv|desativ|disattiv|отключ|выключ|비활성";
const NEGATION = new RegExp(
  `(?<![\\p{L}\`_-])(?:${WORDS.split(/\s+/).join("|")})(?![\\p{L}\`_-])|${PARTS}|${DISABLING}`,
  "giu",
);

export function foreignNegations({ a, b, likeness }: Sides): Change[] {
  if (likeness < LIGHT_EDIT) return [];
  const [ours, theirs] = [a, b].map(({ text }) =>
    Array.from(text.matchAll(NEGATION), ({ 0: found, index }) => ({ start: index, end: index + found.length })),
  );
  const surplus = ours!.length - theirs!.length;
  return surplus === 0
    ? []
    : [surplus > 0 ? changeOf("polarity", ours!.at(-1)) : changeOf("polarity", undefined, theirs!.at(-1))];
}
