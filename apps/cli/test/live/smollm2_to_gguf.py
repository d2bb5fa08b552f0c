"""Downloads SmolLM2-135M-Instruct and writes it as GGUF, for llama.cpp.

Usage: python smollm2_to_gguf.py OUT.gguf    (needs: pip install gguf huggingface_hub)
"""

import json
import struct
import sys

import gguf
import numpy as np
from huggingface_hub import hf_hub_download

REPO = "HuggingFaceTB/SmolLM2-135M-Instruct"


def load_json(name):
    with open(hf_hub_download(REPO, name), encoding="utf-8") as file:
        return json.load(file)


def tensors():
    """Yields each weight as float32. They are stored as bfloat16, which numpy lacks."""
    with open(hf_hub_download(REPO, "model.safetensors"), "rb") as file:
        (header_size,) = struct.unpack("<Q", file.read(8))
        header = json.loads(file.read(header_size))
        data = file.read()
    header.pop("__metadata__", None)
    for name, entry in header.items():
        assert entry["dtype"] == "BF16", entry
        start, end = entry["data_offsets"]
        halves = np.frombuffer(data[start:end], dtype="<u2")
        yield name, (halves.astype("<u4") << 16).view("<f4").reshape(entry["shape"])


def interleave(weight, heads):
    """The checkpoint rotates the two halves of each head; llama.cpp rotates neighbouring rows."""
    return weight.reshape(heads, 2, -1, weight.shape[-1]).swapaxes(1, 2).reshape(weight.shape)


config = load_json("config.json")
tokenizer = load_json("tokenizer.json")
out = gguf.GGUFWriter(sys.argv[1], "llama")

out.add_block_count(config["num_hidden_layers"])
out.add_context_length(config["max_position_embeddings"])
out.add_embedding_length(config["hidden_size"])
out.add_feed_forward_length(config["intermediate_size"])
out.add_head_count(config["num_attention_heads"])
out.add_head_count_kv(config["num_key_value_heads"])
out.add_rope_freq_base(config["rope_theta"])
out.add_layer_norm_rms_eps(config["rms_norm_eps"])

vocabulary = tokenizer["model"]["vocab"]
tokens = sorted(vocabulary, key=vocabulary.get)
special = {token["content"] for token in tokenizer["added_tokens"]}
out.add_tokenizer_model("gpt2")
out.add_tokenizer_pre("smollm")
out.add_token_list(tokens)
out.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
out.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]])
out.add_bos_token_id(config["bos_token_id"])
out.add_eos_token_id(config["eos_token_id"])
out.add_add_bos_token(False)
out.add_chat_template(load_json("tokenizer_config.json")["chat_template"])

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
for name, weight in tensors():
    if "q_proj" in name:
        weight = interleave(weight, config["num_attention_heads"])
    if "k_proj" in name:
        weight = interleave(weight, config["num_key_value_heads"])
    out.add_tensor(names.get_name(name, try_suffixes=(".weight",)), weight.astype("f4" if weight.ndim == 1 else "f2"))

out.write_header_to_file()
out.write_kv_data_to_file()
out.write_tensors_to_file()
out.close()
