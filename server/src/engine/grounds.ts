import type { Corpus } from "../index/corpus";
import type { Side } from "../model/types";
import type { Criteria } from "../passages/criteria";
import { identityOf } from "../prose";
import type { Grounds } from "../rules/ruling";
import { sideAt } from "../rules/sides";

/** A sentence of the docs is read where it first stands, as it is for the findings. */
function sideIn({ statements, pages }: Corpus, text: string): Side {
  const [place] = pages.placesOf(statements.withIdentity(identityOf(text)));
  return place ? sideAt(place) : { text };
}

/** What the findings go by besides the model, so that `compare` and `search` agree with them. */
export function groundsFor({ labels, thresholds }: Criteria, corpus: Corpus | undefined): Grounds {
  return { labels, minSame: thresholds.twin, sideOf: corpus && ((text) => sideIn(corpus, text)) };
}
