// What a user can choose. Importing this file does not load TensorFlow.js.
export const BACKEND_CHOICES = ["auto", "node", "wasm"] as const;
export type BackendChoice = (typeof BACKEND_CHOICES)[number];
export type Backend = Exclude<BackendChoice, "auto">;

export const LAYER_CHOICES = ["auto", "last", "judge", "all"] as const;
export type LayerChoice = (typeof LAYER_CHOICES)[number];
export type Layers = Exclude<LayerChoice, "auto">;
/** Those that need TensorFlow.js. */
export type DeepLayers = Exclude<Layers, "last">;
