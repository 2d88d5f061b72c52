// Sentences of our own for the figures. The first half of each list chooses a unit, and the second half is drawn.
export interface Contrast {
  readonly title: string;
  readonly sides: readonly [readonly string[], readonly string[]];
}

const NEGATED = [
  ["A boy is swimming.", "A boy is not swimming."],
  ["Somebody is holding a kite.", "Nobody is holding a kite."],
  ["There are people on the bridge.", "There are no people on the bridge."],
  ["The girls are singing.", "The girls are not singing."],
  ["Someone is painting a fence.", "No one is painting a fence."],
  ["A farmer is driving a tractor.", "A farmer is not driving a tractor."],
  ["A cook is slicing bread.", "A cook is not slicing bread."],
  ["Somebody is climbing a ladder.", "Nobody is climbing a ladder."],
  ["There are horses in the field.", "There are no horses in the field."],
  ["The twins are asleep.", "The twins are not asleep."],
  ["Someone is reading a map.", "No one is reading a map."],
  ["A tourist is taking a photo.", "A tourist is not taking a photo."],
] as const;

const MUSIC_AND_ANIMALS = [
  ["A man plays the trumpet.", "A man feeds the goat."],
  ["The band is on stage.", "The puppy is on grass."],
  ["A girl tunes her violin.", "A girl brushes her pony."],
  ["Two singers share a song.", "Two dogs share a stick."],
  ["A drummer keeps the beat.", "A cat chases the mouse."],
  ["People listen to a choir.", "People look at a bear."],
  ["A woman holds a guitar.", "A woman holds a rabbit."],
  ["The orchestra is warming up.", "The sheep are lying down."],
  ["A boy practises the piano.", "A boy walks the dog."],
  ["Three musicians give a concert.", "Three ducks cross a pond."],
  ["An old man sings the blues.", "An old man milks the cow."],
  ["A child blows a flute.", "A child rides a horse."],
] as const;

function contrastOf(title: string, pairs: readonly (readonly [string, string])[]): Contrast {
  return { title, sides: [pairs.map(([one]) => one), pairs.map(([, other]) => other)] };
}

export const CONTRASTS = [contrastOf("Negation", NEGATED), contrastOf("Music and animals", MUSIC_AND_ANIMALS)];

export const ATTENDED_PAIR = [
  "A tall woman in a green coat is selling flowers at the market.",
  "A woman is sleeping at home.",
] as const;

export const PROBE_TEXTS = [...NEGATED.flat(), ...MUSIC_AND_ANIMALS.flat(), ...ATTENDED_PAIR];
