// Every English list and pattern. Lists are separated by commas, and a space joins the words of a phrase.

/** How a quantity bounds what it measures. */
export type Bound = "<" | "<=" | ">=" | ">";

export interface Unit {
  readonly dimension: string;
  /** In the dimension's base unit. */
  readonly size: number;
}

/** Words that stand in each other's place and disagree. Those of one level agree. */
export interface Scale {
  readonly kind: "obligation" | "logic";
  readonly levels: readonly (readonly string[])[];
}

function list(text: string): string[] {
  return text.split(/,\s*/);
}

function numbered(text: string, valueAt: (index: number) => number): [string, number][] {
  return list(text).map((word, index) => [word, valueAt(index)]);
}

function units(dimension: string, sizes: Record<string, number>): [string, Unit][] {
  return Object.entries(sizes).flatMap(([names, size]) =>
    list(names).map((name): [string, Unit] => [name, { dimension, size }]),
  );
}

function bounds(phrases: Partial<Record<Bound, string>>): Map<string, Bound> {
  return new Map(
    Object.entries(phrases).flatMap(([bound, all]) => list(all).map((phrase) => [phrase, bound as Bound] as const)),
  );
}

function pattern(flags: string): (template: TemplateStringsArray, ...parts: string[]) => RegExp {
  return (template, ...parts) => new RegExp(String.raw(template, ...parts), flags);
}

/** Its groups are read by their places. */
const claim = pattern("di");
const everyClaim = pattern("gi");
const CODE = "`[^`]+`";
const VALUE = String.raw`(?<value>${CODE}(?: [a-z]+(?=[.,;)]|$))?|"[^"]+"|'[^']+'|-?\w+(?:[.,]\d+)*%?(?: (?!by\b)[a-z]+)?)`;
/** The end of the clause, and what follows it. */
const REST = String.raw`(?<rest>(?:[.;,)]| \(| [-–—]| which\b)(?: .*|\W.*|(?<=\().*)?|)$`;
const TOOL = String.raw`(?<![\w.\`-])(?<name>${CODE}|[A-Za-z.][\w.+#-]*)`;
const VERSION = String.raw`(?:version |release )?\`?(?<value>v?\d+(?:\.\d+)*(?:\.x)?)\`?`;

export const english = {
  functionWords: new Set(
    list(`a, about, also, an, and, any, are, as, at, be, been, but, by, can, do, does, for, from, has, have, how, if, in,
      into, is, it, it's, its, just, of, on, or, our, so, such, than, that, the, their, them, then, there, these, they,
      this, those, to, use, used, using, was, we, what, when, where, which, while, will, with, would, you, your`),
  ),
  ending: /(?:ies|ied|ing|es|ed|'s|[sey])$/,
  /** The plural or possessive of an acronym. */
  nameEnding: /(?<=\p{Lu})s$|'s$/u,
  /** Names even in lower case, and their last "s" is no plural. */
  protocol: /^(?:http|ftp|ws|ldap|smtp|imap|amqp|mqtt)s?$/i,
  /** One letter apart, and both right. */
  nearWords: /^(?:no[tw]?|https?|a?sync(?:hronous(?:ly)?)?|can'?t?|sixt[hy]|eight[hy]?|ninet?y?)$/,

  negation: /^(?:not|no|never|cannot|none|neither|nothing|nobody|without|non)$|n't$/,
  /** As in "whether or not", which negates nothing. */
  idleNegation: "or not",
  /** After a negation, these stand before what it negates: "no longer supported". */
  negationFillers: new Set(list("longer, yet, even, ever, currently, actually, really")),
  /** Words that can say what another wording says with a negation. */
  impliedNegation:
    /^(?:avoid|prevent|fail|lack|miss|only$|instead|rather|unless|until|except|stop|refus|reject|ignor|skip|omit|free$|off$|out$|nor$|forbid|prohibit|block|exclu|absen|empty|regardless|irrespective|whether|whatever|optional|still|remain|stay|keep|leav|left$|los[est]|too$|few|little|hardly|rarely|seldom|zero|outside|beyond|differ|alone|drop|remov|wrong|un(?!der|i[toqv])|dis(?!p|t|c[ou])|i(?:mposs|nval|ncomp|ncorr|nsuff|nact|nacc|ndep|llegal|mmut))|less$/,
  /** Written as one word with what follows it, or with a hyphen. */
  negatingWord: "non",
  joinedNegation: /^non(?!e$|etheless|ce|sens)(?=\p{L}{3})/u,
  restriction: /^(?:only|solely|exclusively)$/,
  impliedRestriction:
    /^(?:only|solely|exclusively|just|alone|sole|single|merely|simply|unless|until|except|limit|restrict|requir|must|specific)/,
  negatingPrefix: /^(?:un(?!less|til)|dis|in|im|ir|il|de|non|a(?=sync|symm))(?=\p{L}{3})/u,
  /** Each word before a stroke is the opposite of each word after it. */
  opposites: list(`enable activate/disable deactivate, true/false, before prior/after, on/off, up/down, above/below,
    add/remove delete, keep retain preserve kept/delete remove discard drop, start begin/stop end, parent/child, precede/follow,
    minimum min/maximum max, increase raise/decrease reduce lower, include/exclude omit, ascending/descending,
    required mandatory/optional, public/private, input/output, read/write, open/close, left/right, more/less fewer,
    higher/lower, high/low, highest/lowest, larger bigger/smaller, large big/small, largest/smallest, longer/shorter,
    long/short, faster/slower, fast/slow, newer/older, new/old, newest latest/oldest earliest, earlier/later,
    most/least, allow permit/deny prevent forbid forbidden prohibit block, accept/reject refuse, internal/external,
    inside/outside, import/export, upload/download, upgrade/downgrade, encode/decode, encrypt/decrypt, show/hide,
    visible shown/hidden, succeed pass/fail, success/failure, explicit/implicit, explicitly/implicitly,
    automatically/manually, automatic/manual, absolute/relative, global remote/local, globally remotely/locally,
    same identical/different, if/unless, previous/next, safe/dangerous risky, easy/hard difficult, easier/harder,
    better/worse, best/worst, good/bad, cheap/expensive, permanent/temporary, permanently/temporarily, top/bottom,
    present/absent, static/dynamic, inbound incoming/outbound outgoing, inclusive/exclusive, uppercase/lowercase,
    horizontal/vertical, forward/backward, positive/negative, strong/weak, common/rare, simple/complex,
    honour honor respect/ignore, many/few`).map(
    (pair) => pair.split("/").map((side) => side.split(" ")) as [string[], string[]],
  ),
  scales: [
    {
      kind: "obligation",
      levels: [
        list(`must, shall, have to, has to, need to, needs to, required, mandatory, mustn't, cannot, can't, can not,
          may not, might not, could not, couldn't`),
        list("should, shouldn't, ought to, recommended"),
        list(`may, can, might, could, optional, optionally, need not, needn't, no need to, not have to, don't have to,
          doesn't have to, not need to, don't need to, doesn't need to, not required, isn't required, aren't required`),
      ],
    },
    { kind: "obligation", levels: [list("will, won't"), list("may, might, may not, might not")] },
    { kind: "logic", levels: [list("all, every, each"), list("most"), list("some, several, few")] },
    {
      kind: "logic",
      levels: [
        list("always"),
        list("usually, often, typically, normally, generally, commonly, frequently"),
        list("sometimes, occasionally"),
        list("rarely, seldom"),
      ],
    },
    { kind: "logic", levels: [list("and"), list("or")] },
  ] satisfies Scale[] as readonly Scale[],
  /** Between two words, these make them the items of a list, whose order says nothing. */
  listing: new Set(list("and, or, nor, versus, vs")),
  /** Between two phrases, these let them trade places. */
  symmetric: new Set(list("is, are, as, with, well, means, equals")),
  articles: new Set(list("a, an, the")),

  cardinals: new Map([
    ...numbered(
      `zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen,
       sixteen, seventeen, eighteen, nineteen`,
      (index) => index,
    ),
    ...numbered("twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety", (index) => 20 + 10 * index),
  ]),
  multipliers: new Map([
    ["dozen", 12],
    ["hundred", 100],
    ["thousand", 1e3],
    ["million", 1e6],
    ["billion", 1e9],
  ]),
  /** Numbers that another wording often does without. */
  looseNumbers: new Map([
    ...numbered("first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth", (index) => index + 1),
    ...numbered("once, twice", (index) => index + 1),
    ...numbered("single, double, triple", (index) => index + 1),
    ["both", 2],
    ...numbered("last, final", () => -1),
  ]),
  fractions: new Map([
    ["half", 0.5],
    ["quarter", 0.25],
  ]),
  /** Each stands for one of its unit. */
  frequencies: new Map([
    ["hourly", "hour"],
    ["daily", "day"],
    ["weekly", "week"],
    ["monthly", "month"],
    ["yearly", "year"],
    ["annually", "year"],
  ]),
  /** As in "10k". */
  multiplierEndings: new Map([
    ["k", 1e3],
    ["K", 1e3],
    ["M", 1e6],
  ]),
  /** As in "a hundred and ten". */
  numberJoiner: "and",
  /** After one of these, or after a name, 1.50 is not 1.5. */
  versionWords: new Set(list("version, versions, release, releases, v")),
  ordinalEnding: /^(?:st|nd|rd|th)$/,
  /** Before a unit, these count one of it. */
  ones: new Set(list("a, an, every, each, per, /")),
  /** "May" is more often a verb. */
  calendar: new Set(
    list(`January, February, March, April, June, July, August, September, October, November, December, Monday, Tuesday,
      Wednesday, Thursday, Friday, Saturday, Sunday`),
  ),
  /** A name with a capital matches only as written. A plural matches too. */
  units: new Map([
    ...units("second", {
      "ns, nanosecond": 1e-9,
      "µs, μs, microsecond": 1e-6,
      "ms, msec, millisecond": 1e-3,
      "s, sec, second": 1,
      "m, min, minute": 60,
      "h, hr, hour": 3600,
      "d, day": 86400,
      week: 604800,
    }),
    ...units("month", { month: 1, year: 12 }),
    ...units("bit", {
      "bit, bps": 1,
      "Kb, kbit, kilobit, kbps": 1e3,
      "Mb, mbit, megabit, mbps": 1e6,
      "Gb, gbit, gigabit, gbps": 1e9,
      "B, byte, octet": 8,
      "kb, kilobyte": 8e3,
      "mb, MBps, megabyte": 8e6,
      "gb, GBps, gigabyte": 8e9,
      "tb, terabyte": 8e12,
      "kib, kibibyte": 8 * 2 ** 10,
      "mib, mebibyte": 8 * 2 ** 20,
      "gib, gibibyte": 8 * 2 ** 30,
      "tib, tebibyte": 8 * 2 ** 40,
    }),
    ...units("hertz", { "hz, hertz": 1, khz: 1e3, mhz: 1e6, ghz: 1e9 }),
    ...units("metre", { mm: 1e-3, cm: 1e-2, "metre, meter": 1, km: 1e3, inch: 0.0254, mile: 1609.344 }),
    ...units("gram", { mg: 1e-3, gram: 1, "kg, kilogram": 1e3 }),
    ...units("morning", { "am, a.m": 1 }),
    ...units("afternoon", { "pm, p.m": 1 }),
    ...units("pixel", { "px, pixel": 1 }),
    ...units("percent", { "%, percent": 1 }),
    ...units("dollar", { "$, dollar, usd": 1 }),
    ...units("euro", { "€, euro, eur": 1 }),
    ...units("pound", { "£, pound, gbp": 1 }),
  ]),
  boundsBefore: bounds({
    "<": "<, less than, fewer than, smaller than, shorter than, lower than, below, under",
    "<=": "<=, ≤, at most, up to, maximum of, less than or equal to, within",
    ">=": ">=, ≥, at least, minimum of, greater than or equal to",
    ">": ">, more than, greater than, larger than, longer than, higher than, above, over, exceed, exceeds",
  }),
  boundsAfter: bounds({
    "<=": "or less, or fewer, or lower, or earlier, or older, or below, and earlier, and older, and below, at most",
    ">=": "+, or more, or greater, or higher, or later, or newer, or above, and later, and newer, and above, at least",
  }),
  /** Before a quantity, these say what part it plays. */
  roles: new Set(list("from, to, by, after, before, since, until, every")),

  switches: new Map([
    ...list("true, yes, on, enabled, ✓, ✔, ✔️, ✅").map((word) => [word, true] as const),
    ...list("false, no, off, disabled, ✗, ✘, ❌").map((word) => [word, false] as const),
  ]),
  /** Ways to say that there is no value. */
  noValue: /^\W*(?:none|null|nil|undefined|unset|empty|n\/a|required|optional|auto|default|varies)?\W*$/i,
  /** How sentences give a value. `subject` is what it is the value of, and `lead` a description that it follows. */
  claims: {
    hint: /default|limit|\bmax|at most|up to|\d ?\+|\d\W? (?:or|and) |[>≥]|at least|minimum|^\W*(?:required|optional)/i,
    defaults: [
      claim`^(?:the |its )?default(?: value| setting)?(?: (?:of|for) (?<subject>[^,;:]+?))?(?::| is| =)(?: set to)? ${VALUE}${REST}`,
      claim`^(?:the |its )?default (?<subject>[^,;:]+?) is(?: set to)? ${VALUE}${REST}`,
      claim`^by default[,:]? (?:(?<subject>[^,;:]+?)(?: is|'s)(?: set to)? )?${VALUE}${REST}`,
      claim`^(?:when|if)(?: (?<subject>[^,;:]+?) is)?(?: set to)? ${VALUE}(?: \(|, )(?:the |its |which is the )?default(?: value)?[),]`,
      claim`(?:^|; )${VALUE}(?:(?::| [-–—]) [^;]*?(?:, | \()| \()(?:the )?default(?:[).;]|$)`,
      claim`^(?<lead>.*?)(?: \(|[,;] | [-–—] |^\()(?:it |the )?(?:defaults? to|default(?: value)?(?::| is| =)?|by default:?) ${VALUE}${REST}`,
      claim`^(?<lead>.*?) \(${VALUE} by default\)`,
      claim`^(?:(?<subject>[^,;:]+?) )?(?:defaults to|has a default(?: value)? of) ${VALUE}${REST}`,
      claim`^(?:(?<subject>[^,;:]+?)(?: is|'s)(?: set to)? )?${VALUE},? by default${REST}`,
    ],
    lastName: claim`(?<name>${CODE})(?: (?:option|setting|flag|parameter|argument|field|property|variable|key))?$`,
    ofDefault: /\bby default\b|\bthe default\b/i,
    ofMaximum: /\b(?:limit(?:ed)?|max(?:imum)?|at most|up to)\b/i,
    required: /^\W*(?:required: (?<value>\S+?)|(?:required|(?<optional>optional))(?: [a-z]+)?)\W*$/i,
    versions: [
      everyClaim`${TOOL} \(?${VERSION}(?:\+| (?:or|and) (?:later|newer|higher|above|greater|up)\b)`,
      everyClaim`${TOOL} \(?(?:version )?\`?(?:>=|≥) ?${VERSION}`,
      everyClaim`\bat least ${TOOL} ${VERSION}(?![.\d]* (?!and\b|installed\b|is\b)[a-z])`,
      everyClaim`\bminimum (?:supported |required )?${TOOL} version(?: is|:) ${VERSION}`,
      everyClaim`\bminimum (?:supported |required )?version of ${TOOL}(?: is|:) ${VERSION}`,
    ],
    need: /\b(?:requires?|needs?|(?:must|should) (?:have|be running)|(?:ensure|make sure)(?: that)? you have|install|(?:runs?|works?) (?:on|with)|supports?|(?:requirements?|prerequisites?):)(?!\w)/i,
    /** Before and after a version that stands alone, as in a list of what to install. */
    beforeListed: /(?:^|[^\w ]|\band) ?(?:(?!For |In |On |With |From |Using )[A-Z]\S* )?$/,
    afterListed: /^(?:\W*$| ?[(:]| [-–—] |,? and |, [A-Z`]| (?:is |are )?(?:required|needed|installed)\b)/,
    /** After a version, what needs it. */
    needed: /\b(?:for|to) (.*)/i,
    condition: /\b(?:if|when|unless|except|otherwise|but|or|while|depending|only|whereas|for example|e\.g)\b/i,
    versionCondition: /\b(?:if|when|unless|except|but|for|on|with|to|only|recommended|optional)\b/i,
    whereUnset:
      /^(?:if|when) (?:it is |this is |left )?(?:not (?:set|specified|provided|given|defined)|unset|omitted|unspecified|absent), /i,
    ofAnotherTime: /\b(?:was|were|previously|formerly|now|changed?|since|until|prior|no longer|used to|future|new)\b/i,
    /** Words that say nothing of which thing is meant. */
    filler:
      /\b(?:defaults?|values?|options?|settings?|flags?|parameters?|arguments?|fields?|propert(?:y|ies)|variables?|keys?|set|limit(?:s|ed)?|max(?:imum)?|most|up|after|every|each|per|versions?|releases?|project|currently|first|you'll|please|note|may|take|takes|wait|allowed|allows?)\b/gi,
    /** What a table's column gives, by its heading. */
    columns: {
      default: /^defaults?(?: values?| setting)?$/i,
      required: /^(?:is )?(?:required|mandatory)\??$/i,
      optional: /^optional\??$/i,
      maximum: /^(?:limits?|max(?:imum)?(?: value)?|quota)$/i,
      version: /^(?:(?:min(?:imum|\.)?|required)(?: \w+)? )?version$|^minimum$/i,
      value: /^values?$/i,
    },
    /** Of a heading or a file under which a version is one that the whole project needs. */
    ofSetUp:
      /\b(?:requirements?|prerequisites?|install(?:ing|ation)?|set(?:ting)?[ -]?up|get(?:ting)?[ -]started|quick[ -]?start|before you (?:begin|start)|you(?: will|'ll)? need|dependencies|building)\b/i,
  },
  /** Under a heading with one of these, a value may hold for that plan, platform or release alone. */
  variant:
    /\b(?:free|basic|starter|pro|premium|business|enterprise|paid|(?:\w+(?= (?:plan|tier|edition)\b))|windows|linux|mac(?:os)?|unix|ubuntu|debian|android|ios|aws|azure|gcp|legacy|v?\d+(?:\.[\dx]+)+|v\d+)\b/gi,
  /** Alone in a heading, so do these. */
  variantTitle: /^(?:hobby|personal|individual|teams?|standard|plus|growth|community|small|medium|large)$/i,
  /** The sections under a heading that ends in one of these are variants. */
  variants: /\b(?:plans|tiers|editions|pricing|platforms|environments|regions|types|modes|levels)$/i,
  /** Ends where a name gives a statement's outcome, and not its subject or its condition. */
  beforeOutcome: /^(?:[^ ,]+ ){2,}(?:in|to|at|by|from|under|against|is|uses)(?: the)? $/,
  /** These set two places apart only if each has its own. */
  environment: /\b(?:production|staging|development|testing|integration|server|client|inbound|outbound)\b/gi,
  /** A page with one of these in its path tells how things were, or were meant to be. */
  record:
    /(?:^|[/_. -])(?:blog|_?posts?|news|announc\w+|release[-_ ]?notes?|releases|change[-_]?logs?|changes|history|what-?(?:is-|s-?)new|migrat(?:e|ion|ing)[-_ ](?:to|from|guide)|upgrad(?:e|ing)|archived?|rfcs?|adrs?|[a-z]eps?|proposals?|minutes|(?:19|20)\d\d)(?=[/_. -])/i,
  /** In a path or a heading, it opens text that tells what has gone wrong, and not what holds. */
  fault: /(?:^|[^a-z])(?:errors?|warnings?|troubleshooting)(?![a-z]|[-_ ]?handling)/i,
  age: /^(?:age[ds]?|older)$/,
  /** States a limit, a default or a requirement. */
  rule: /\b(?:defaults?|limit(?:s|ed)?|maximum|minimum|at (?:most|least)|up to|must|requires?|expires?|times? out|timeout|(?:kept|valid) for|or (?:later|higher|newer)|(?:more|fewer|less|older|longer) than)\b/i,
  /** Opens a question that an amount answers. */
  asksAmount: /^(?:\w+ )?how (?:many|much|long|often|soon|quickly|fast|old|big|large|small|short|wide|tall)\b/i,
  /** A pronoun among the first words usually stands for something in the sentence before. */
  pointsBack: /^(?:\S+ ){0,4}?(?:it|its|this|these|those|they|them|their|such|otherwise|if so)\b/i,
  /** Its subject is the section that it stands in. */
  leansOnContext:
    /\b(?:this|these|it|its|they|here|following|example)\b|^(?:the )?(?:default|maximum|minimum|must|value|limit)\b/i,
  /** It says something of whichever option or function it stands under. */
  ofOwnEntry:
    /^(?:if \w+, |by default, )?(?:it|defaults?|returns?|must|the (?:default|maximum|minimum)(?: value)? is)\b|\b[Tt]his (?:option|setting|flag|parameter|argument|field|property|function|method|command|rule|value)\b/i,
  /** Says that something is not yet, or no longer, to be relied on. */
  status:
    /\b(?:deprecated|obsolete|experimental|unstable|unmaintained|discontinued|(?:in|into) (?:(?:public|private|open|closed|limited|technical|developer|early) )?(?:preview|beta|alpha|early access)|(?:preview|beta|alpha) (?:feature|stage|quality)|end[- ]of[- ]life|(?:no longer|not yet) (?:\w+ )?(?:supported|maintained|available|implemented|stable)|will be (?:removed|retired) (?:in|on)|work in progress|coming soon|subject to change|not (?:recommended|ready|intended) for production)\b/i,
  /** A condition, a reason or an exception. It captures the words up to the clause's end. */
  subordinateClause:
    /\b(?:if|unless|when|whenever|because|since|except|until|provided|although|though|while|as long as|so that|but|which|after|before)\b([^,;:().]*)/gi,
  /** Says when a statement holds, up to the clause's end. */
  condition:
    /(?:\b(?:if|unless|when|whenever|until|once|as long as|without)\b|^(?:for|in|on|with|to|before|after|since|as of|starting)\b(?=[^,]*,))[^,;:()]*/gi,
  /** Ends where a number says which part of the text is meant, and states no fact. */
  beforePartNumber:
    /(?:\b(?:section|chapter|clause|article|paragraph|appendix|step|figure|table|listing|example)s?|§) ?$/i,
  /** Starts a note, and is no part of what it says. */
  label: /^\W*(?:note|warning|important|caution|attention)\W+/i,
  /** As terms, the words by which a sentence refers to whatever it stands under. */
  anyThing: new Set(
    list(
      "featur, api, option, method, function, functionalit, command, modul, class, clas, endpoint, currentl, stil, now, considered, consider",
    ),
  ),
  /** A lead-in, an aside or a pointer, which belongs to its own page. */
  signpost:
    /:$|\bthis (?:page|section|chapter|guide|tutorial)\b|^\(|^(?:see|read|learn|refer|check out|for (?:more|details|further|an? example|example))\b/i,
  /** How a page says that it is generated: a cheap first test, then in its prose, a comment or its front matter. */
  generated: {
    hint: /generated|do not/i,
    /** What may stand before the notice. */
    warning: /^\W*(?:\w+:|do not edit(?: this \w+)?)\W*$/i,
    notice:
      /^(?:\w+: |do not edit\W+)?this (file|page|document|readme)(?: is| was| has been) (?:auto(?:matically)?[- ]?)?generated\b/i,
    comment:
      /@generated\b|\bdo not (?:edit|modify)\b(?! the\b)|(?:^\W*|\b(?:code|file|page|document|readme|this)(?: is| was| has been)?(?: an?)? )(?:auto(?:matically)?[- ]?)?generated\b/i,
    /** The comment marks only some of the page. */
    part: /\b(?:begin|start|end|section|toc|table|list|block|below|above|between|following)\b(?![./-]\w)/i,
    frontMatter: /^(?:auto[_-]?)?generated ?[:=] ?true\b/im,
  },
};

/** What another language would have to supply. */
export type Language = typeof english;
