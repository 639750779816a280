"""Keys for the review of Part III."""

from math import log2

from impurity.exercises.choices import the_one
from impurity.exercises.kinds import Choose, Key

forecasts = {
    0.5: "That ignores the counts, and costs {:.3f} bits a row.",
    0.75: "The true share costs least: {:.3f} bits a row.",
    0.99: "That pays dearly for the other class, and costs {:.3f} bits a row.",
}
loss = {r: -0.75 * log2(r) - 0.25 * log2(1 - r) for r in forecasts}

KEYS: dict[str, Key] = {
    "review-child": Choose(
        {
            "The split has a negative gain.": (
                "A Gini gain is never negative: the other children make up for this "
                "one."
            ),
            "The split may still be a good one.": (
                "Only the weighted average is sure not to rise."
            ),
            "The program may well have a bug in it.": (
                "Correct arithmetic can do this. Try $(3, 0) \\mid (4, 3)$."
            ),
        },
        answer="b",
        reread="[Gain is never negative](09-splits-and-gain.md#Gain-is-never-negative)",
    ),
    "review-loss": Choose(
        {f"{r:.2f}": why.format(loss[r]) for r, why in forecasts.items()},
        answer=the_one(cost == min(loss.values()) for cost in loss.values()),
        reread="[Forecasts and losses](10-why-entropy.md#Forecasts-and-losses)",
    ),
    "review-pruning": Choose(
        {
            "It shrinks, by one or more leaves at a time.": (
                "A whole branch can go in one step."
            ),
            "It shrinks, by exactly one leaf at a time.": (
                "A branch whose first question saves little goes all at once."
            ),
            "It grows, by one or more leaves at a time.": (
                "A higher rent makes leaves dearer."
            ),
        },
        answer="a",
        reread="[pruning](11-growing-a-tree.md#Overfitting-and-pruning)",
    ),
    "review-serial": Choose(
        {
            "The two average gains are the same.": (
                "Even noise gains more when it has more children."
            ),
            "Ten categories gain 5 times as much.": (
                "That compares 10 with 2. One child gains nothing, so take 1 from each."
            ),
            "Ten categories gain 9 times as much.": "The gain goes with $m - 1$.",
        },
        answer="c",
        reread="[Features with many values]"
        "(12-id3-and-successors.md#Features-with-many-values)",
    ),
    "review-repeats": Choose(
        {
            "It shrinks slowly towards zero.": (
                "That needs independent trials, and these share their rows."
            ),
            "It shrinks towards a floor.": "The rows stay the same.",
            "It grows towards a ceiling.": (
                "The term $1/J$ falls, and the other term stays as it is."
            ),
        },
        answer="b",
        reread="[the experiment](13-gini-or-entropy.md#Does-accuracy-care?)",
    ),
}
