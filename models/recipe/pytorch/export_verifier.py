"""Quantises the pruned verifier, and writes it with the outputs to which a test holds the kernels.

Usage: python models/recipe/pytorch/export_verifier.py WORK_DIR [OUT_FILE]
"""

import json
import sys
from dataclasses import asdict
from pathlib import Path

import torch
from examples import second_stage
from pieces import Side
from safetensors.torch import save_file
from shrink_verifier import SHRUNK
from torch import Tensor, nn
from verifier import OUTPUTS, Verifier, load_trained

SHIPPED = Path("models/sayonce/verifier.bin")
REFERENCE = Path("test/model/fixtures/verifier.json")
MAX_WEIGHT = 63
CALIBRATION_PAIRS = 200
# The last rounds have more near misses than docs do. This undoes that, as far as the development pool shows it.
SHIFTS = {"same": 0.7, "overlap": 0.35}

Tensors = dict[str, Tensor]


def input_peaks(verifier: Verifier, work: Path) -> dict[nn.Module, Tensor]:
    """The largest size that each input of each dense layer reaches on training pairs."""
    peaks: dict[nn.Module, Tensor] = {}

    def note(module: nn.Module, inputs: tuple[Tensor]) -> None:
        peak = inputs[0].abs().flatten(0, -2).amax(0)
        peaks[module] = torch.maximum(peak, peaks.get(module, peak))

    for module in verifier.modules():
        if isinstance(module, nn.Linear):
            module.register_forward_pre_hook(note)
    verifier.logits([(one.a, one.b) for one in second_stage(work)[:CALIBRATION_PAIRS]])
    return peaks


def quantised(name: str, values: Tensor, largest: int) -> Tensors:
    scales = values.abs().amax(1).clamp(min=1e-12) / largest
    return {name: (values / scales[:, None]).round().to(torch.int8), f"{name}.scales": scales}


def tensors_of(verifier: Verifier, peaks: dict[nn.Module, Tensor]) -> Tensors:
    def dense(name: str, *parts: nn.Linear) -> Tensors:
        weights, bias = torch.cat([part.weight for part in parts]), torch.cat([part.bias for part in parts])
        # Inputs and weights share the burden of outliers (SmoothQuant: Xiao et al. 2023).
        factors = (weights.abs().amax(0).clamp(min=1e-4) / peaks[parts[0]].clamp(min=1e-2)).sqrt()
        padding = -len(bias) % 8
        return {
            **quantised(name, nn.functional.pad(weights / factors, (0, 0, 0, padding)), MAX_WEIGHT),
            f"{name}.factors": factors,
            f"{name}.bias": nn.functional.pad(bias, (0, padding)),
        }

    vocabulary = verifier.reader.vocabulary
    tensors = {
        "pieces": torch.tensor(list("\n".join(piece.spelling for piece in vocabulary).encode()), dtype=torch.uint8),
        "pieces.scores": torch.tensor([piece.score for piece in vocabulary]),
        "marks": verifier.marks,
        **quantised("distances", verifier.distances, 127),
        **quantised("embeddings", verifier.embeddings, 127),
        **dense("hidden", verifier.hidden),
        **dense("output", verifier.output),
    }
    for number, layer in enumerate(verifier.layers):
        attention = layer.attention.self
        tensors |= dense(f"{number}.projection", attention.query_proj, attention.key_proj, attention.value_proj)
        tensors |= dense(f"{number}.up", layer.intermediate.dense)
        for name, part in (("mix", layer.attention.output), ("down", layer.output)):
            tensors |= dense(f"{number}.{name}", part.dense)
            tensors[f"{number}.{name}Norm.gain"] = part.LayerNorm.weight
            tensors[f"{number}.{name}Norm.bias"] = part.LayerNorm.bias
    return {name: tensor.detach().contiguous() for name, tensor in tensors.items()}


def write_reference(verifier: Verifier) -> None:
    pairs = [(Side(**case["a"]), Side(**case["b"])) for case in json.loads(REFERENCE.read_text())]
    cases = [
        {
            "a": asdict(a),
            "b": asdict(b),
            "tokens": " ".join(f"{i}:{marks}" for i, marks in verifier.reader.read(a, b)),
            "logits": logits.double().round(decimals=3).tolist(),
        }
        for (a, b), logits in zip(pairs, verifier.logits(pairs), strict=True)
    ]
    REFERENCE.write_text("[\n" + ",\n".join(json.dumps(case, ensure_ascii=False) for case in cases) + "\n]\n")


def main(work: Path, out: Path) -> None:
    verifier = load_trained(work, SHRUNK)
    verifier.in_16_bits = False
    with torch.no_grad():
        verifier.output.bias += torch.tensor([SHIFTS.get(name, 0.0) for name in OUTPUTS])
        save_file(tensors_of(verifier, input_peaks(verifier, work)), out)
    write_reference(verifier)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]) if len(sys.argv) > 2 else SHIPPED)
