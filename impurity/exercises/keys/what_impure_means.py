"""Keys for the welcome page and chapter 1."""

from itertools import product
from math import isclose

from impurity import class_counts, gini, misclassification
from impurity.exercises.choices import the_one
from impurity.exercises.kinds import Calculate, Choose, Code, Key, Prove
from impurity.exercises.proofs import Step
from impurity.exercises.samples import some_labels

west, other = [0, 1, 22], [3, 2, 2]
nodes = [node for node in product(range(5), repeat=3) if sum(node) == 4]

rivals = {
    (3, 7, 5): "Adding 1 to each count makes the shares more even.",
    (9, 3, 6): "It has the same shares, in another order.",
    (6, 6, 0): "It has the same size and largest share, but its other shares differ.",
}
mixtures = {
    (40, 30, 30): "It is the largest, but one class has more than its third.",
    (50, 50, 0): "One class is absent, so a guess is right half of the time.",
    (1, 1, 8): "One class has most of it, so it is easy to guess.",
    (2, 2, 2): "It is even, and a measure sees only the shares.",
}


KEYS: dict[str, Key] = {
    "first-try": Calculate(
        3 / (3 + 5),
        {
            "That is the share of blue.": 5 / (3 + 5),
            "That compares red with blue. Compare it with the whole bag.": 3 / 5,
        },
    ),
    "quick-cloudy-share": Calculate(
        8 / (5 + 8 + 7),
        {
            "That compares cloudy days with the rest. Divide by all the days.": 8 / 12,
            "That is the count. Divide it by the number of days.": 8,
        },
    ),
    "quick-most-impure": Choose(
        {f"${node}$": why for node, why in mixtures.items()},
        answer=the_one(gini(node) == max(map(gini, mixtures)) for node in mixtures),
    ),
    "share-after-merging": Calculate(
        (1 + 12) / (4 + 16),
        {
            "The two nodes must be weighted by their sizes.": (1 / 4 + 12 / 16) / 2,
            "That is the second class's share.": (3 + 4) / (4 + 16),
        },
    ),
    "same-impurity": Choose(
        {f"${node}$": why for node, why in rivals.items()},
        answer=the_one(isclose(gini(node), gini([2, 6, 4])) for node in rivals),
    ),
    "guess-with-a-question": Calculate(
        (max(west) + max(other)) / 30,
        {
            "That is the best you can do without the question.": 24 / 30,
            "The children must be weighted by their sizes.": (
                1 - misclassification([west, other]).mean()
            ),
            "That is how often you are wrong.": 1 - (max(west) + max(other)) / 30,
        },
    ),
    "count-the-nodes": Calculate(
        len(nodes),
        {
            "That counts lists of labels. Many of them have the same counts.": 3**4,
            "A class may be absent.": sum(map(all, nodes)),
            "Order matters here.": len({tuple(sorted(node)) for node in nodes}),
        },
        digits=0,
        unit="lists",
    ),
    "majority-share": Code(
        lambda labels: 1 - misclassification(class_counts(labels)),
        [
            (["rain", "sun", "rain"],),
            (["a", "b", "b"],),
            (["a", "b"],),
            (["sun"],),
            ([2, 7, 7, 0, 7],),
        ],
        lambda random: (some_labels(random),),
        {
            "That is a count. Divide by the total.": lambda y: class_counts(y).max(),
            "The first label need not be the commonest.": lambda y: (
                y.count(y[0]) / len(y)
            ),
        },
    ),
    "parent-between-children": Prove(
        {
            "names": Step(
                "Take any class. Let it have the share $a$ in a child of $m$ samples "
                r"and $b$ in the other, of $n$ samples, named so that $a \le b$.",
                gives="names for the children's sizes and shares",
            ),
            "count": Step(
                "The parent holds $ma + nb$ samples of the class, out of $m + n$.",
                gives="to count the class's samples in the parent",
                after="names",
            ),
            "average": Step(
                "Dividing the count by the total, the parent's share is "
                "$wa + (1 - w)b$, where $w = m/(m + n)$ lies between 0 and 1.",
                gives="the parent's share as a weighted average",
                after="count",
            ),
            "lower": Step(
                "Replacing $b$ by $a$ cannot raise $wa + (1 - w)b$. So the parent's "
                "share is at least $a$.",
                gives="a lower bound on the parent's share",
                after="average",
            ),
            "upper": Step(
                "Replacing $a$ by $b$ cannot lower $wa + (1 - w)b$. So the parent's "
                "share is at most $b$.",
                gives="an upper bound on the parent's share",
                after="average",
            ),
            "even": Step(
                "If both children are even, then $a = b = 1/K$ for every class. The "
                "parent's share is trapped between them, so it is $1/K$ too.",
                gives="to show what follows when both children are even",
                after="lower upper",
            ),
            "example": Step(
                "The even node $(5, 5)$ can be divided into $(5, 0)$ and $(0, 5)$, "
                "and neither of those is even.",
                gives="an example that settles the converse",
            ),
            "end": Step(
                "Even children always have an even parent, but the converse is false.",
                after="even example",
            ),
        },
        false={
            "The parent is made up of its two children, so the class's share "
            "in the parent is $(a + b)/2$.": (
                "That holds for children of equal size. A larger child must "
                "count for more."
            ),
            "If the parent is even, then $wa + (1 - w)b = 1/K$ for every "
            "class, which forces $a = b = 1/K$.": (
                "An average can be $1/K$ with one number above it and the other below."
            ),
        },
        needless={
            "In each of the two children, the shares of the $K$ classes add up to 1.": (
                "The claim is about one class at a time."
            ),
        },
    ),
}
