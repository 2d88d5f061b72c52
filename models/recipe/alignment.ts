import type { Tensor } from "@tensorflow/tfjs-core";
import { rowOf } from "../../server/src/model/matrix";
import type { SiameseModel } from "../../server/src/model/types";
import { tf } from "../../server/src/train/backend";
import type { Teacher } from "./teacher";

const SAMPLE_SIZE = 12_000;
const ITERATIONS = 40;

/** The nearest orthogonal matrix, by the iteration of Newton and Schulz. */
function orthogonalised(matrix: Tensor): Tensor {
  let x = tf.div(matrix, tf.norm(matrix));
  for (let i = 0; i < ITERATIONS; i++) x = tf.sub(tf.mul(x, 1.5), tf.mul(tf.matMul(x, tf.matMul(x, x, true)), 0.5));
  return x;
}

/** Each set of the teacher's vectors has axes of its own. This turns them to those that the model has learned. */
export function turnedTo(model: SiameseModel, vectors: Teacher["vectors"]): Teacher["vectors"] {
  const [texts, columns] = [[...vectors.keys()], model.width];
  const all = new Float32Array(texts.length * columns);
  texts.forEach((text, row) => all.set(vectors.get(text)!, row * columns));
  const turned = tf.tidy(() => {
    const taught = tf.tensor2d(all, [texts.length, columns]);
    const learned = tf.tensor2d(Float32Array.from(model.embed(texts.slice(0, SAMPLE_SIZE))), [SAMPLE_SIZE, columns]);
    const turn = orthogonalised(tf.matMul(tf.slice(taught, 0, SAMPLE_SIZE), learned, true));
    return tf.matMul(taught, turn);
  });
  const values = turned.dataSync() as Float32Array;
  turned.dispose();
  return new Map(texts.map((text, row) => [text, rowOf({ rows: texts.length, columns, values }, row)]));
}
