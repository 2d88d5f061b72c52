// The same kernels, compiled with relaxed SIMD.
export * from "./verifier.entry";
