import json

import numpy as np
import pytest

from wordkin import WordkinError
from wordkin.encoders.sentence import ENGLISH_ENCODER, SMALL_ENCODER, SentenceEncoder

TEXTS = ["beaver", "he ties it up with a rope", "a large rodent that builds dams " * 10, "é ᓇ 1"]
TEXTS += ["story", "tomorrow", "angry"]  # which MPNet loses if its largest weights are rounded


@pytest.mark.parametrize("model", [ENGLISH_ENCODER, SMALL_ENCODER])
def test_vectors_are_those_of_the_published_model(model):
    library = pytest.importorskip("sentence_transformers")
    published = library.SentenceTransformer(model, device="cpu").encode(TEXTS)
    ours = SentenceEncoder(model).encode([(text,) for text in TEXTS])
    assert (ours * published).sum(axis=1).min() > 0.97


def test_one_pass_gives_the_text_and_its_words():
    encoder = SentenceEncoder(SMALL_ENCODER)
    whole, dog, cloud = encoder.encode([("a dog under a cloud",), ("dog",), ("cloud",)])
    text, first, second = encoder.encode_spans("a dog under a cloud", [(2, 5), (14, 19)])
    assert np.allclose(text, whole, atol=1e-4)
    assert first @ dog > first @ cloud
    assert second @ cloud > second @ dog


def test_a_model_of_another_family_is_refused(write):
    config = write(json.dumps({"model_type": "gpt2"}), "model/config.json")
    with pytest.raises(WordkinError, match="BERT or MPNet family"):
        SentenceEncoder(str(config.parent))
