import type { DenseLayer, Kernels } from "./kernels";
import { dequantise, type QuantisedWeights } from "./matrix";

export function loadDense(kernels: Kernels, weights: QuantisedWeights, name: string): DenseLayer {
  return kernels.denseLayer(dequantise(weights[`${name}.weight`]!), dequantise(weights[`${name}.bias`]!));
}
