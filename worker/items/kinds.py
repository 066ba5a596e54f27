"""What kind of thing a term names, whatever its subject.

By their embeddings "thyroxine" and "hypothyroidism" are close, since both are about the thyroid.
Set against examples from many subjects, one is a substance and the other a disease.
"""

from __future__ import annotations

from functools import cache

import numpy as np

from worker import models
from worker.models.runtime import Array

#: Model-written examples of each kind.
EXAMPLES = {
    "person": "Abraham Lincoln, Mary Jones, Queen Victoria, Newton, Thomas, Gandhi, Emily Carter",
    "people": "farmers, immigrants, soldiers, Catholics, voters, consumers, teacher, the Romans",
    "place": "Boston, Italy, Texas, Cairo, Asia, the Caribbean, Plymouth, region",
    "body": "political party, company, committee, parliament, trade union, central bank, agency",
    "law": "treaty, Stamp Act, amendment, law, declaration, contract, policy, tariff",
    "event": "war, revolution, battle, election, rebellion, protest, crisis, conference",
    "idea": "liberalism, theory, philosophy, nationalism, belief, principle, democracy, bias",
    "trouble": "diabetes, anemia, arthritis, syndrome, infection, hypertension, tumor, deficiency",
    "substance": "glucose, sodium, amino acid, carbon dioxide, lipids, water, ethanol, molecule",
    "agent": "enzyme, amylase, insulin, hormone, protein, antibody, kinase, adrenaline, receptor",
    "cell": "cell, lymphocyte, neuron, fibroblast, bacteria, virus, mitochondria, macrophage",
    "organ": "liver, artery, femur, gland, membrane, ventricle, muscle, duct, cavity, cortex, lobe",
    "process": "diffusion, digestion, evaporation, mitosis, synthesis, migration, growth, encoding",
    "device": "engine, telescope, radio, railroad, machine, battery, printing press, hammer",
    "building": "house, factory, castle, church building, bridge, tower, school, kitchen",
    "landscape": "forest, river, mountain, desert, glacier, ocean, meadow, planet",
    "creature": "wolf, bird, horse, fish, insect, mammals, oak tree, flower",
    "goods": "bread, coat, cotton, gold ring, apple, basket, coins, sword",
    "measure": "pressure, velocity, rate, price, temperature, volume, income, probability, energy",
    "time": "century, morning, decade, phase, season, period, stage",
    "software": "algorithm, database, file format, function, network protocol, software library",
    "position": "left, upper, horizontal, outer, axis, angle, direction",
    "feeling": "anger, joy, fear, pride, love, hope",
    "work": "novel, poem, music, painting, newspaper, film, speech, word",
}
_SHARPNESS = 14


@cache
def _centres() -> Array:
    groups = [examples.split(", ") for examples in EXAMPLES.values()]
    centres = np.array([models.embed(group).mean(axis=0) for group in groups])
    centres -= centres.mean(axis=0)
    return centres / np.linalg.norm(centres, axis=1, keepdims=True)


def profiles(vectors: Array) -> Array:
    """A row for each embedding. The dot product of two is near 1 for terms of one kind."""
    return np.sqrt(models.softmax(_SHARPNESS * vectors @ _centres().T))
