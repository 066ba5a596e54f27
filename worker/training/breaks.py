"""Train the tagger that punctuates automatic captions. It takes about three minutes on one core."""

from __future__ import annotations

import logging
import random
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from safetensors.numpy import save_file
from tokenizers import Tokenizer
from torch import nn

from quizgen.readers.speech import tagger
from quizgen.readers.speech.cues import find_cues
from quizgen.readers.speech.tagger import MARKS, NOTHING, UNKNOWN
from quizgen.readers.speech.words import Word, read_words
from worker.training.corpora import fairytale_stories, json_lines, own_pairs

log = logging.getLogger(__name__)

VECTORS = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH, HIDDEN = 128, 128
STEPS, WINDOWS, LENGTH = 5000, 40, 48
RATE = 4e-3
#: The commonest words learn vectors of their own; the others keep the pretrained ones.
TUNED_ROWS = 1500
#: Each source's share of the windows in the first and in the last steps.
SHARES = {
    "tales": (0.36, 0.20),
    "articles": (0.30, 0.22),
    "web": (0.24, 0.28),
    "lessons": (0.06, 0.16),
    "talk": (0.04, 0.14),
}
CLITICS = ("n't", "'s", "'re", "'ve", "'ll", "'d", "'m")
# Written sentences are given the openings, hedges and tags of spoken ones.
OPENINGS = (
    *["so", "and"] * 7, *["and so", "now", "but", "and then"] * 2, "so now", "okay, so", "okay.",
    "all right, so", "so basically", "well,", "so for example,", "in fact,", "I mean,", "you know,",
    "it turns out that", "you can see that", "so we know that", "and you'll notice that",
    "so the idea is that", "this means that", "remember,", "and again,", "so in this case,",
)  # fmt: skip
HEDGES = ("you know", "like", "sort of", "kind of", "basically", "actually", "just", "really")
TAGS = ("right?", "right?", "okay?", "here.", "as well.", "and so on.", "for example.")
CONTRACTIONS = {"is": "'s", "are": "'re", "will": "'ll", "have": "'ve", "am": "'m"}
PRONOUNS = ("it", "that", "there", "we", "you", "they", "i")
IGNORED = -100


def _web_text(row: dict[str, list[str]]) -> str:
    text = " ".join(row["tokens"]).replace(" - ", "-")
    return re.sub(r" (?=n't|'(?:s|re|ve|ll|d|m)\b|[,.?!;:%])", "", text)


def _sources(data: Path) -> dict[str, list[str]]:
    own = {pair.passage: pair for pair in own_pairs()}
    talks = [
        " ".join(word.text for word in read_words(find_cues(path.read_text("utf-8")) or []))
        for path in sorted((data / "lectures" / "tuning").glob("*.srt"))
    ]
    posts = map(_web_text, json_lines(data / "srl" / "train.jsonl"))
    web = [text for text in posts if re.fullmatch(r"[^@/=*_<]{12,}[.?!]", text)]
    squad = json_lines(data / "qa" / "squad-train-part.jsonl")
    asked = {row["passage"]: row["question"].rstrip("?. ") for row in squad}
    stories = fairytale_stories(data / "fairytaleqa", "train")
    return {
        "tales": [section for story in stories.values() for section in story.values()],
        # Lecturers put a question and then answer it, which written text seldom does.
        "articles": [f"{question}? {passage}" for passage, question in asked.items()],
        "web": [" ".join(web[first : first + 30]) for first in range(0, len(web), 30)],
        "lessons": [f"{p.question} {text}" for text, p in own.items() if p.kind != "lecture"],
        # Some spoken passages imitate automatic captions, and so have no marks to learn from.
        "talk": talks
        + [text for text, p in own.items() if p.kind == "lecture" and text[0].isupper()],
    }


def _sentences(text: str) -> Iterator[list[str]]:
    text = re.sub(r"\([^()]*\)|\[[^\[\]]*\]|[\"“”‘]|(?<!\w)'|'(?!\w)", "", text.replace("’", "'"))
    text = re.sub(r" *(?:--+|—| [-–] |:(?= )) *", ", ", text).replace(";", ".").replace("!", ".")
    text = re.sub(r"\b(Mrs?|Dr|St|vs|e\.g|i\.e|U\.S|[A-Z])\.(?= )", r"\1", text)
    text = re.sub(r"[?.](?= (?:said|asked|cried) )", ",", re.sub(r" +(?=[,.?](?: |$))", "", text))
    for sentence in re.split(r"(?<=[.?])\s+", text):
        if words := [word for word in sentence.split() if re.search(r"\w", word)]:
            yield words


def _as_spoken(words: list[str], rng: random.Random) -> list[str]:
    spoken: list[str] = []
    if words[0].lower() not in ("and", "but", "so", "now", "however,") and rng.random() < 0.42:
        spoken += rng.choice(OPENINGS).split()
    for word in words:
        luck = rng.random()
        if word in CONTRACTIONS and spoken and spoken[-1].lower() in PRONOUNS and luck < 0.6:
            spoken[-1] += CONTRACTIONS[word]
            continue
        if luck < 0.012:
            spoken += rng.choice(HEDGES).split()
        elif luck < 0.02 and word.isalpha() and len(word) < 5:
            spoken.append(word)
        spoken.append(word)
    if spoken[-1].endswith(".") and rng.random() < 0.05:
        spoken[-1:] = [spoken[-1][:-1] + ("," if (tag := rng.choice(TAGS))[-1] == "?" else "")]
        spoken += tag.split()
    return spoken


def _labelled(texts: list[str], written: bool, rng: random.Random) -> list[tuple[str, int, int]]:
    """Each word as written, the mark after it, and whether it has a capital of its own."""
    labelled = []
    for text in texts:
        sentences = list(_sentences(text))
        # A second telling, in another order, keeps the tagger from learning the text by heart.
        for sentence in sentences + rng.sample(sentences, len(sentences)):
            for word in _as_spoken(sentence, rng) if written or rng.random() < 0.4 else sentence:
                mark = MARKS.index(word[-1]) if word[-1] in MARKS else 0
                opens = word == sentence[0] or not written
                labelled.append((word, mark, IGNORED if opens else int(word[0].isupper())))
    return labelled


def _vocabulary(words: Counter[str]) -> tuple[list[str], torch.Tensor]:
    """The spelling and pretrained vector of each row, commonest words first."""
    pieces = Tokenizer.from_file(hf_hub_download(VECTORS, "tokenizer.json"))
    pieces.no_padding()
    with safe_open(hf_hub_download(VECTORS, "model.safetensors"), "pt") as model:
        table = model.get_tensor("embeddings.word_embeddings.weight")
    counts: Counter[str] = Counter()
    acronyms: dict[str, str] = {}
    for word, count in words.items():
        stem = tagger.split_word(Word(word).key)[0]
        counts[stem] += count
        bare = word.rstrip(",.?")
        if (
            bare.isupper()
            and bare.lower() == stem
            and words[bare] > words[stem] + words[bare.title()]
        ):
            acronyms[stem] = bare
    common = [stem for stem, count in counts.most_common() if count > 7 and stem != UNKNOWN]
    # A long or rare word in capitals is more often shouted than abbreviated.
    acronyms = {stem: acronyms[stem] for stem in common if stem in acronyms and len(stem) <= 4}
    whole = [word for word in sorted(pieces.get_vocab()) if word.isascii() and word.isalpha()]
    stems = list(dict.fromkeys([*CLITICS, *common, *whole]))
    encoded = pieces.encode_batch(stems, add_special_tokens=False)
    # The last piece of a word tells its part of speech, so it counts twice.
    vectors = torch.stack([table[(e.ids or [0]) + e.ids[-1:]].mean(0) for e in encoded])
    by_ending = defaultdict(list)
    for row, stem in enumerate(stems[TUNED_ROWS:], TUNED_ROWS):
        for size in range(min(tagger.LONGEST_ENDING + 1, len(stem))):
            by_ending[UNKNOWN + stem[len(stem) - size :]].append(row)
    endings = {ending: rows for ending, rows in by_ending.items() if len(rows) >= 25}
    guessed = torch.stack([vectors[rows].mean(0) for rows in endings.values()])
    everything = nn.functional.normalize(torch.cat([vectors, guessed]) - vectors.mean(0))
    everything = torch.cat([everything[:1] * 0, everything]) * table.shape[1] ** 0.5
    return [NOTHING, *(acronyms.get(stem, stem) for stem in stems), *endings], everything


class Network(nn.Module):
    """What `tagger.Tagger` runs, with the word vectors still in their two learned parts."""

    def __init__(self, pretrained: torch.Tensor) -> None:
        super().__init__()
        self.pretrained = pretrained
        self.reduce = nn.Linear(pretrained.shape[1], WIDTH, bias=False)
        self.own = nn.Embedding(TUNED_ROWS + 1, WIDTH, padding_idx=0)
        nn.init.zeros_(self.own.weight)
        self.lstm = nn.LSTM(WIDTH, HIDDEN, tagger.LAYERS, bidirectional=True)
        self.head = nn.Linear(2 * HIDDEN, len(MARKS) + 1)

    def vectors(self, rows: torch.Tensor) -> torch.Tensor:
        return self.reduce(self.pretrained[rows]) + self.own(rows * (rows <= TUNED_ROWS))

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        distinct, places = rows.unique(return_inverse=True)
        inputs = nn.functional.embedding(places, self.vectors(distinct)).sum(2)
        return self.head(self.lstm(nn.functional.dropout(inputs, 0.2))[0]).float()


def _stream(labelled: list[tuple[str, int, int]], rows: dict[str, int]) -> torch.Tensor:
    """For each word: its stem's row, its clitic's, its ending's, its mark and its capital."""
    keys = {word: Word(word).key for word in {word for word, _, _ in labelled}}
    found = {
        word: (*tagger.word_rows(key, rows), tagger.ending_row(tagger.split_word(key)[0], rows))
        for word, key in keys.items()
    }
    return torch.from_numpy(np.array([(*found[word], *labels) for word, *labels in labelled]))


def _batch(streams: dict[str, torch.Tensor], progress: float, rng: random.Random) -> torch.Tensor:
    shares = [first + (last - first) * progress**2 for first, last in SHARES.values()]
    windows = []
    for name in rng.choices(list(SHARES), shares, k=WINDOWS):
        start = rng.randrange(len(streams[name]) - LENGTH)
        windows.append(streams[name][start : start + LENGTH])
    batch = torch.stack(windows, 1)
    # Lectures are full of terms and misheard words that the vocabulary lacks.
    hidden = (torch.rand(batch.shape[:2]) < 0.15) & (batch[..., 0] > TUNED_ROWS // 2)
    batch[..., 0] = torch.where(hidden, batch[..., 2], batch[..., 0])
    batch[..., 4][hidden] = IGNORED
    return batch


def _save(network: Network, spellings: list[str], path: Path) -> None:
    vectors = network.vectors(torch.arange(len(spellings))).detach()
    scales = vectors.abs().amax(1, keepdim=True).clamp(min=1e-4) / 127
    stored = {
        name: value.half().numpy()
        for name, value in {**network.state_dict(), "scales": scales}.items()
        if not name.startswith(("reduce", "own"))
    }
    stored["vectors"] = (vectors / scales).round().to(torch.int8).numpy()
    stored["vocabulary"] = np.frombuffer("\n".join(spellings).encode(), np.uint8)
    save_file(stored, path)


def train(data: Path, checkpoints: Path, out: Path) -> None:
    rng = random.Random(0)
    torch.manual_seed(0)
    labelled = {
        name: _labelled(texts, name != "talk", rng) for name, texts in _sources(data).items()
    }
    log.info("words: %s", {name: len(words) for name, words in labelled.items()})
    spellings, pretrained = _vocabulary(Counter(w for ws in labelled.values() for w, _, _ in ws))
    rows = {word.lower(): row for row, word in enumerate(spellings)}
    streams = {name: _stream(words, rows) for name, words in labelled.items()}
    network = Network(pretrained)
    optimizer = torch.optim.AdamW(network.parameters(), RATE, weight_decay=0.05, fused=True)
    checkpoints.mkdir(parents=True, exist_ok=True)
    fast_bfloat = bool(torch.cpu._is_avx512_bf16_supported())
    started = time.process_time()
    for step in range(1, STEPS + 1):
        optimizer.param_groups[0]["lr"] = RATE * min(step / 60, 1, 1.5 * (1 - step / STEPS))
        batch = _batch(streams, step / STEPS, rng)
        with torch.autocast("cpu", torch.bfloat16, enabled=fast_bfloat):
            scores = network(batch[..., :2]).flatten(0, 1)
        marks, capitals = batch[..., 3].flatten(), batch[..., 4].flatten()
        cased = capitals != IGNORED
        loss = nn.functional.cross_entropy(scores[:, :-1], marks)
        capital_loss = nn.functional.binary_cross_entropy_with_logits(
            scores[cased, -1], capitals[cased].float()
        )
        optimizer.zero_grad()
        (loss + 0.3 * capital_loss).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        if step % 500 == 0:
            spent = time.process_time() - started
            log.info("step %d of %d, loss %.3f, %.0f s", step, STEPS, loss.item(), spent)
            _save(network, spellings, checkpoints / "breaks.safetensors")
    _save(network, spellings, out)
    out.chmod(0o644)
