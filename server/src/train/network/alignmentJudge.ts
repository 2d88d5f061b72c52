import type { Tensor } from "@tensorflow/tfjs-core";
import { ALIGNMENT_GAIN } from "../../model/architecture";
import { lengthFeatures, OVERLAP_FEATURES, writeOverlapFeatures, writeSharedWords } from "../../model/overlap";
import type { Tokens } from "../../model/tokenizer";
import { tf } from "../backend";
import type { Comparator, Encoded } from "./encoded";
import { dense, maskedSoftmax, matMul, sides, swapLastAxes, unit, weightedSum } from "./layers";
import type { Pass } from "./pass";

/** Puts each sentence's partner in its place. */
function partners(x: Tensor): Tensor {
  return tf.concat(sides(x).reverse());
}

/** a_i · b_j for each pair: [batch, time, n] -> [pairs, time, time] */
function pairwiseDots(x: Tensor): Tensor {
  const [a, b] = sides(x);
  return matMul(a, swapLastAxes(b));
}

/** [pairs, time, time] -> [batch, time, time], each sentence's own tokens down the rows. */
function fromBothSides(x: Tensor): Tensor {
  return tf.concat([x, swapLastAxes(x)]);
}

function literalOverlap(sentences: readonly Tokens[], time: number): { sharedWords: Tensor; features: Tensor } {
  const pairs = sentences.length / 2;
  const sharedWords = new Float32Array(pairs * time * time);
  const features = new Float32Array(sentences.length * time * OVERLAP_FEATURES);
  sentences.forEach((own, i) => {
    const other = sentences[(i + pairs) % sentences.length]!;
    if (i < pairs) writeSharedWords(own, other, sharedWords.subarray(i * time * time), time);
    writeOverlapFeatures(own, other, features.subarray(i * time * OVERLAP_FEATURES), OVERLAP_FEATURES);
  });
  return {
    sharedWords: tf.tensor(sharedWords, [pairs, time, time]),
    features: tf.tensor(features, [sentences.length, time, OVERLAP_FEATURES]),
  };
}

/** Each token against what it finds in the other sentence. -> [batch, time, comparison] */
function compareTokens(pass: Pass, { sentences, mask, inputs, states, attention }: Encoded): Tensor {
  const overlap = literalOverlap(sentences, mask.shape[1]!);
  const tokens = dense(pass, "judge.token", pass.dropTokens("dense", states));
  const likeness = pairwiseDots(unit(inputs));
  const [likenessGain, sharedGain] = tf.split(tf.mul(pass.weight("judge.alignment"), ALIGNMENT_GAIN), 2, 1);
  const scores = tf.addN([
    tf.mul(pairwiseDots(tokens), 1 / Math.sqrt(tokens.shape[2]!)),
    tf.mul(likeness, likenessGain!),
    tf.mul(overlap.sharedWords, sharedGain!),
  ]);
  const partnerMask = tf.expandDims(partners(mask), 1);
  const alignment = maskedSoftmax(fromBothSides(scores), partnerMask);
  const found = matMul(alignment, partners(tokens));

  const likenesses = fromBothSides(likeness);
  const features = [
    tokens,
    found,
    tf.abs(tf.sub(tokens, found)),
    tf.mul(tokens, found),
    tf.expandDims(tf.max(tf.add(likenesses, tf.mul(tf.sub(partnerMask, 1), 2)), 2), 2),
    tf.sum(tf.mul(alignment, likenesses), 2, true),
    tf.expandDims(tf.mul(attention, tf.sum(mask, 1, true)), 2),
    overlap.features,
  ];
  return tf.mul(tf.relu(dense(pass, "judge.compare", tf.concat(features, 2))), tf.expandDims(mask, 2));
}

/** Aligns the two sentences word by word and pools what differs. Every step is symmetric in the two. */
export const alignmentJudge: Comparator = (pass, encoded) => {
  const { sentences, mask, attention, vectors } = encoded;
  const compared = compareTokens(pass, encoded);
  const evenly = tf.div(mask, tf.sum(mask, 1, true));
  const [a, b] = sides(
    tf.concat([tf.max(compared, 1), weightedSum(evenly, compared), weightedSum(attention, compared)], 1),
  );

  const width = vectors.shape[1]!;
  const [r1, r2] = sides(tf.mul(vectors, Math.sqrt(width)));
  const product = tf.mul(r1, r2);
  const gist = tf.relu(dense(pass, "judge.gist", pass.drop("dense", tf.concat([tf.abs(tf.sub(r1, r2)), product], 1))));

  const pairs = sentences.length / 2;
  const lengths = tf.tensor(sentences.slice(0, pairs).map((own, i) => lengthFeatures(own, sentences[pairs + i]!)));
  const summary = pass.drop("dense", tf.concat([tf.add(a, b), tf.abs(tf.sub(a, b)), gist], 1));
  const hidden = tf.relu(dense(pass, "judge.hidden", tf.concat([summary, tf.mean(product, 1, true), lengths], 1)));
  return dense(pass, "judge.output", hidden);
};
